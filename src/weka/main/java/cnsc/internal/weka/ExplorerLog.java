package cnsc.internal.weka;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import weka.gui.LogPanel;

/**
 * Shows a scheme's warning in the Explorer's log, which it looks for among the open windows because
 * Weka gives a scheme none.
 */
final class ExplorerLog {
  private ExplorerLog() {}

  /** The Explorer writes OK when its thread ends, so the status line is set after that. */
  static void show(String warning) {
    Thread caller = Thread.currentThread();
    if (caller.getClass().getName().startsWith("weka.gui.explorer.")) {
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
    List<Window> withLogs =
        Stream.of(Window.getWindows())
            .filter(window -> logs(window).findAny().isPresent())
            .toList();
    List<Window> active = withLogs.stream().filter(Window::isActive).toList();
    for (Window window : active.isEmpty() ? withLogs : active) {
      for (LogPanel log : logs(window).toList()) {
        log.logMessage(warning);
        log.statusMessage(warning);
      }
    }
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
