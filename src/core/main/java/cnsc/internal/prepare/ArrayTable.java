package cnsc.internal.prepare;

import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.List;

/** Dense rows in arrays of equal length. */
public record ArrayTable(double[][] rows, List<String> names) implements Table {
  public ArrayTable {
    for (int i = 1; i < rows.length; i++) {
      if (rows[i].length != rows[0].length) {
        throw Refusal.format(
            "Row %s has %s values and row 1 has %s: give all rows the same length.",
            i + 1, rows[i].length, rows[0].length);
      }
    }
  }

  public ArrayTable(double[][] rows) {
    this(rows, List.of());
  }

  @Override
  public int size() {
    return rows.length;
  }

  @Override
  public int width() {
    return rows.length == 0 ? names.size() : rows[0].length;
  }

  @Override
  public void read(int index, Row row) {
    System.arraycopy(rows[index], 0, row.startDense(width()), 0, width());
  }
}
