package cnsc.internal.gui;

import cnsc.Iteration;
import cnsc.Model;
import cnsc.Progress;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.Picture;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.Timer;

/** A progress bar and a loss curve, which follow a fit on another thread. */
final class FitProgress implements Progress {
  private static final int REDRAW_MILLISECONDS = 200;

  private final List<Iteration> history = Collections.synchronizedList(new ArrayList<>());
  private final JProgressBar bar = new JProgressBar();
  private final PicturePane curve = new PicturePane("The loss appears here during a fit.");
  private final Timer timer = new Timer(REDRAW_MILLISECONDS, event -> redraw());
  private final JPanel panel = Widgets.beside(curve.component(), BorderLayout.NORTH, bar);

  FitProgress() {
    bar.setStringPainted(true);
    bar.setString("");
    curve.component().setPreferredSize(new Dimension(0, 170));
  }

  JComponent component() {
    return panel;
  }

  @Override
  public void iterated(Iteration step) {
    history.add(step);
  }

  /** Starts to follow a fit of at most so many iterations. */
  void start(int limit) {
    history.clear();
    curve.show(null);
    bar.setMaximum(limit);
    bar.setValue(0);
    bar.setString("Preparing");
    timer.start();
  }

  /** Ends the following, wherever the fit has come to. */
  void stop() {
    if (timer.isRunning()) {
      timer.stop();
      redraw();
      bar.setValue(0);
      bar.setString("Not finished");
    }
  }

  /** Shows how a finished fit went. */
  void show(Model model) {
    curve.show(Picture.of(Curves.loss(model.history())));
    bar.setValue(bar.getMaximum());
    bar.setString(
        String.format(
            Locale.ROOT, "Loss %.4f after %d iterations", model.loss(), model.history().size()));
  }

  private void redraw() {
    List<Iteration> steps = List.copyOf(history);
    if (!steps.isEmpty()) {
      curve.show(Picture.of(Curves.loss(steps)));
      bar.setValue(steps.size());
      bar.setString("Iteration " + steps.size());
    }
  }
}
