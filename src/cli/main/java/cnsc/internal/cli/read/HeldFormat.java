package cnsc.internal.cli.read;

import cnsc.internal.host.HeldRows;
import java.nio.ByteBuffer;

/** A row as bytes. Values take single precision where that loses nothing. */
final class HeldFormat {
  private static final int SPARSE = 1;
  private static final int SINGLE = 2;

  private HeldFormat() {}

  static void put(HeldRows.Held row, ByteBuffer out) {
    boolean single = true;
    for (double value : row.values()) {
      single &= (float) value == value;
    }
    int[] columns = row.columns();
    out.putLong(row.place())
        .putDouble(row.weight())
        .putInt(row.values().length)
        .putInt((columns == null ? 0 : SPARSE) | (single ? SINGLE : 0));
    for (int t = 0; columns != null && t < columns.length; t++) {
      out.putInt(columns[t]);
    }
    for (double value : row.values()) {
      if (single) {
        out.putFloat((float) value);
      } else {
        out.putDouble(value);
      }
    }
  }

  static HeldRows.Held get(ByteBuffer in) {
    long place = in.getLong();
    double weight = in.getDouble();
    double[] values = new double[in.getInt()];
    int form = in.getInt();
    int[] columns = (form & SPARSE) == 0 ? null : new int[values.length];
    for (int t = 0; columns != null && t < columns.length; t++) {
      columns[t] = in.getInt();
    }
    for (int t = 0; t < values.length; t++) {
      values[t] = (form & SINGLE) == 0 ? in.getDouble() : in.getFloat();
    }
    return new HeldRows.Held(place, weight, columns, values);
  }
}
