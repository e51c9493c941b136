package cnsc.internal.gui;

import cnsc.internal.form.Widgets;
import cnsc.internal.picture.Charts;
import java.awt.BorderLayout;
import java.awt.Component;
import java.util.function.Supplier;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;

/**
 * A page of the tab with a task of its own: a line of controls, and under it the result. A mark
 * appears over the result once what it was computed from has changed.
 */
abstract class TaskPage {
  final PicturePane picture;
  final JPanel panel = new JPanel(new BorderLayout(4, 4));
  final JButton start;
  final JLabel oldMark;

  private final Supplier<Object> inputs;
  private @Nullable Object inputsOfResult;

  /** The page's texts: the button and its tip, and the lines for no result and for an old one. */
  record Words(String button, String tip, String whenEmpty, String whenOld) {}

  /** {@code inputs} gives a value that stays equal for as long as a result holds. */
  TaskPage(Words words, Supplier<Object> inputs) {
    this.inputs = inputs;
    picture = new PicturePane(words.whenEmpty());
    oldMark = new JLabel(words.whenOld());
    oldMark.setForeground(Charts.ACCENT);
    oldMark.setBorder(BorderFactory.createEmptyBorder(2, 6, 2, 6));
    start = Widgets.button(words.button(), words.tip(), this::restart);
    panel.add(picture.scroller);
  }

  /** Starts the task in the background. */
  abstract void run();

  final void setControls(Component... controls) {
    panel.add(
        Widgets.beside(Widgets.line(controls), BorderLayout.SOUTH, oldMark), BorderLayout.NORTH);
  }

  final void refresh(boolean canStart) {
    start.setEnabled(canStart);
    oldMark.setVisible(inputsOfResult != null && !inputsOfResult.equals(inputs.get()));
  }

  private void restart() {
    picture.show(null);
    inputsOfResult = inputs.get();
    run();
  }
}
