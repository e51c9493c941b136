package cnsc.internal.cli.cache;

import cnsc.spi.Refusal;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The option --exclude. */
final class NamePatterns {
  private NamePatterns() {}

  /**
   * Tells the names that match any of some patterns.
   *
   * @param mustMatch whether a pattern that matches none of the names is refused
   */
  static Predicate<String> anyOf(List<String> patterns, List<String> names, boolean mustMatch) {
    Predicate<String> any = name -> false;
    for (String pattern : patterns) {
      Predicate<String> matches = parse(pattern);
      if (mustMatch && names.stream().noneMatch(matches)) {
        throw Refusal.format(
            "it has no attribute whose name matches --exclude '%s': write it like 'N_*' or '^N_'.",
            pattern);
      }
      any = any.or(matches);
    }
    return any;
  }

  private static Predicate<String> parse(String pattern) {
    if (!pattern.startsWith("^")) {
      String quoted = Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
      return Pattern.compile(quoted, Pattern.DOTALL).asMatchPredicate();
    }
    try {
      return Pattern.compile(pattern).asPredicate();
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "--exclude '" + pattern + "' is not a regular expression: " + e.getDescription() + ".",
          e);
    }
  }
}
