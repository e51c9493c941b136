package cnsc.internal.gui;

import cnsc.Iteration;
import cnsc.Model;
import cnsc.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.swing.JComponent;
import javax.swing.JProgressBar;
import javax.swing.Timer;

/** A progress bar, which follows a fit on another thread. */
final class FitProgress implements Progress {
  private static final int REDRAW_MILLISECONDS = 200;

  private final List<Iteration> history = Collections.synchronizedList(new ArrayList<>());
  private final JProgressBar bar = new JProgressBar();
  private final Timer timer = new Timer(REDRAW_MILLISECONDS, event -> redraw());

  FitProgress() {
    bar.setStringPainted(true);
    bar.setString("");
  }

  JComponent component() {
    return bar;
  }

  @Override
  public void iterated(Iteration step) {
    history.add(step);
  }

  /** Starts to follow a fit of at most so many iterations. */
  void start(int limit) {
    history.clear();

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

    bar.setValue(bar.getMaximum());
    bar.setString(
        String.format(
            Locale.ROOT, "Loss %.4f after %d iterations", model.loss(), model.history().size()));
  }

  private void redraw() {
    List<Iteration> steps = List.copyOf(history);
    if (!steps.isEmpty()) {

      bar.setValue(steps.size());
      bar.setString(
          String.format(
              Locale.ROOT,
              "Iteration %d, loss %.4f",
              steps.size(),
              steps.get(steps.size() - 1).loss()));
    }
  }
}
