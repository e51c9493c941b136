package cnsc.internal.weka;

import java.util.function.Consumer;

/**
 * Where a scheme's remarks go.
 *
 * @param warn takes what is probably wrong
 * @param note takes what was decided for the user
 */
public record Remarks(Consumer<String> warn, Consumer<String> note) {
  /** Prints remarks to standard error, and to the Explorer's log if the Explorer is the caller. */
  public static final Remarks PRINTED =
      labelled(
          line -> {
            System.err.println(line);
            ExplorerLog.show(line);
          });

  /** Sends remarks to one log, each in a line that says what kind of remark it is. */
  public static Remarks labelled(Consumer<String> log) {
    return new Remarks(
        text -> log.accept("CNSC warning: " + text), text -> log.accept("CNSC note: " + text));
  }
}
