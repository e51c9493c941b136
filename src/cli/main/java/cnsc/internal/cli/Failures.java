package cnsc.internal.cli;

import cnsc.internal.cli.command.Subcommand;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Words whatever a command throws as one line that names the cause. */
final class Failures {
  private Failures() {}

  static String describe(Throwable problem) {
    Throwable root = ExceptionUtils.getRootCause(problem);
    if (problem instanceof Refusal refusal) {
      return String.valueOf(refusal.spelt(Subcommand::spell).getMessage());
    }
    if (isWorded(problem)) {
      return String.valueOf(problem.getMessage());
    }
    if (root instanceof OutOfMemoryError) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      return "The heap is full at %d MB: start Java with a larger one, such as -Xmx%dm."
          .formatted(megabytes, 4 * megabytes);
    }
    if (Stream.of(root.getStackTrace())
        .anyMatch(call -> call.getClassName().startsWith("sun.font."))) {
      return "Java cannot load a font to draw with (%s): install fontconfig and a font such as DejaVu, or write a table."
          .formatted(root.getMessage());
    }
    return "The run failed with " + root + ".";
  }

  /** Our own refusals are of these kinds, and their messages are meant for the user. */
  private static boolean isWorded(Throwable problem) {
    return problem.getMessage() != null
        && (problem instanceof IOException
            || problem instanceof UncheckedIOException
            || problem instanceof IllegalArgumentException
            || problem instanceof IllegalStateException);
  }
}
