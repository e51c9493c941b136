package cnsc.internal.prepare;

import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Table;

/** Sparse rows in arrays: row i has {@code values[i]} in {@code columns[i]}. */
public record SparseTable(int width, int[][] columns, double[][] values) implements Table {
  public SparseTable {
    if (columns.length != values.length) {
      throw Refusal.format(
          "There are %s rows of columns and %s of values: give as many of each.",
          columns.length, values.length);
    }
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].length != values[i].length || !ascend(columns[i], width)) {
        throw Refusal.format(
            "Row %s is malformed: give one value for each column, and columns that ascend from 0 to"
                + " at most %s.",
            i + 1, width - 1);
      }
    }
  }

  private static boolean ascend(int[] columns, int width) {
    int previous = -1;
    for (int column : columns) {
      if (column <= previous) {
        return false;
      }
      previous = column;
    }
    return previous < width;
  }

  @Override
  public int size() {
    return columns.length;
  }

  @Override
  public void read(int index, Row row) {
    row.setSparse(columns[index], values[index]);
    for (int t = 0; t < row.count(); t++) {
      row.values()[t] = row.value(t) == 0 ? Row.LISTED_ZERO : row.value(t);
    }
  }
}
