package cnsc.internal.weka;

import java.util.Objects;

/** How our schemes end on Weka's command line: an error is one line, and has a status. */
final class Commands {
  private static final String HEAP_IS_FULL =
      "The data does not fit in the heap: raise -Xmx, or use cnsc-cli.";

  /** What a command does. */
  interface Work {
    void run() throws Exception;
  }

  private Commands() {}

  static void run(Object scheme, Work work) {
    try {
      work.run();
    } catch (Exception | OutOfMemoryError problem) {
      String message = message(problem);
      // Weka throws its help, and appends it to every error in the options.
      if (message.startsWith("Help requested")) {
        System.out.println(message);
      } else {
        fail(scheme, message.lines().findFirst().orElse(problem.toString()));
      }
    }
  }

  private static String message(Throwable problem) {
    for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return HEAP_IS_FULL;
      }
    }
    return Objects.requireNonNullElse(problem.getMessage(), problem.toString())
        .strip()
        .replace("Weka exception: ", "");
  }

  /**
   * Exits only on Java's main thread. Weka's windows, such as the SimpleCLI, run commands on other
   * threads and must stay open.
   */
  private static void fail(Object scheme, String message) {
    System.err.println(scheme.getClass().getSimpleName() + ": " + message);
    if (Thread.currentThread().getName().equals("main")) {
      System.exit(1);
    }
  }
}
