package cnsc.internal.weka;

import java.util.function.Consumer;

/**
 * Where a scheme's remarks go.
 *
 * @param warn takes what is probably wrong
 * @param note takes what was decided for the user
 */
public record Remarks(Consumer<String> warn, Consumer<String> note) {
  /** To standard error, and to the Explorer's log if that is the caller. */
  public static final Remarks PRINTED =
      labelled(
          line -> {
            System.err.println(line);
            ExplorerLog.show(line);
          });

  /** To one log, in lines that say what they are. */
  public static Remarks labelled(Consumer<String> log) {
    return new Remarks(
        text -> log.accept("CNSC warning: " + text), text -> log.accept("CNSC note: " + text));
  }
}
