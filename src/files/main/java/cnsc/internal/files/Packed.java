package cnsc.internal.files;

import cnsc.spi.WholeFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** Writes files that are packed if their names say so. */
public final class Packed {
  private Packed() {}

  /** Writes a file whole or not at all, and gzipped if its name ends in .gz in any letter case. */
  public static void write(Path file, WholeFile.Content content) throws IOException {
    boolean packs = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    WholeFile.write(
        file,
        out -> {
          try (OutputStream packed = packs ? new GZIPOutputStream(out) : out) {
            content.writeTo(packed);
          }
        });
  }
}
