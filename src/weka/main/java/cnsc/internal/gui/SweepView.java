package cnsc.internal.gui;

import cnsc.Sweep;
import cnsc.internal.form.Widgets;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.Picture;
import cnsc.internal.weka.FilterJob;
import java.awt.BorderLayout;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import weka.core.Instances;

/** Tries several numbers of atoms, and plots their errors as they come. */
final class SweepView {
  private final JTextField candidates = new JTextField(20);
  private final PicturePane plot =
      new PicturePane(
          "A sweep fits each number of atoms, and scores it on values that the fit did not see.");
  private final JButton start =
      Widgets.button("Sweep", "Fit and score these numbers of atoms, such as 2-8,10", this::sweep);
  private final JPanel panel;
  private final OldMark old;
  private final AttributeChooser attributes;
  private final Callable<FilterJob> job;
  private final Background background;

  SweepView(
      AttributeChooser attributes,
      Callable<FilterJob> job,
      Background background,
      Supplier<Object> inputs) {
    this.attributes = attributes;
    this.job = job;
    this.background = background;
    old =
        new OldMark(
            "This sweep is old: the data or the settings have changed. Press Sweep.", inputs);
    JPanel controls =
        Widgets.line(new JLabel("Numbers of atoms (blank to search)"), candidates, start);
    panel =
        Widgets.beside(
            plot.component(),
            BorderLayout.NORTH,
            Widgets.beside(controls, BorderLayout.SOUTH, old.component()));
  }

  JComponent component() {
    return panel;
  }

  PicturePane picture() {
    return plot;
  }

  void refresh(boolean canStart) {
    start.setEnabled(canStart);
    old.refresh();
  }

  private void sweep() {
    Instances data = attributes.data();
    String wanted = candidates.getText();
    plot.show(null);
    old.renew();
    background.run(
        "Sweep the number of atoms",
        () -> job.call().sweep(data, wanted, this::plotLater),
        sweep -> {});
  }

  private void plotLater(Sweep soFar) {
    Picture curve = Picture.of(Curves.sweep(soFar));
    SwingUtilities.invokeLater(() -> plot.show(curve));
  }
}
