package cnsc.internal.page;

import cnsc.internal.picture.Picture;
import java.util.Base64;
import java.util.Locale;
import java.util.stream.Stream;

/** Markup in the making. Every string that fills a template is escaped, so text stays text. */
final class Html {
  /** A longer name loses its middle, which bounds the page's size. */
  private static final int LONGEST_NAME = 80;

  private final StringBuilder markup = new StringBuilder();

  /** Appends a template in the syntax of {@link String#format}. It must be our own constant. */
  @SuppressWarnings("AnnotateFormatMethod") // The arguments are escaped on their way.
  Html add(String template, Object... values) {
    Object[] safe =
        Stream.of(values)
            .map(value -> value instanceof Number ? value : escaped(value.toString()))
            .toArray();
    markup.append(String.format(Locale.ROOT, template, safe));
    return this;
  }

  /** Appends a picture that the page itself holds. */
  Html image(String type, byte[] bytes, String description) {
    return add(
        "<img alt=\"%s\" src=\"data:image/%s;base64,%s\">",
        description, type, Base64.getEncoder().encodeToString(bytes));
  }

  /** Returns a name, without its middle if it is long. */
  static String brief(String name) {
    return name.length() <= LONGEST_NAME
        ? name
        : name.substring(0, LONGEST_NAME / 2)
            + "\u2026"
            + name.substring(name.length() - LONGEST_NAME / 2);
  }

  private static String escaped(String text) {
    return Picture.legalInXml(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  @Override
  public String toString() {
    return markup.toString();
  }
}
