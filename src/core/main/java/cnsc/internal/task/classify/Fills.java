package cnsc.internal.task.classify;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.KthSelector;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Fills a row's gaps with the mean values of the points that are nearest to it on its observed
 * columns. This costs less than the row's similarities do.
 */
final class Fills {
  /** More donors change a fill little, and their cost would pass that of a prediction. */
  private static final int MOST_DONORS = 600;

  /**
   * A donor at the share s of the farthest chosen one's distance weighs (1 + s²)^(−ν/2), a
   * Student's t over the ν observed columns. Columns are correlated, so ν counts at most this many.
   */
  private static final int MOST_DIMENSIONS = 20;

  private final int[] chosen;
  private final float[][] donors;
  private final double[] shares;
  private final boolean directions;
  private float @Nullable [][] byColumn;
  private final float[] squaredLengths;

  /**
   * Takes embedded points, class by class.
   *
   * @param shares for each, the share of the training rows that it stands for
   * @param directions whether rows are compared at unit length, so that only proportions count
   */
  Fills(float[][] points, double[] shares, boolean directions) {
    int count = Math.min(MOST_DONORS, points.length);
    chosen = IntStream.range(0, count).map(t -> t * points.length / count).toArray();
    donors = Arrays.stream(chosen).mapToObj(j -> points[j]).toArray(float[][]::new);
    this.shares = Vectors.picked(shares, chosen);
    this.directions = directions;
    squaredLengths =
        Vectors.toFloats(Arrays.stream(donors).mapToDouble(d -> Vectors.dot(d, d)).toArray());
  }

  /** Which of the given points a donor is. */
  int point(int donor) {
    return chosen[donor];
  }

  /** Completes an embedded row, given which entries are gaps, and returns the donors' weights. */
  double[] complete(Row row, int[] gaps) {
    double[] values = row.values();
    Arrays.stream(gaps).forEach(t -> values[t] = 0);
    float[][] columns = byColumn();
    SparseVector observed = row.rounded();
    float[] products = new float[donors.length];
    Kernel.gather(
        observed.values(),
        observed.columns(),
        0,
        observed.values().length,
        columns,
        products,
        0,
        products.length);
    float[] squares = squaredLengths.clone();
    for (int t : gaps) {
      Vectors.addSquares(-1, columns[row.column(t)], squares);
    }
    double own = row.squaredLength();
    // A direction's donor is brought to the length of the observed values.
    double[] factors = Vectors.ones(donors.length);
    double[] distances = new double[donors.length];
    for (int j = 0; j < donors.length; j++) {
      factors[j] = directions && own > 0 ? Math.sqrt(own / Math.max(1e-6, squares[j])) : 1;
      distances[j] = Math.max(0, own + factors[j] * (factors[j] * squares[j] - 2 * products[j]));
    }
    double[] weights = weights(distances, columns.length - gaps.length);
    for (int j = 0; j < donors.length; j++) {
      for (int g = 0; g < gaps.length && weights[j] > 0; g++) {
        values[gaps[g]] += weights[j] * factors[j] * donors[j][row.column(gaps[g])];
      }
    }
    return weights;
  }

  /**
   * The weights of the nearest √m of the m donors, and 0 for the others. Ties are kept whole: the
   * donors stand class by class, so cutting a tie would favour one class.
   */
  private double[] weights(double[] squaredDistances, int observed) {
    int rank = (int) Math.sqrt(donors.length - 1);
    double farthest = new KthSelector().select(squaredDistances.clone(), null, rank) + 1e-6;
    double power = Math.min(MOST_DIMENSIONS, observed) / 2.0;
    double[] weights = new double[donors.length];
    for (int j = 0; j < weights.length; j++) {
      if (squaredDistances[j] <= farthest) {
        weights[j] =
            (shares[j] + Double.MIN_NORMAL) / Math.pow(1 + squaredDistances[j] / farthest, power);
      }
    }
    MathArrays.scaleInPlace(1 / Vectors.sum(weights), weights);
    return weights;
  }

  /** Made on first use, as most tables have no gaps and the donors may be wide. */
  private synchronized float[][] byColumn() {
    if (byColumn == null) {
      byColumn = new float[donors[0].length][donors.length];
      Vectors.transpose(donors, 0, byColumn.length, byColumn, 0);
    }
    return byColumn;
  }
}
