package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Sums wₜ·fₜᵀfₜ over some columns fₜ of the atoms. That is the Gram matrix of a row with gaps, and
 * the Hessian of a row of counts. For one thread.
 */
public final class WeightedGram {
  private final double[][] byColumn;
  private final double[][] triangles;
  private final double[] packed;
  private double[][] tile = {};
  private double[] weighted = {};

  public WeightedGram(AtomViews views) {
    byColumn = views.wideByColumn();
    triangles = views.triangles();
    packed = new double[triangles.length == 0 ? 0 : triangles[0].length];
  }

  /** Sets the lower triangle of the sum over the first columns of a list, on some of the atoms. */
  public void sum(int[] columns, double[] weights, int count, int[] members, double[][] lower) {
    // Whole triangles add up as vector code, four times as fast an entry as single dot products.
    if (triangles.length > 0 && 2 * members.length >= byColumn[0].length) {
      fromTriangles(columns, weights, count, members, lower);
    } else {
      fromProducts(columns, weights, count, members, lower);
    }
  }

  private void fromTriangles(
      int[] columns, double[] weights, int count, int[] members, double[][] lower) {
    Arrays.fill(packed, 0);
    Vectors.subtractRows(triangles, columns, count, weights, packed, packed.length);
    for (int p = 0; p < members.length; p++) {
      for (int q = 0; q <= p; q++) {
        int later = Math.max(members[p], members[q]);
        lower[p][q] = -packed[later * (later + 1) / 2 + Math.min(members[p], members[q])];
      }
    }
  }

  private void fromProducts(
      int[] columns, double[] weights, int count, int[] members, double[][] lower) {
    if (tile.length < members.length || weighted.length < count) {
      weighted = new double[Math.max(weighted.length, 2 * count)];
      tile = new double[Math.max(tile.length, members.length)][weighted.length];
    }
    for (int t = 0; t < count; t++) {
      double[] entries = byColumn[columns[t]];
      for (int p = 0; p < members.length; p++) {
        tile[p][t] = entries[members[p]];
      }
    }
    for (int p = 0; p < members.length; p++) {
      double[] entries = tile[p];
      for (int t = 0; t < count; t++) {
        weighted[t] = weights[t] * entries[t];
      }
      Arrays.fill(lower[p], 0, p + 1, 0);
      Vectors.addDots(weighted, tile, p + 1, count, lower[p]);
    }
  }
}
