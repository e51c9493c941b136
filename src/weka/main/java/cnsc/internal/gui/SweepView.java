package cnsc.internal.gui;

import cnsc.Sweep;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.Picture;
import cnsc.internal.weka.FilterJob;
import java.util.function.Supplier;
import javax.swing.JLabel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import weka.core.Instances;

/** Tries several numbers of atoms, and plots their errors as they come. */
final class SweepView extends TaskPage {
  private static final Words WORDS =
      new Words(
          "Sweep",
          "Fit and score these numbers of atoms, such as 2-8,10",
          "A sweep fits each number of atoms, and scores it on values that the fit did not see.",
          "This sweep is out of date: the data or the settings have changed. Press Sweep.");

  private final JTextField candidates = new JTextField(20);
  private final AttributeChooser attributes;
  private final Supplier<FilterJob> job;
  private final Background background;

  SweepView(
      AttributeChooser attributes,
      Supplier<FilterJob> job,
      Background background,
      Supplier<Object> inputs) {
    super(WORDS, inputs);
    this.attributes = attributes;
    this.job = job;
    this.background = background;
    setControls(new JLabel("Numbers of atoms (blank to search)"), candidates, start);
  }

  @Override
  void run() {
    Instances data = attributes.data();
    String wanted = candidates.getText();
    background.run(
        "Sweep the number of atoms",
        () -> job.get().sweep(data, wanted, this::plotLater),
        sweep -> {});
  }

  private void plotLater(Sweep soFar) {
    Picture curve = Picture.of(Curves.sweep(soFar));
    SwingUtilities.invokeLater(() -> picture.show(curve));
  }
}
