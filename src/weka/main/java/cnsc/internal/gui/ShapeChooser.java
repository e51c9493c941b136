package cnsc.internal.gui;

import cnsc.internal.form.Widgets;
import cnsc.internal.picture.ImageShape;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;

/** Lets the user say whether rows are images, and of what shape. */
final class ShapeChooser {
  private final JCheckBox images = new JCheckBox("Images");
  private final SpinnerNumberModel width;
  private final JLabel height = new JLabel();
  private final JCheckBox transposed = new JCheckBox("Transpose");
  final JPanel panel;
  private final int values;

  ShapeChooser(int values, Optional<ImageShape> guess, Runnable onChange) {
    this.values = values;
    width =
        new SpinnerNumberModel(
            guess.map(ImageShape::width).orElse((int) Math.sqrt(values)).intValue(), 1, values, 1);
    images.setSelected(guess.isPresent());
    transposed.setToolTipText("For images that are stored column by column");
    JSpinner spinner = new JSpinner(width);
    spinner.setToolTipText("The number of values in one stored line of an image");
    Runnable refresh =
        () -> {
          height.setText("× " + shape(false).height());
          Stream.of(spinner, height, transposed)
              .forEach(part -> part.setEnabled(images.isSelected()));
        };
    refresh.run();
    Runnable changed =
        () -> {
          refresh.run();
          onChange.run();
        };
    images.addActionListener(event -> changed.run());
    transposed.addActionListener(event -> changed.run());
    width.addChangeListener(event -> changed.run());
    panel = Widgets.line(images, spinner, height, transposed);
  }

  Optional<ImageShape> shape() {
    return images.isSelected() ? Optional.of(shape(transposed.isSelected())) : Optional.empty();
  }

  private ImageShape shape(boolean turned) {
    return ImageShape.of(values, width.getNumber().intValue(), turned);
  }
}
