package cnsc.internal.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.host.HeldRows;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row as bytes. Values take single precision where that loses nothing. */
final class HeldFormat {
  private static final int FIXED_BYTES = 24;
  private static final int SPARSE = 1;
  private static final int SINGLE = 2;

  private HeldFormat() {}

  /** The row, then each text with its length, or −1 if it is missing. */
  static byte[] of(HeldRows.Held row, List<@Nullable String> texts) {
    double[] values = row.values();
    float[] rounded = new float[values.length];
    boolean single = true;
    for (int t = 0; t < values.length; t++) {
      rounded[t] = (float) values[t];
      single &= rounded[t] == values[t];
    }
    int[] columns = row.columns();
    int textBytes =
        texts.stream()
            .mapToInt(text -> Integer.BYTES + (text == null ? 0 : 3 * text.length()))
            .sum();
    ByteBuffer out =
        ByteBuffer.allocate(
                FIXED_BYTES
                    + values.length
                        * ((columns == null ? 0 : Integer.BYTES)
                            + (single ? Float.BYTES : Double.BYTES))
                    + textBytes)
            .order(ByteOrder.nativeOrder());
    out.putLong(row.place())
        .putDouble(row.weight())
        .putInt(values.length)
        .putInt((columns == null ? 0 : SPARSE) | (single ? SINGLE : 0));
    if (columns != null) {
      take(out, Integer.BYTES * columns.length).asIntBuffer().put(columns);
    }
    if (single) {
      take(out, Float.BYTES * values.length).asFloatBuffer().put(rounded);
    } else {
      take(out, Double.BYTES * values.length).asDoubleBuffer().put(values);
    }
    for (String text : texts) {
      byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
      out.putInt(text == null ? -1 : bytes.length).put(bytes);
    }
    byte[] used = new byte[out.position()];
    out.get(0, used);
    return used;
  }

  /** So many bytes from the buffer's position, which moves past them. */
  private static ByteBuffer take(ByteBuffer buffer, int length) {
    ByteBuffer part = buffer.slice().order(buffer.order());
    buffer.position(buffer.position() + length);
    return part;
  }

  static HeldRows.Held get(ByteBuffer in) {
    long place = in.getLong();
    double weight = in.getDouble();
    double[] values = new double[in.getInt()];
    int form = in.getInt();
    int[] columns = (form & SPARSE) == 0 ? null : new int[values.length];
    if (columns != null) {
      take(in, Integer.BYTES * columns.length).asIntBuffer().get(columns);
    }
    if ((form & SINGLE) == 0) {
      take(in, Double.BYTES * values.length).asDoubleBuffer().get(values);
    } else {
      float[] rounded = new float[values.length];
      take(in, Float.BYTES * values.length).asFloatBuffer().get(rounded);
      for (int t = 0; t < values.length; t++) {
        values[t] = rounded[t];
      }
    }
    return new HeldRows.Held(place, weight, columns, values);
  }
}
