package cnsc.spi;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A hidden file or folder that takes the place of its target when it is complete.
 *
 * <p>A draft is deleted when it is closed or the program is stopped; a stop waits for the step that
 * is under way. The name of a draft holds the id of its process, so the next run for the same
 * target can recognise and delete one that a crash has left.
 */
final class Draft implements Closeable {
  private static final long PROCESS = ProcessHandle.current().pid();

  /** The drafts of this process. In a container, a crashed run may have had the same id. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path target;
  private final Path path;
  private final Thread hook = new Thread(this::discard);
  private boolean replacesTarget;

  /** Names a draft in the given folder. The target must not be a symbolic link. */
  Draft(Path target, Path folder) {
    removeAbandoned(target, folder);
    this.target = target;
    long random = new SplittableRandom().nextLong();
    path = folder.resolve(prefix(target) + PROCESS + "-" + Long.toHexString(random) + ".part");
    OPEN.add(path);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Deletes the drafts of a target whose processes have ended. */
  static void removeAbandoned(Path target, Path folder) {
    Pattern draft = Pattern.compile(Pattern.quote(prefix(target)) + "(\\d{1,18})-\\w+\\.part");
    for (File file : members(folder.toFile())) {
      Matcher name = draft.matcher(file.getName());
      if (name.matches() && !OPEN.contains(file.toPath())) {
        long process = Long.parseLong(name.group(1));
        if (process == PROCESS || ProcessHandle.of(process).isEmpty()) {
          delete(file);
        }
      }
    }
  }

  /** A hash stands for the target's name, which may already be as long as a name can be. */
  private static String prefix(Path target) {
    return ".cnsc-" + Integer.toHexString(String.valueOf(target.getFileName()).hashCode()) + "-";
  }

  Path path() {
    return path;
  }

  /** Makes the draft a file with this content. */
  void write(WholeFile.Content content) throws IOException {
    synchronized (this) {
      requireOpen();
      Files.createFile(path);
      replacesTarget = takeOwnerAndMode();
    }
    fill(path, content);
  }

  /** Makes the draft an empty folder. */
  synchronized void createFolder() throws IOException {
    requireOpen();
    Files.createDirectory(path);
    replacesTarget = !path.startsWith(target) && takeOwnerAndMode();
  }

  /** Adds a file to a draft that is a folder. The name may lead into subfolders. */
  synchronized void add(String name, WholeFile.Content content) throws IOException {
    requireOpen();
    Path file = path.resolve(name);
    Files.createDirectories(requireNonNull(file.getParent()));
    fill(Files.createFile(file), content);
  }

  /**
   * Puts the draft in its target's place. Renaming is atomic, but gives the target a new identity.
   * Where that would lose an owner or a hard link, the draft's content goes into the old target.
   */
  synchronized void commit() throws IOException {
    requireOpen();
    boolean folder = Files.isDirectory(path);
    if (replacesTarget) {
      if (folder) {
        flushFolders(path);
        Files.deleteIfExists(target);
      }
      Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
      flushFolder(requireNonNull(target.getParent()));
    } else if (folder) {
      for (File member : members(path.toFile())) {
        Files.move(member.toPath(), target.resolve(member.getName()));
      }
      flushFolders(target);
    } else {
      copyIntoTarget();
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException ignored) {
      // The program is being stopped, and the hook finds nothing left to do.
    }
  }

  private synchronized void discard() {
    delete(path.toFile());
    OPEN.remove(path);
  }

  private void requireOpen() throws IOException {
    if (!OPEN.contains(path)) {
      throw new IOException("the program was stopped.");
    }
  }

  /** Returns whether the draft, once renamed, is all that the target was. */
  private boolean takeOwnerAndMode() {
    if (!Files.exists(target)
        || !target.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return true;
    }
    try {
      // Until it has the target's owner and mode, nobody else may read the draft.
      Files.setAttribute(path, "unix:mode", Integer.parseInt("700", 8));
      for (String attribute : List.of("unix:gid", "unix:uid", "unix:mode")) {
        Files.setAttribute(path, attribute, Files.getAttribute(target, attribute));
      }
      return Files.isDirectory(target) || Files.getAttribute(target, "unix:nlink").equals(1);
    } catch (IOException notPermitted) {
      return false;
    }
  }

  /** The target grows first, so that a full disk is met before any old byte is changed. */
  private void copyIntoTarget() throws IOException {
    try (FileChannel from = FileChannel.open(path);
        FileChannel to = FileChannel.open(target, WRITE)) {
      long oldSize = to.size();
      try {
        copy(from, to, oldSize, from.size());
        to.force(true);
      } catch (IOException full) {
        to.truncate(oldSize);
        throw full;
      }
      copy(from, to, 0, Math.min(oldSize, from.size()));
      to.truncate(from.size()).force(true);
    }
  }

  private static void copy(FileChannel from, FileChannel to, long start, long end)
      throws IOException {
    long at = start;
    while (at < end) {
      at += from.transferTo(at, end - at, to.position(at));
    }
  }

  private static void fill(Path file, WholeFile.Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, WRITE))) {
      content.writeTo(out);
    }
    try (FileChannel written = FileChannel.open(file, WRITE)) {
      written.force(true);
    }
  }

  private static void flushFolders(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      paths.filter(Files::isDirectory).forEach(Draft::flushFolder);
    }
  }

  private static void flushFolder(Path folder) {
    try (FileChannel names = FileChannel.open(folder, READ)) {
      names.force(true);
    } catch (IOException ignored) {
      // Windows cannot open a folder, and keeps its names in a journal.
    }
  }

  private static List<File> members(File folder) {
    File[] members = folder.listFiles();
    return members == null ? List.of() : List.of(members);
  }

  /** Deletes as much of a file or folder as it can, and follows no link. */
  private static void delete(File file) {
    if (!Files.isSymbolicLink(file.toPath())) {
      members(file).forEach(Draft::delete);
    }
    file.delete();
  }
}
