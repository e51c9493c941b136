package cnsc.internal.cli.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.spi.Row;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row in the cache: its place, weight, number of values and their sizes, then any columns, and
 * the values. These take the fewest bytes that lose nothing, as every pass reads them again.
 */
final class RowBytes {
  private static final int WEIGHT_AT = 8;
  private static final int COUNT_AT = 16;
  private static final int COLUMN_SIZE_AT = 20;
  private static final int VALUE_SIZE_AT = 21;
  private static final int ENTRIES_AT = 22;

  private RowBytes() {}

  /** A compact row, then each text with its length, or −1 if it is missing. */
  static ByteBuffer of(long place, double weight, Row row, List<@Nullable String> texts) {
    int count = row.count();
    boolean narrow = count == 0 || row.column(count - 1) <= Character.MAX_VALUE;
    int columnSize = row.isDense() ? 0 : narrow ? Character.BYTES : Integer.BYTES;
    int valueSize = valueSize(row.values(), count);
    int valuesAt = ENTRIES_AT + count * columnSize;
    int textsAt = valuesAt + count * valueSize;
    int textBytes = 0;
    for (String text : texts) {
      textBytes += Integer.BYTES + (text == null ? 0 : 3 * text.length());
    }
    ByteBuffer out = ByteBuffer.allocate(textsAt + textBytes).order(ByteOrder.nativeOrder());
    out.putLong(place).putDouble(weight).putInt(count).put((byte) columnSize).put((byte) valueSize);
    if (columnSize == Character.BYTES) {
      int[] columns = row.columns();
      for (int t = 0; t < count; t++) {
        out.putChar(ENTRIES_AT + Character.BYTES * t, (char) columns[t]);
      }
    } else if (columnSize > 0) {
      out.asIntBuffer().put(row.columns(), 0, count);
    }
    putValues(row.values(), count, valueSize, out, valuesAt);
    out.position(textsAt);
    for (String text : texts) {
      byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
      out.putInt(text == null ? -1 : bytes.length).put(bytes);
    }
    return out.flip();
  }

  /** Reads so many texts of the row at the buffer's position, which moves to the next row. */
  static List<@Nullable String> texts(ByteBuffer in, int count) {
    in.position(in.position() + length(in, in.position()));
    List<@Nullable String> texts = new ArrayList<>();
    while (texts.size() < count) {
      int length = in.getInt();
      byte[] text = new byte[Math.max(0, length)];
      in.get(text);
      texts.add(length < 0 ? null : new String(text, UTF_8));
    }
    return texts;
  }

  /** Moves the buffer's position past a row with so many texts. */
  static void skip(ByteBuffer in, int texts) {
    in.position(in.position() + length(in, in.position()));
    for (int t = 0; t < texts; t++) {
      int length = in.getInt();
      in.position(in.position() + Math.max(0, length));
    }
  }

  static long place(ByteBuffer in, int at) {
    return in.getLong(at);
  }

  static double weight(ByteBuffer in, int at) {
    return in.getDouble(at + WEIGHT_AT);
  }

  static int count(ByteBuffer in, int at) {
    return in.getInt(at + COUNT_AT);
  }

  /** Returns the length in bytes of the row stored at an offset, not counting its texts. */
  static int length(ByteBuffer in, int at) {
    return ENTRIES_AT + count(in, at) * (in.get(at + COLUMN_SIZE_AT) + in.get(at + VALUE_SIZE_AT));
  }

  /**
   * Reads the row stored at an offset. The buffer's position stays, so several threads may read at
   * once.
   */
  static void read(ByteBuffer in, int at, Row row) {
    int count = count(in, at);
    int columnSize = in.get(at + COLUMN_SIZE_AT);
    if (columnSize == 0) {
      row.startDense(count);
    } else if (columnSize == Character.BYTES) {
      row.startSparse(count);
      int[] columns = row.columns();
      for (int t = 0; t < count; t++) {
        columns[t] = in.getChar(at + ENTRIES_AT + Character.BYTES * t);
      }
    } else {
      row.startSparse(count);
      ByteBuffer columns = in.slice(at + ENTRIES_AT, count * columnSize).order(in.order());
      columns.asIntBuffer().get(row.columns(), 0, count);
    }
    int valuesAt = at + ENTRIES_AT + count * columnSize;
    getValues(in, valuesAt, in.get(at + VALUE_SIZE_AT), row.values(), count);
  }

  /** Pixels and most counts fit in one byte. A listed zero does not, as it has a sign. */
  private static int valueSize(double[] values, int count) {
    int t = 0;
    while (t < count
        && Double.doubleToRawLongBits((int) values[t] & 0xFF)
            == Double.doubleToRawLongBits(values[t])) {
      t++;
    }
    if (t == count) {
      return Byte.BYTES;
    }
    while (t < count && (float) values[t] == values[t]) {
      t++;
    }
    return t == count ? Float.BYTES : Double.BYTES;
  }

  private static void putValues(double[] values, int count, int size, ByteBuffer out, int at) {
    if (size == Byte.BYTES) {
      byte[] bytes = out.array();
      int first = out.arrayOffset() + at;
      for (int t = 0; t < count; t++) {
        bytes[first + t] = (byte) values[t];
      }
    } else if (size == Float.BYTES) {
      for (int t = 0; t < count; t++) {
        out.putFloat(at + Float.BYTES * t, (float) values[t]);
      }
    } else {
      out.position(at).asDoubleBuffer().put(values, 0, count);
    }
  }

  private static void getValues(ByteBuffer in, int at, int size, double[] values, int count) {
    if (size == Byte.BYTES) {
      byte[] bytes = in.array();
      int first = in.arrayOffset() + at;
      for (int t = 0; t < count; t++) {
        values[t] = Byte.toUnsignedInt(bytes[first + t]);
      }
    } else if (size == Float.BYTES) {
      for (int t = 0; t < count; t++) {
        values[t] = in.getFloat(at + Float.BYTES * t);
      }
    } else {
      in.slice(at, count * size).order(in.order()).asDoubleBuffer().get(values, 0, count);
    }
  }
}
