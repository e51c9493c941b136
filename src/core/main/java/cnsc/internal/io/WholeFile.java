package cnsc.internal.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;

/** Writes a file whole or not at all: beside its place first, and then moved there. */
public final class WholeFile {
  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  /** Refuses, before any long work, a place that cannot or must not be written. */
  public static void requireWritable(Path file, boolean overwrite, String overwriteOption)
      throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (Files.isDirectory(file)) {
      throw new IOException("Cannot write '" + file + "': it is a folder, so name a file.");
    }
    if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException("Cannot write '" + file + "': its folder is absent or read-only.");
    }
    if (Files.exists(file) && !overwrite) {
      throw new IOException(
          "The file '" + file + "' exists: choose another name, or set " + overwriteOption + ".");
    }
  }

  /** Replaces the file. If anything fails, or the program is stopped, the old one stays. */
  public static void write(Path file, Content content) throws IOException {
    requireWritable(file, true, "");
    Path place = Files.exists(file) ? file.toRealPath() : file;
    if (Files.exists(place) && !Files.isRegularFile(place)) {
      throw new IOException("Cannot write '" + file + "': it is not a regular file.");
    }
    Path part =
        place.resolveSibling(
            ".cnsc-" + Long.toHexString(new SplittableRandom().nextLong()) + ".part");
    part.toFile().deleteOnExit();
    try {
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(part, StandardOpenOption.CREATE_NEW))) {
        content.writeTo(out);
      }
      Files.move(part, place, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new IOException(
          "Cannot write '" + file + "', which is left as it was: " + e.getMessage(), e);
    } finally {
      Files.deleteIfExists(part);
    }
  }
}
