package cnsc.spi;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Writes a file whole or not at all: beside its place first, and then moved there. A pipe, a device
 * or an open descriptor such as /dev/stdout cannot be replaced, and is appended to. A file is
 * replaced only by one of its own kind, so that a slip in a name costs no data.
 */
public final class WholeFile {
  private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/.*/fd");

  /** The lock files that this program holds, as the system's locks keep out other programs only. */
  private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

  /** What a file holds, as its first bytes tell. */
  public enum Kind {
    MODEL("a model", "CNSC\\x00.*"),
    CLASSIFIER("a classifier", "CNSK\\x00.*"),
    PICTURE("a picture", "\\x89PNG.*|(<\\?xml.*)?<svg.*"),
    /** Any text, packed or not. */
    TABLE("a table or other text", "[^\\x00-\\x08]*"),
    OTHER("data of another program", ".*");

    private static final int BYTES_JUDGED = 1024;

    @SuppressWarnings("ImmutableEnumChecker") // A pattern does not change.
    private final Pattern start;

    private final String words;

    Kind(String words, String start) {
      this.words = words;
      this.start = Pattern.compile(start, Pattern.DOTALL);
    }

    /** The kind of a regular file. */
    public static Kind of(Path file) throws IOException {
      try (InputStream bytes = Files.newInputStream(file);
          InputStream unpacked = new GZIPInputStream(bytes)) {
        return of(unpacked);
      } catch (ZipException | EOFException notPacked) {
        try (InputStream bytes = Files.newInputStream(file)) {
          return of(bytes);
        }
      }
    }

    private static Kind of(InputStream bytes) throws IOException {
      String first = new String(bytes.readNBytes(BYTES_JUDGED), StandardCharsets.ISO_8859_1);
      return Stream.of(values())
          .filter(kind -> kind.start.matcher(first).matches())
          .findFirst()
          .orElse(OTHER);
    }
  }

  /** The sole right to update a file, until it is closed. */
  public interface Lock extends Closeable {}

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

  /** Refuses, before any long work, a file that holds something of another kind. */
  public static void requireKind(Path file, Kind kind) throws IOException {
    try {
      requireReplaceable(file, kind);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /**
   * Guards the reading, changing and writing of a file: a second update is refused until this one
   * has ended. The lock is on a hidden file beside it, which does no harm if a crash leaves it.
   */
  public static Lock lock(Path file) throws IOException {
    requireWritable(file);
    Path place =
        Files.exists(file)
            ? file.toRealPath()
            : requireNonNull(file.toAbsolutePath().getParent())
                .toRealPath()
                .resolve(file.getFileName());
    Path marker = place.resolveSibling("." + place.getFileName() + ".lock");
    IOException busy =
        new IOException(
            "Another run is updating '" + file + "': wait until it ends, and then run this again.");
    if (!LOCKED.add(marker)) {
      throw busy;
    }
    try {
      FileChannel channel =
          FileChannel.open(marker, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null || channel.size() > 0) {
        channel.close();
        throw busy;
      }
      Temporary removal = Temporary.of(marker);
      return () -> release(removal, channel);
    } catch (IOException e) {
      LOCKED.remove(marker);
      throw e;
    }
  }

  /** A byte in the deleted lock file tells a run that had already opened it that it is void. */
  private static void release(Temporary marker, FileChannel channel) throws IOException {
    try (channel) {
      marker.close();
      if (channel.isOpen()) {
        channel.write(ByteBuffer.allocate(1));
      }
    } finally {
      LOCKED.remove(marker.file());
    }
  }

  /** Replaces the file, and keeps its mode. If anything fails or is stopped, the old one stays. */
  public static void write(Path file, Content content) throws IOException {
    requireWritable(file);
    try {
      if (isStream(file)) {
        try (OutputStream out = open(file, StandardOpenOption.APPEND)) {
          content.writeTo(out);
        }
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file, content);
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private static IOException failure(Path file, IOException cause) throws IOException {
    String state = isStream(file) ? "': " : "', which is left as it was: ";
    return new IOException("Cannot write '" + file + state + cause.getMessage(), cause);
  }

  private static void requireReplaceable(Path file, Kind kind) throws IOException {
    Kind old = Files.exists(file) && !isStream(file) && Files.size(file) > 0 ? Kind.of(file) : kind;
    if (old != kind) {
      String problem = "it holds %s, not %s, so choose another name or delete it first.";
      throw new IOException(problem.formatted(old.words, kind.words));
    }
  }

  private static void replace(Path place, Content content) throws IOException {
    Path part =
        place.resolveSibling(
            ".cnsc-" + Long.toHexString(new SplittableRandom().nextLong()) + ".part");
    try (Temporary temporary = Temporary.of(part)) {
      try (OutputStream out = open(temporary.file(), StandardOpenOption.CREATE_NEW)) {
        if (Files.exists(place)
            && Files.getFileAttributeView(place, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(place));
        }
        content.writeTo(out);
      }
      requireReplaceable(place, Kind.of(part));
      Files.move(part, place, StandardCopyOption.ATOMIC_MOVE);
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

  /** A file that is deleted when it is closed, or if the program is stopped before that. */
  private record Temporary(Path file, Thread hook) implements Closeable {
    static Temporary of(Path file) {
      Thread hook = new Thread(file.toFile()::delete);
      Runtime.getRuntime().addShutdownHook(hook);
      return new Temporary(file, hook);
    }

    @Override
    public void close() throws IOException {
      Runtime.getRuntime().removeShutdownHook(hook);
      Files.deleteIfExists(file);
    }
  }
}
