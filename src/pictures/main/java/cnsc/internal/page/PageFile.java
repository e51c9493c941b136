package cnsc.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cnsc.internal.picture.Picture;
import cnsc.spi.WholeFile;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;

/** Fills one of this package's templates, and writes it with the style sheet and the script. */
final class PageFile {
  private PageFile() {}

  /** Writes the page, whole or not at all. */
  static void save(String template, Map<String, Object> values, Path file) throws IOException {
    Map<String, Object> all = new HashMap<>(values);
    String script = resource("page.js");
    all.put("style", resource("page.css"));
    all.put("script", script);
    all.put("scriptHash", sha256(script));
    String page =
        Mustache.compiler()
            .emptyStringIsFalse(true)
            .withLoader(name -> new StringReader(resource(name + ".mustache")))
            .compile(resource(template + ".mustache"))
            .execute(all);
    byte[] bytes = Picture.legalInXml(page).getBytes(UTF_8);
    WholeFile.write(file, out -> out.write(bytes));
  }

  /** A browser hashes a script with its lines ending in \n, whatever the checkout gave them. */
  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(PageFile.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  /** The page's security policy lets only the script with this hash run. */
  private static String sha256(String script) {
    try {
      return PageText.base64(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256.", e);
    }
  }
}
