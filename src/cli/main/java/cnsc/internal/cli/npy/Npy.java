package cnsc.internal.cli.npy;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.files.Header;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.RowSink;
import cnsc.internal.files.Unpacked;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * NumPy's .npy format: a signature, a version, a Python dictionary as text, and the bare values.
 */
public final class Npy {
  public static final String SIGNATURE = "\223NUMPY";

  /** NumPy itself refuses a longer dictionary. */
  private static final int LONGEST_HEADER = 10_000;

  /** The format wants the values to start at a multiple of 64, and any two lengths fit in this. */
  private static final int WRITTEN_HEADER = 128;

  private static final Map<String, ToDoubleFunction<ByteBuffer>> TYPES =
      Map.ofEntries(
          Map.entry("f8", ByteBuffer::getDouble),
          Map.entry("f4", ByteBuffer::getFloat),
          Map.entry("i8", bytes -> (double) bytes.getLong()),
          Map.entry("i4", ByteBuffer::getInt),
          Map.entry("i2", ByteBuffer::getShort),
          Map.entry("i1", ByteBuffer::get),
          Map.entry("b1", ByteBuffer::get),
          Map.entry("u8", bytes -> Double.parseDouble(Long.toUnsignedString(bytes.getLong()))),
          Map.entry("u4", bytes -> (double) Integer.toUnsignedLong(bytes.getInt())),
          Map.entry("u2", bytes -> Short.toUnsignedInt(bytes.getShort())),
          Map.entry("u1", bytes -> Byte.toUnsignedInt(bytes.get())));

  private Npy() {}

  /** All that stands before the rows of a matrix of little-endian doubles. */
  public static byte[] header(long rows, int columns) {
    String dictionary =
        "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
    ByteBuffer bytes = ByteBuffer.allocate(WRITTEN_HEADER).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put((SIGNATURE + "\1\0").getBytes(StandardCharsets.ISO_8859_1));
    int length = bytes.remaining() - Short.BYTES;
    String padded = dictionary + " ".repeat(length - dictionary.length() - 1) + "\n";
    return bytes.putShort((short) length).put(padded.getBytes(StandardCharsets.ISO_8859_1)).array();
  }

  public static void read(Path file, boolean turned, Entries entries, RowSink sink)
      throws IOException {
    try (DataInputStream in = new DataInputStream(Unpacked.open(Files.newInputStream(file)))) {
      String dictionary = dictionary(in);
      String type = find(dictionary, "'descr': *('[^']*'|\\[)").replace("'", "");
      ToDoubleFunction<ByteBuffer> decoder = TYPES.get(type.replaceFirst("^[<>|]", ""));
      if (decoder == null) {
        throw Refusal.format(
            "it holds %s, where real numbers are expected: save it after astype(float).",
            type.equals("[") ? "records" : "the type " + type);
      }
      String shape = find(dictionary, "'shape': *(\\([^)]*\\))");
      Matcher lengths = Pattern.compile("\\((\\d{1,10})L?, *(\\d{1,10})L?,? *\\)").matcher(shape);
      if (!lengths.matches()) {
        throw Refusal.format(
            "it has the shape %s, where rows and columns are expected: save it after"
                + " reshape(len(a), -1).",
            shape);
      }
      long rows = Long.parseLong(lengths.group(turned ? 2 : 1));
      long columns = Long.parseLong(lengths.group(turned ? 1 : 2));
      boolean byColumn =
          find(dictionary, "'fortran_order': *(True|False)").equals("True") != turned;
      int size = Integer.parseInt(type.substring(type.length() - 1));
      ByteOrder order = type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      StoredMatrix.Lines lines =
          receiver -> {
            int length = (int) (byColumn ? rows : columns);
            Row line = new Row();
            for (int i = 0; i < (byColumn ? columns : rows); i++) {
              ByteBuffer bytes = next(in, Math.multiplyExact(length, size)).order(order);
              double[] values = line.startDense(length);
              for (int t = 0; t < length; t++) {
                values[t] = Numbers.withPlainZero(decoder.applyAsDouble(bytes));
              }
              receiver.accept(i, line);
            }
            // A packed file's checksum is verified at its end.
            in.transferTo(OutputStream.nullOutputStream());
          };
      StoredMatrix matrix =
          StoredMatrix.of(rows, columns, byColumn ? entries.rowsOf(lines, (int) rows) : lines);
      matrix.into(
          new Header(matrix.columns(), List.of(), new TreeMap<>()), row -> column -> null, sink);
    }
  }

  /** Takes no more room than the file fills, whatever length its header claims. */
  private static ByteBuffer next(InputStream in, int length) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes);
  }

  /** Version 1 gives the dictionary's length in two bytes, and later versions in four. */
  private static String dictionary(DataInputStream in) throws IOException {
    in.skipNBytes(SIGNATURE.length());
    int version = in.readUnsignedByte();
    in.skipNBytes(1);
    int length =
        version == 1 ? Short.reverseBytes(in.readShort()) : Integer.reverseBytes(in.readInt());
    if (length < 0 || length > LONGEST_HEADER) {
      throw new IllegalArgumentException(
          "its header is over 10,000 bytes, where that of a plain matrix is expected: save it"
              + " again.");
    }
    return new String(in.readNBytes(length), StandardCharsets.ISO_8859_1)
        .replaceAll("[^ -~]", " ")
        .replace('"', '\'');
  }

  private static String find(String dictionary, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(dictionary);
    if (!found.find()) {
      throw new IllegalArgumentException(
          "its header lacks one of descr, fortran_order and shape: copy it again.");
    }
    return found.group(1);
  }
}
