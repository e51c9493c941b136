package cnsc.internal.linalg;

import java.util.Arrays;

/**
 * The one-to-one matching of least cost, by shortest augmenting paths (Kuhn, 1955; Jonker and
 * Volgenant, 1987).
 */
public final class Pairing {
  private final double[][] costs;
  private final double[] rowPrices;

  /** This and {@link #rowOfColumn} end in an extra column, which holds the row being added. */
  private final double[] columnPrices;

  private final int[] rowOfColumn;

  private Pairing(double[][] costs) {
    this.costs = costs;
    rowPrices = new double[costs.length];
    columnPrices = new double[costs[0].length + 1];
    rowOfColumn = new int[columnPrices.length];
    Arrays.fill(rowOfColumn, -1);
  }

  /** Each column's row, or −1. There must be no more rows than columns. */
  public static int[] of(double[][] costs) {
    Pairing pairing = new Pairing(costs);
    for (int row = 0; row < costs.length; row++) {
      pairing.add(row);
    }
    return Arrays.copyOf(pairing.rowOfColumn, costs[0].length);
  }

  private void add(int row) {
    int root = costs[0].length;
    double[] slack = new double[root];
    Arrays.fill(slack, Double.POSITIVE_INFINITY);
    int[] previous = new int[root];
    boolean[] reached = new boolean[root + 1];
    rowOfColumn[root] = row;
    int column = root;
    while (rowOfColumn[column] >= 0) {
      reached[column] = true;
      int from = rowOfColumn[column];
      int next = -1;
      for (int c = 0; c < root; c++) {
        double reduced = costs[from][c] - rowPrices[from] - columnPrices[c];
        if (!reached[c] && reduced < slack[c]) {
          slack[c] = reduced;
          previous[c] = column;
        }
        next = !reached[c] && (next < 0 || slack[c] < slack[next]) ? c : next;
      }
      double step = slack[next];
      for (int c = 0; c <= root; c++) {
        if (reached[c]) {
          rowPrices[rowOfColumn[c]] += step;
          columnPrices[c] -= step;
        } else {
          slack[c] -= step;
        }
      }
      column = next;
    }
    for (; column != root; column = previous[column]) {
      rowOfColumn[column] = rowOfColumn[previous[column]];
    }
  }
}
