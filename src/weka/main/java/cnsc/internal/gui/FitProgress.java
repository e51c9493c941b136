package cnsc.internal.gui;

import cnsc.Iteration;
import cnsc.Model;
import cnsc.Progress;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import javax.swing.JProgressBar;
import javax.swing.Timer;

/** A progress bar, which follows a fit on another thread. */
final class FitProgress implements Progress {
  private static final int REDRAW_MILLISECONDS = 200;

  private final AtomicInteger iterations = new AtomicInteger();
  final JProgressBar bar = new JProgressBar();
  private final Timer timer = new Timer(REDRAW_MILLISECONDS, event -> redraw());
  private volatile double loss;

  FitProgress() {
    bar.setStringPainted(true);
    bar.setString("");
  }

  @Override
  public void iterated(Iteration step) {
    loss = step.loss();
    iterations.incrementAndGet();
  }

  /** Starts to follow a fit of at most so many iterations. */
  void start(int limit) {
    iterations.set(0);
    bar.setMaximum(limit);
    bar.setValue(0);
    bar.setString("Preparing");
    timer.start();
  }

  /** Stops following the fit, which counts as not finished until it is shown. */
  void stop() {
    if (timer.isRunning()) {
      timer.stop();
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

  void clear() {
    bar.setValue(0);
    bar.setString("");
  }

  private void redraw() {
    int done = iterations.get();
    if (done > 0) {
      bar.setValue(done);
      bar.setString(String.format(Locale.ROOT, "Iteration %d, loss %.4f", done, loss));
    }
  }
}
