package cnsc.internal.gui;

import cnsc.internal.weka.Remarks;
import java.awt.Component;
import java.nio.channels.ClosedByInterruptException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import weka.gui.Logger;
import weka.gui.SysErrLog;
import weka.gui.TaskLogger;

/** Runs one job at a time away from Swing's thread, and tells Weka's log of it. */
final class Background {
  private final Component parent;
  private final Runnable onChange;
  private Logger log = new SysErrLog();
  private @Nullable Thread thread;
  private String status = "OK";

  /** {@code onChange} hears of each start and end. */
  Background(Component parent, Runnable onChange) {
    this.parent = parent;
    this.onChange = onChange;
  }

  void setLog(Logger newLog) {
    log = newLog;
  }

  boolean isBusy() {
    return thread != null;
  }

  /** Remarks that go to the log and the status line, from any thread. */
  Remarks remarks() {
    return Remarks.labelled(
        line ->
            SwingUtilities.invokeLater(
                () -> {
                  log.logMessage(line);
                  status = line;
                }));
  }

  /** The result goes to {@code then} on Swing's thread, unless the job fails or is stopped. */
  <T> void run(String title, Callable<T> job, Consumer<T> then) {
    FutureTask<T> task = new FutureTask<>(job);
    thread =
        new Thread(
            () -> {
              task.run();
              SwingUtilities.invokeLater(() -> finish(title, task, then));
            },
            "cnsc-job");
    thread.setDaemon(true);
    status = "OK";
    log.logMessage("Started: " + title);
    log.statusMessage(title + "...");
    if (log instanceof TaskLogger tasks) {
      tasks.taskStarted();
    }
    onChange.run();
    thread.start();
  }

  void stop() {
    if (thread != null) {
      thread.interrupt();
    }
  }

  private <T> void finish(String title, Future<T> task, Consumer<T> then) {
    thread = null;
    if (log instanceof TaskLogger tasks) {
      tasks.taskFinished();
    }
    onChange.run();
    try {
      T result = task.get();
      log.logMessage("Finished: " + title);
      log.statusMessage(status);
      then.accept(result);
    } catch (ExecutionException | InterruptedException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      boolean stopped =
          cause instanceof CancellationException || cause instanceof ClosedByInterruptException;
      log.logMessage(stopped ? "Stopped: " + title : "Problem: " + cause.getMessage());
      log.statusMessage(stopped ? "Stopped" : "Problem: see the log");
      if (!stopped) {
        Dialogs.error(parent, title, cause);
      }
    }
  }
}
