package cnsc;

import cnsc.internal.data.ArrayTable;
import cnsc.internal.data.SparseTable;
import cnsc.internal.data.Table;
import cnsc.internal.data.WeightedTable;

/**
 * The data to learn from. NaN stands for a missing value. Arrays are not copied and must not change
 * during a fit; they are never written to.
 */
public final class Rows {
  private final Table table;

  private Rows(Table table) {
    this.table = table;
  }

  /** Dense rows of equal length. */
  public static Rows of(double[][] matrix) {
    return new Rows(new ArrayTable(matrix));
  }

  /** Sparse rows: row i has {@code values[i]} in {@code columns[i]}, which ascend from 0. */
  public static Rows sparse(int width, int[][] columns, double[][] values) {
    return new Rows(new SparseTable(width, columns, values));
  }

  /** The same rows with a weight each. A weight of 2 counts as two copies of the row. */
  public static Rows weighted(Rows rows, double[] weights) {
    return new Rows(new WeightedTable(rows.table, weights));
  }

  Table table() {
    return table;
  }
}
