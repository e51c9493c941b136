package cnsc.internal.host;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * Writes a file whole or not at all: beside its place first, and then moved there. A pipe, a device
 * or an open descriptor such as /dev/stdout cannot be replaced, and is appended to.
 */
public final class WholeFile {
  private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/.*/fd");

  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  /** Refuses, before any long work, a place that cannot be written or that is one of the others. */
  public static void requireWritable(Path file, Path... others) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (Files.isDirectory(file)) {
      throw new IOException("Cannot write '" + file + "': it is a folder, so name a file.");
    }
    if (!isStream(file)
        && (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder))) {
      throw new IOException("Cannot write '" + file + "': its folder is absent or read-only.");
    }
    for (Path other : others) {
      if (isSame(file, other)) {
        throw new IOException(
            "'" + file + "' is given twice, and would be lost: name another file.");
      }
    }
  }

  /** Refuses a file that exists, and names the option that allows replacing it. */
  public static void requireNew(Path file, String overwriteOption) throws IOException {
    if (Files.exists(file) && !isStream(file)) {
      throw new IOException(
          "The file '" + file + "' exists: choose another name, or set " + overwriteOption + ".");
    }
  }

  /** Replaces the file, and keeps its mode. If anything fails or is stopped, the old one stays. */
  public static void write(Path file, Content content) throws IOException {
    requireWritable(file);
    boolean stream = isStream(file);
    try {
      if (stream) {
        try (OutputStream out = open(file, StandardOpenOption.APPEND)) {
          content.writeTo(out);
        }
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file, content);
      }
    } catch (IOException e) {
      throw new IOException(
          "Cannot write '"
              + file
              + (stream ? "': " : "', which is left as it was: ")
              + e.getMessage(),
          e);
    }
  }

  private static void replace(Path place, Content content) throws IOException {
    Path part =
        place.resolveSibling(
            ".cnsc-" + Long.toHexString(new SplittableRandom().nextLong()) + ".part");
    part.toFile().deleteOnExit();
    try {
      try (OutputStream out = open(part, StandardOpenOption.CREATE_NEW)) {
        if (Files.exists(place)
            && Files.getFileAttributeView(place, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(place));
        }
        content.writeTo(out);
      }
      Files.move(part, place, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  private static OutputStream open(Path file, StandardOpenOption how) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file, how));
  }

  /** A descriptor may lead to a regular file, as after {@code >> log}, so links go one by one. */
  private static boolean isStream(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return Files.exists(file);
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
    return DESCRIPTORS.matcher(folder.toString()).matches()
        || (Files.isSymbolicLink(file) && isStream(folder.resolve(Files.readSymbolicLink(file))));
  }

  private static boolean isSame(Path file, Path other) throws IOException {
    if (Files.exists(file) && Files.exists(other)) {
      return Files.isRegularFile(file) && Files.isSameFile(file, other);
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    Path otherFolder = other.toAbsolutePath().getParent();
    return Objects.equals(file.getFileName(), other.getFileName())
        && otherFolder != null
        && Files.exists(otherFolder)
        && Files.isSameFile(folder, otherFolder);
  }
}
