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
      new Remarks(text -> print("CNSC warning: " + text), text -> print("CNSC note: " + text));

  private static void print(String line) {
    System.err.println(line);
    ExplorerLog.show(line);
  }
}
