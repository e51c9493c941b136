package cnsc.internal.cli.read;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Numbers and gaps, as text files spell them. */
public final class Numbers {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern DRESSED =
      Pattern.compile(
          "[-+−(']?\\p{Sc}?[-\\h]?[.,]?\\d[\\d.,'’\\h]*([eE][-+]?\\d+)?[-%\\p{Sc})]?|(?i)[-+]?inf(inity)?");
  private static final Set<String> GAPS = Set.of("", "?", "na", "n/a", "#n/a", "nan", "null");

  private Numbers() {}

  public static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches();
  }

  /** Whether a person would take it for a number, as 1,5 or $3 or 12%. */
  static boolean looksNumeric(String text) {
    return DRESSED.matcher(text).matches();
  }

  static boolean isGap(String text) {
    return GAPS.contains(text.toLowerCase(Locale.ROOT));
  }

  /** NaN for a gap. Anything else that is not a number throws a {@link NumberFormatException}. */
  static double parse(String text) {
    char last = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
    // Java's syntax would also take 3d and 5f.
    if (Character.isDigit(last) || last == '.') {
      return JavaDoubleParser.parseDouble(text);
    }
    if (isGap(text)) {
      return Double.NaN;
    }
    throw new NumberFormatException(text);
  }
}
