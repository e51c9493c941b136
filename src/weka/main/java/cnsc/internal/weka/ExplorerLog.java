package cnsc.internal.weka;

import cnsc.Iteration;
import cnsc.Progress;
import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import weka.gui.LogPanel;

/**
 * Shows a scheme's progress and warnings in the Explorer's log, which it looks for among the open
 * windows because Weka gives a scheme none.
 */
public final class ExplorerLog {
  /** The status line changes no faster than a person reads it. */
  private static final Duration PAUSE = Duration.ofMillis(200);

  private ExplorerLog() {}

  /** Counts the steps of a job on this thread in the status line, if the Explorer runs it. */
  public static Progress progress() {
    if (!runsInExplorer()) {
      return Progress.NONE;
    }
    List<LogPanel> logs = logs();
    return new Progress() {
      private int steps;
      private Instant due = Instant.MIN;

      @Override
      public void iterated(Iteration step) {
        steps++;
        if (Instant.now().isAfter(due)) {
          due = Instant.now().plus(PAUSE);
          String line = String.format(Locale.ROOT, "CNSC: step %d, loss %.4f", steps, step.loss());
          logs.forEach(log -> log.statusMessage(line));
        }
      }
    };
  }

  private static boolean runsInExplorer() {
    return Thread.currentThread().getClass().getName().startsWith("weka.gui.explorer.");
  }

  /** The Explorer writes OK when its thread ends, so the status line is set after that. */
  static void show(String warning) {
    Thread caller = Thread.currentThread();
    if (runsInExplorer()) {
      Thread waiting = new Thread(() -> showAfter(caller, warning), "cnsc-warning");
      waiting.setDaemon(true);
      waiting.start();
    }
  }

  private static void showAfter(Thread caller, String warning) {
    try {
      caller.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    SwingUtilities.invokeLater(() -> showNow(warning));
  }

  private static void showNow(String warning) {
    for (LogPanel log : logs()) {
      log.logMessage(warning);
      log.statusMessage(warning);
    }
  }

  /** The logs of the active window, or if it has none, of all. */
  private static List<LogPanel> logs() {
    List<Window> withLogs =
        Stream.of(Window.getWindows())
            .filter(window -> logs(window).findAny().isPresent())
            .toList();
    List<Window> active = withLogs.stream().filter(Window::isActive).toList();
    return (active.isEmpty() ? withLogs : active).stream().flatMap(ExplorerLog::logs).toList();
  }

  private static Stream<LogPanel> logs(Component part) {
    if (part instanceof LogPanel log && log.isShowing()) {
      return Stream.of(log);
    }
    return part instanceof Container container
        ? Arrays.stream(container.getComponents()).flatMap(ExplorerLog::logs)
        : Stream.empty();
  }
}
