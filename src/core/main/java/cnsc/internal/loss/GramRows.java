package cnsc.internal.loss;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A Gram matrix whose rows are made when they are first read. One row of data uses few atoms, so
 * its cost is then linear in the size of the dictionary. Only a complete one suits several threads.
 */
public final class GramRows {
  private final double[] diagonal;
  private final double[][] rows;
  private final IntFunction<double[]> maker;

  private GramRows(double[] diagonal, IntFunction<double[]> maker) {
    this.diagonal = diagonal;
    this.maker = maker;
    rows = new double[diagonal.length][];
  }

  /** A complete one, from its lower triangle. */
  public static GramRows of(double[][] lower) {
    double[] diagonal = new double[lower.length];
    Arrays.setAll(diagonal, j -> lower[j][j]);
    GramRows gram = new GramRows(diagonal, j -> lower[j]);
    System.arraycopy(Products.mirrored(lower), 0, gram.rows, 0, lower.length);
    return gram;
  }

  /** Σ wₜ·fₜᵀfₜ over some columns fₜ of the atoms. */
  public static GramRows weighted(double[][] byColumn, int[] columns, double[] weights) {
    double[] diagonal = new double[byColumn[0].length];
    for (int t = 0; t < columns.length; t++) {
      double[] entries = byColumn[columns[t]];
      for (int j = 0; j < diagonal.length; j++) {
        diagonal[j] += weights[t] * entries[j] * entries[j];
      }
    }
    return new GramRows(
        diagonal,
        j -> {
          double[] negated = new double[columns.length];
          Arrays.setAll(negated, t -> -weights[t] * byColumn[columns[t]][j]);
          double[] row = new double[diagonal.length];
          Vectors.subtractRows(byColumn, columns, columns.length, negated, row, row.length);
          return row;
        });
  }

  double[] diagonal() {
    return diagonal;
  }

  double[] row(int atom) {
    if (rows[atom] == null) {
      rows[atom] = maker.apply(atom);
    }
    return rows[atom];
  }
}
