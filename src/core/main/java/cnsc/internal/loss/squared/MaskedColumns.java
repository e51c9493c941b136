package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/** The masks of some rows, turned so that each column knows the rows that list it. */
final class MaskedColumns {
  /** Adds a column's GᵀWG, over the rows that observe it, to a matrix. */
  interface ColumnGrams {
    void addTo(int column, double[][] gram);
  }

  /** For each column, the weight of the rows that observe it. */
  final double[] weights;

  private final PreparedRows rows;
  private final int[][] listing;

  MaskedColumns(PreparedRows rows) {
    this.rows = rows;
    float[] rowWeights = rows.block().weights();
    int[] counts = new int[rows.block().width()];
    double others = 0;
    for (int i = 0; i < rowWeights.length; i++) {
      others += rows.mask(i).listsGaps() ? rowWeights[i] : 0;
      for (int c : rows.mask(i).columns()) {
        counts[c]++;
      }
    }
    weights = MathArrays.scale(others, Vectors.ones(counts.length));
    listing = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int i = rowWeights.length - 1; i >= 0; i--) {
      for (int c : rows.mask(i).columns()) {
        listing[c][--counts[c]] = i;
        weights[c] += rows.mask(i).sign() * rowWeights[i];
      }
    }
  }

  /** The columns' Gram matrices for these codes, each of which has about this covariance. */
  ColumnGrams grams(SparseVector[] codes, double[][] covariance, int r) {
    float[] rowWeights = rows.block().weights();
    double[][] shared = new double[r][r];
    for (int i = 0; i < codes.length; i++) {
      if (rows.mask(i).listsGaps()) {
        codes[i].addOuterTo(rowWeights[i], shared);
      }
    }
    return (column, gram) -> {
      for (int j = 0; j < r; j++) {
        Vectors.addScaled(1, shared[j], gram[j]);
        Vectors.addScaled(weights[column], covariance[j], gram[j]);
      }
      for (int i : listing[column]) {
        codes[i].addOuterTo(rows.mask(i).sign() * rowWeights[i], gram);
      }
    };
  }

  /**
   * Turns the statistics of rows with zeros in their gaps into those of the rows filled from G·F,
   * which have this error.
   */
  Statistics filled(SquaredStatistics sums, SparseVector[] codes, Problem problem, double error) {
    float[][] byColumn = Products.transposed(problem.atoms(), problem.workers());
    double squares = 0;
    for (int i = 0; i < codes.length; i++) {
      for (int c : rows.mask(i).gaps(byColumn.length)) {
        float fill = codes[i].dot(byColumn[c]);
        float weighted = rows.block().weights()[i] * fill;
        squares += weighted * fill;
        for (int t = 0; t < codes[i].columns().length; t++) {
          sums.rhs[codes[i].columns()[t]][c] += weighted * codes[i].values()[t];
        }
      }
    }
    return sums.withFills(squares, error);
  }
}
