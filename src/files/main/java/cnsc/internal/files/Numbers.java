package cnsc.internal.files;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import cnsc.spi.Row;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Numbers and gaps, as text files spell them. */
public final class Numbers {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  /**
   * Digits with decimals, or in groups of thousands or lakhs. A date such as 01.02.2024 is neither.
   */
  private static final String DIGITS =
      "([.,]\\d+|\\d+([.,]\\d*)?|\\d{1,3}([.,'’\\h]\\d{2,3})*[.,'’\\h]\\d{3}([.,]\\d+)?)\\h?";

  private static final Pattern DRESSED =
      Pattern.compile(
          "[-+−(']?\\p{Sc}?[-\\h]?"
              + DIGITS
              + "([eE][-+]?\\d+)?[-%\\p{Sc})]?|(?i)[-+]?inf(inity)?");
  private static final Set<String> GAPS =
      Set.of("", "?", "na", "n/a", "#n/a", "nan", "-nan", "<na>", "null");

  private Numbers() {}

  public static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches();
  }

  /** Whether a person would take it for a number, as 1,5 or $3 or 12%. */
  public static boolean looksNumeric(String text) {

    return !Double.isNaN(quickly(text.toCharArray(), 0, text.length()))
        || DRESSED.matcher(text).matches();
  }

  public static boolean isGap(String text) {
    return GAPS.contains(text.toLowerCase(Locale.ROOT));
  }

  /**
   * The value for a table's cell, where a written -0 must not pass for a listed zero. Adding 0
   * takes its sign off without a branch.
   */
  public static double withPlainZero(double value) {
    return value + 0.0;
  }

  /** Makes a row of a table's cells. */
  static void setDense(double[] cells, Row row) {
    double[] values = row.startDense(cells.length);
    for (int c = 0; c < cells.length; c++) {
      values[c] = withPlainZero(cells[c]);
    }
  }

  /** Text that loses no digit, and has none that is not needed. */
  public static String text(double value) {
    return value == (long) value && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : NumberOutput.toString(value, true);
  }

  /**
   * A plain number, or NaN where that takes a closer look. Digits alone are the usual case; a
   * leading zero may belong to an id.
   */
  static double quickly(char[] buffer, int offset, int length) {
    if (length == 0 || (length > 1 && buffer[offset] == '0' && buffer[offset + 1] != '.')) {
      return Double.NaN;
    }
    int whole = 0;
    int at = 0;
    for (;
        at < Math.min(length, 9) && buffer[offset + at] >= '0' && buffer[offset + at] <= '9';
        at++) {
      whole = 10 * whole + buffer[offset + at] - '0';
    }
    if (at == length) {
      return whole;
    }
    char last = buffer[offset + length - 1];
    try {
      return last >= '0' && last <= '9'
          ? JavaDoubleParser.parseDouble(buffer, offset, length)
          : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** {@link #parse(String)} on part of a buffer. */
  public static double parse(char[] buffer, int offset, int length) {
    double value = quickly(buffer, offset, length);
    return Double.isNaN(value) ? parse(new String(buffer, offset, length)) : value;
  }

  /** NaN for a gap. Anything else that is not a number throws a {@link NumberFormatException}. */
  public static double parse(String text) {
    char last = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
    // Java's syntax would also take 3d and 5f.
    if (Character.isDigit(last) || last == '.') {
      return JavaDoubleParser.parseDouble(text.replace('−', '-'));
    }
    if (isGap(text)) {
      return Double.NaN;
    }
    throw new NumberFormatException(text);
  }

  /** Whether a number is written like 007, as codes are and measurements are not. */
  public static boolean hasLeadingZero(String number) {
    return number.length() > 1 && number.charAt(0) == '0' && Character.isDigit(number.charAt(1));
  }
}
