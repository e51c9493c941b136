package cnsc.internal.page;

import cnsc.internal.picture.Charts;
import java.util.Base64;
import java.util.Locale;

/** Names, numbers and images as the text that fills the page's template. */
final class PageText {
  /** A longer name loses its middle, which bounds the page's size. */
  private static final int LONGEST_NAME = 80;

  private PageText() {}

  static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  static String base64(byte[] image) {
    return Base64.getEncoder().encodeToString(image);
  }

  /** Returns a name, without its middle if it is long. */
  static String brief(String name) {
    return Charts.withoutMiddle(name, LONGEST_NAME);
  }
}
