package cnsc.internal.task.classify;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import org.apache.commons.math3.util.FastMath;

/** A distance whose exponential, exp(−γ·distance), is a kernel. */
public enum Metric {
  /** The squared Euclidean distance. Its kernel is smooth, and nearly linear at a small γ. */
  GAUSSIAN,

  /**
   * The sum of the absolute differences, whose kernel bends along the attributes as a tree's splits
   * do.
   */
  MANHATTAN;

  /** A tile's distances stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  /** Points held by column, with their squared lengths. */
  record Points(float[][] byColumn, double[] squaredLengths) {
    static Points of(float[][] points, Workers workers) {
      return new Points(
          new Transposed(points, 0, workers).all(),
          Arrays.stream(points).mapToDouble(point -> Vectors.dot(point, point)).toArray());
    }
  }

  /** Each row's distance from each point. */
  float[][] distances(Block rows, Points points, Workers workers) {
    float[][] distances = new float[rows.size()][points.squaredLengths.length];
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, rows.size()),
        (double) rows.stored() * points.squaredLengths.length,
        (from, to, scratch) -> {
          if (this != MANHATTAN) {
            rows.correlateRows(
                from, to, points.byColumn, Arrays.copyOfRange(distances, from, to), scratch);
          }
          for (int i = from; i < to; i++) {
            if (this == MANHATTAN) {
              addDifferences(rows.row(i), points.byColumn, distances[i]);
            } else {
              fromProducts(rows.squaredLength(i), points.squaredLengths, distances[i]);
            }
          }
        });
    return distances;
  }

  /** The derivative of a distance by one coordinate, up to a constant factor. */
  double slope(double difference) {
    return this == GAUSSIAN ? difference : Math.signum(difference);
  }

  /** Turns distances into similarities. */
  static double[] similarities(float[] distances, double gamma) {
    double[] similarities = new double[distances.length];
    for (int j = 0; j < distances.length; j++) {
      similarities[j] = FastMath.exp(-gamma * distances[j]);
    }
    return similarities;
  }

  private static void addDifferences(float[] row, float[][] byColumn, float[] sums) {
    for (int c = 0; c < row.length; c++) {
      float value = row[c];
      float[] column = byColumn[c];
      for (int j = 0; j < sums.length; j++) {
        sums[j] += Math.abs(value - column[j]);
      }
    }
  }

  /** A square below a millionth of the squared lengths is their rounding error. */
  private static void fromProducts(double squaredLength, double[] others, float[] products) {
    for (int j = 0; j < products.length; j++) {
      double square = squaredLength + others[j] - 2.0 * products[j];
      square = square > 1e-6 * (squaredLength + others[j]) ? square : 0;
      products[j] = (float) square;
    }
  }
}
