package cnsc.spi;

import java.util.Map;

/**
 * Changes to the input that a warning may advise. Only the command line has options for them, so
 * any other host spells these names as its own tools.
 */
public final class Remedy {
  public static final Setting<String> MISSING =
      Setting.text("missing", "missing", "", "Takes a value for a gap.");
  public static final Setting<String> EXCLUDE =
      Setting.text("exclude", "exclude", "", "Leaves attributes out.");

  private Remedy() {}

  /** A host's words for the two, by their names. */
  public static Map<String, String> spelt(String missing, String exclude) {
    return Map.of(MISSING.name(), missing, EXCLUDE.name(), exclude);
  }
}
