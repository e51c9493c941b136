package cnsc.internal.page;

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
    return name.length() <= LONGEST_NAME
        ? name
        : name.substring(0, LONGEST_NAME / 2)
            + "\u2026"
            + name.substring(name.length() - LONGEST_NAME / 2);
  }
}
