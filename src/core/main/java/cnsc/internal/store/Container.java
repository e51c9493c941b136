package cnsc.internal.store;

import cnsc.spi.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.CRC32;

/**
 * A file of named sections, with a version and a checksum; docs/model-format.md describes it.
 *
 * @param magic its first four bytes
 * @param newest the last version that this release reads
 * @param kind what it holds, in a word
 */
public record Container(int magic, int newest, String kind) {
  /** Files are read whole, into one array. */
  public static final long LARGEST = 2_000_000_000L;

  private static final int HEADER = 2 * Integer.BYTES;

  /** A file's bytes, or an error that names the file and what is wrong with it. */
  public byte[] read(Path file) throws IOException {
    String name = describe(file);
    if (!Files.isRegularFile(file)) {
      throw new IOException(name + " does not exist: check its path.");
    }
    if (Files.size(file) > LARGEST) {
      throw new IOException(name + " is over the limit of 2 GB: check its path.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      requireHeader(in.readNBytes(HEADER), name);
    }
    Heap.require(3.0 * Files.size(file), "use a smaller " + kind);
    return Files.readAllBytes(file);
  }

  /** How a message starts that is about a file. */
  public String describe(Path file) {
    return "The " + kind + " file '" + file + "'";
  }

  public byte[] pack(int version, Map<String, byte[]> sections) {
    FieldWriter out = new FieldWriter().integer(magic).integer(version).integer(sections.size());
    new TreeMap<>(sections).forEach((name, bytes) -> out.text(name).bytes(bytes));
    byte[] body = out.toBytes();
    return out.integer(checksum(body, body.length)).toBytes();
  }

  /** What a reader makes of the sections. Messages start with {@code name}. */
  public <T> T unpack(byte[] bytes, String name, Function<Map<String, byte[]>, T> reader)
      throws IOException {
    requireHeader(bytes, name);
    String damaged = name + " is damaged or cut short: copy it again, or fit a new one.";
    int end = bytes.length - Integer.BYTES;
    if (end < HEADER || ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes, end)) {
      throw new IOException(damaged);
    }
    try {
      FieldReader in = new FieldReader(ByteBuffer.wrap(bytes, HEADER, end - HEADER));
      Map<String, byte[]> sections = new TreeMap<>();
      for (int left = in.integer(); left > 0; left--) {
        sections.put(in.text(), in.bytes());
      }
      return reader.apply(sections);
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException(damaged, e);
    }
  }

  /** Removes a section from the map. One that is absent reads as empty. */
  public static FieldReader take(Map<String, byte[]> sections, String name) {
    byte[] section = sections.remove(name);
    return new FieldReader(ByteBuffer.wrap(section == null ? new byte[0] : section));
  }

  private void requireHeader(byte[] bytes, String name) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER || header.getInt() != magic) {
      throw new IOException(
          name + " is not a CNSC " + kind + ": give a file that CNSC saved as one.");
    }
    int version = header.getInt();
    if (version > newest) {
      String problem =
          "%s has format version %s, and this release reads up to %s: install a newer CNSC.";
      throw new IOException(problem.formatted(name, version, newest));
    }
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
