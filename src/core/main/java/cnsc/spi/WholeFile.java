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
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Writes a file or a folder whole or not at all, and flushes it to the disk. A file that is
 * replaced keeps its owner, group, mode and links. It is replaced only by one of its own kind, so
 * that a slip in a name costs no data. A pipe, a device or an open descriptor such as /dev/stdout
 * cannot be replaced, and is appended to.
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
    NUMPY("a NumPy array", "\\x93NUMPY.*"),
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

  /** A folder that is being written. */
  public interface Folder {
    /** Adds a file, whose name may lead into subfolders. */
    void add(String name, Content content) throws IOException;
  }

  /** What goes into a folder. */
  public interface FolderContent {
    void writeTo(Folder folder) throws IOException;
  }

  private WholeFile() {}

  /** Refuses, before any long work, a place that cannot be written or that is one of the others. */
  public static void requireWritable(Path file, Path... others) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("Cannot write '" + file + "': it is a folder, so name a file.");
    }
    if (!isStream(file)) {
      if (!Files.isWritable(folderOf(place(file)))) {
        throw noFolder(file);
      }
      requireUnprotected(file);
    }
    for (Path other : others) {
      if (isSame(file, other)) {
        throw new IOException(
            "'" + file + "' is given twice, and would be lost: name another file.");
      }
    }
  }

  /** Refuses, before any long work, a folder that is neither new nor empty. */
  public static void requireEmptyFolder(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      requireWritable(folder);
      return;
    }
    Draft.removeAbandoned(place(folder), place(folder));
    String[] names = folder.toFile().list();
    if (names == null || names.length > 0) {
      throw new IOException(
          "Cannot write into '"
              + folder
              + "': name a new or empty folder, so that no file is lost.");
    }
    requireUnprotected(folder);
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
    Path place = place(file);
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
      Thread removal = new Thread(marker.toFile()::delete);
      Runtime.getRuntime().addShutdownHook(removal);
      return () -> release(marker, removal, channel);
    } catch (IOException e) {
      LOCKED.remove(marker);
      throw e;
    }
  }

  /** A byte in the deleted lock file tells a run that had already opened it that it is void. */
  private static void release(Path marker, Thread removal, FileChannel channel) throws IOException {
    try (channel) {
      Runtime.getRuntime().removeShutdownHook(removal);
      Files.deleteIfExists(marker);
      if (channel.isOpen()) {
        channel.write(ByteBuffer.allocate(1));
      }
    } finally {
      LOCKED.remove(marker);
    }
  }

  /** Writes or replaces a file. If anything fails or is stopped, the old one stays. */
  public static void write(Path file, Content content) throws IOException {
    requireWritable(file);
    try {
      if (isStream(file)) {
        try (OutputStream out =
            new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND))) {
          content.writeTo(out);
        }
      } else {
        replace(place(file), content);
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Fills a new or empty folder. If anything fails or is stopped, it stays as it was. */
  public static void writeFolder(Path folder, FolderContent content) throws IOException {
    requireEmptyFolder(folder);
    Path place = place(folder);
    try (Draft draft = new Draft(place, canBeReplaced(place) ? folderOf(place) : place)) {
      draft.createFolder();
      content.writeTo(draft::add);
      draft.commit();
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  /** Another folder cannot take the place of a mount point, or of the working folder. */
  private static boolean canBeReplaced(Path folder) throws IOException {
    return !Files.exists(folder)
        || (Files.isWritable(folderOf(folder))
            && Files.getFileStore(folder).equals(Files.getFileStore(folderOf(folder)))
            && !Files.isSameFile(folder, Path.of("")));
  }

  /** An administrator may write any file, but one that nobody may write is meant to stay. */
  private static void requireUnprotected(Path file) throws IOException {
    if (!Files.exists(file)) {
      return;
    }
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (!Files.isWritable(file)
        || (posix != null
            && !PosixFilePermissions.toString(posix.readAttributes().permissions())
                .contains("w"))) {
      throw new IOException(
          "Cannot write '"
              + file
              + "': it is write-protected, so choose another name or allow writing.");
    }
  }

  /** The path that a name leads to through all symbolic links, even if nothing is there yet. */
  private static Path place(Path file) throws IOException {
    if (Files.exists(file)) {
      return file.toRealPath();
    }
    // A circle of links is not known to exist, nor known not to.
    if (!Files.isDirectory(folderOf(file))
        || (Files.isSymbolicLink(file) && !Files.notExists(file))) {
      throw noFolder(file);
    }
    return Files.isSymbolicLink(file)
        ? place(file.resolveSibling(Files.readSymbolicLink(file)))
        : folderOf(file).toRealPath().resolve(file.getFileName());
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  private static IOException noFolder(Path file) {
    return new IOException("Cannot write '" + file + "': its folder is absent or read-only.");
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
    try (Draft draft = new Draft(place, folderOf(place))) {
      draft.write(content);
      requireReplaceable(place, Kind.of(draft.path()));
      draft.commit();
    }
  }

  /** A descriptor may lead to a regular file, as after {@code >> log}, so links go one by one. */
  private static boolean isStream(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return Files.exists(file);
    }
    Path folder = folderOf(file).toRealPath();
    return DESCRIPTORS.matcher(folder.toString()).matches()
        || (Files.isSymbolicLink(file) && isStream(folder.resolve(Files.readSymbolicLink(file))));
  }

  private static boolean isSame(Path file, Path other) throws IOException {
    if (Files.exists(file) || Files.exists(other)) {
      return Files.isRegularFile(file) && Files.exists(other) && Files.isSameFile(file, other);
    }
    return Files.isDirectory(folderOf(other)) && place(file).equals(place(other));
  }
}
