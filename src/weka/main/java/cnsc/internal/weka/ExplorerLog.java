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
    SwingUtilities.invokeLater(
        () -> {
          List<Window> windows = List.of(Window.getWindows());
          boolean anyActive =
              windows.stream()
                  .anyMatch(window -> window.isActive() && logs(window).findAny().isPresent());
          windows.stream()
              .filter(window -> window.isActive() || !anyActive)
              .flatMap(ExplorerLog::logs)
              .forEach(
                  log -> {
                    log.logMessage(warning);
                    log.statusMessage(warning);
                  });
        });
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
