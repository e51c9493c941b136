package cnsc.internal.page;

import cnsc.internal.picture.Charts;
import java.util.Base64;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names, numbers and images as the text that fills the page's template. */
final class PageText {
  /** Sorts names by the values of their numbers, so that type2 comes before type10. */
  static final Comparator<String> NATURAL =
      Comparator.comparing(PageText::withPaddedNumbers).thenComparing(Comparator.naturalOrder());

  /** A longer name loses its middle, which bounds the page's size. */
  private static final int LONGEST_NAME = 120;

  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private PageText() {}

  static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  /** A count with its noun, as in "1 atom" and "4,000 rows". */
  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** A share as a percentage, with one decimal if it is near none or all. */
  static String percent(double share) {
    if (Double.isNaN(share)) {
      return "unknown";
    }
    if (share > 0 && share < 0.0005) {
      return "under 0.1%";
    }
    boolean fine = (share > 0 && share < 0.02) || (share < 1 && share > 0.98);
    return number(100 * share, fine ? 1 : 0) + "%";
  }

  static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Returns a name, without its middle if it is long. */
  static String brief(String name) {
    return Charts.withoutMiddle(name, LONGEST_NAME);
  }

  private static String withPaddedNumbers(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(digits -> String.format("%20s", digits.group()).replace(' ', '0'));
  }
}
