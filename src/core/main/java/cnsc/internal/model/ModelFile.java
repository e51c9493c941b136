package cnsc.internal.model;

import cnsc.internal.host.Heap;
import cnsc.internal.io.FieldReader;
import cnsc.internal.io.FieldWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** The one format in which all hosts save models; docs/model-format.md describes it. */
public final class ModelFile {
  /** Files are read whole, into one array. */
  public static final long LARGEST = 2_000_000_000L;

  private static final int MAGIC = 0x434E5343;
  private static final int VERSION = 1;
  private static final int HEADER = 2 * Integer.BYTES;

  private ModelFile() {}

  /** Throws an {@link IOException} that names the file and what is wrong with it. */
  public static FittedModel read(Path file) throws IOException {
    String name = "The model file '" + file + "'";
    if (!Files.isRegularFile(file)) {
      throw new IOException(name + " does not exist: check its path.");
    }
    if (Files.size(file) > LARGEST) {
      throw new IOException(name + " is over the limit of 2 GB: check its path.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      requireHeader(in.readNBytes(HEADER), name);
    }
    Heap.require(3.0 * Files.size(file), "use a smaller model");
    return fromBytes(Files.readAllBytes(file), name);
  }

  public static byte[] toBytes(FittedModel model) {
    Map<String, byte[]> sections = new TreeMap<>(model.extras());
    sections.put("dictionary", Sections.write(model.dictionary()));
    sections.put("options", Sections.write(model.options()));
    sections.put("report", Sections.write(model.report()));
    sections.put("warnings", Sections.write(model.report().warnings()));
    FieldWriter out = new FieldWriter().integer(MAGIC).integer(VERSION).integer(sections.size());
    sections.forEach((name, bytes) -> out.text(name).bytes(bytes));
    byte[] body = out.toBytes();
    return out.integer(checksum(body, body.length)).toBytes();
  }

  /** Reads a model; messages start with {@code name}. */
  public static FittedModel fromBytes(byte[] bytes, String name) throws IOException {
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
      Dictionary dictionary = Sections.dictionary(take(sections, "dictionary"));
      Map<String, String> options = Sections.options(take(sections, "options"));
      return new FittedModel(
          dictionary,
          options,
          Sections.report(take(sections, "report"), take(sections, "warnings"), dictionary.size()),
          sections);
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException(damaged, e);
    }
  }

  private static FieldReader take(Map<String, byte[]> sections, String name) {
    byte[] section = sections.remove(name);
    return new FieldReader(ByteBuffer.wrap(section == null ? new byte[0] : section));
  }

  private static void requireHeader(byte[] bytes, String name) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER || header.getInt() != MAGIC) {
      throw new IOException(name + " is not a CNSC model: give a file that CNSC saved.");
    }
    int version = header.getInt();
    if (version > VERSION) {
      throw new IOException(
          name
              + " has format version "
              + version
              + ", and this release reads up to "
              + VERSION
              + ": install a newer CNSC.");
    }
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
