package cnsc.internal.task.classify;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.spi.Row;
import java.util.Arrays;
import org.apache.commons.math3.util.FastMath;

/** A distance, and the kernel that makes it a similarity: exp(−γ·distance) unless stated. */
public enum Metric {
  /** The squared Euclidean distance. Its kernel is smooth, and nearly linear at a small γ. */
  SQUARED_EUCLIDEAN,

  /**
   * The squared Euclidean distance as classifiers of release 3 learned it: only from products, so
   * that the distances of nearly equal rows are mostly rounding error.
   */
  GAUSSIAN,

  /**
   * The sum of the absolute differences, whose kernel bends along the attributes as a tree's splits
   * do.
   */
  MANHATTAN,
  /**
   * The squared Euclidean distance under Matérn's kernel (1 + r)·exp(−r), with r² = γ·distance. It
   * is rougher than the Gaussian, and so follows thresholds better.
   */
  MATERN;

  /** A tile's distances stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  /**
   * |x|² + |y|² − 2x·y in single precision is off by about 1e-7 of |x|² + |y|². A result below this
   * share of that sum would keep fewer than five digits, and is summed from the differences
   * instead.
   */
  private static final double CANCELLED = 1e-2;

  /**
   * Points held by row and by column, with their squared lengths and the sums of their absolute
   * values.
   */
  record Points(
      float[][] byRow, float[][] byColumn, double[] squaredLengths, float[] absoluteSums) {
    static Points of(float[][] points, Workers workers) {
      return new Points(
          points,
          Products.transposed(points, workers),
          Arrays.stream(points).mapToDouble(point -> Vectors.dot(point, point)).toArray(),
          Vectors.toFloats(
              Arrays.stream(points)
                  .mapToDouble(point -> Vectors.absoluteSum(point, null))
                  .toArray()));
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
            if (this == MANHATTAN && rows.layout() == Layout.SPARSE) {
              Row row = new Row();
              rows.copyRow(i, row);
              sumSparseDifferences(row, points, distances[i]);
            } else if (this == MANHATTAN) {
              addDifferences(rows.row(i), points.byColumn, distances[i]);
            } else {
              fromProducts(rows.squaredLength(i), points.squaredLengths, distances[i]);
            }
            if (this == SQUARED_EUCLIDEAN) {
              refine(rows, i, points, distances[i]);
            }
          }
        });
    return distances;
  }

  /** Turns distances into similarities. */
  double[] similarities(float[] distances, double gamma) {
    if (this == MATERN) {
      return Vectors.toDoubles(matern(distances, (float) gamma));
    }
    double[] similarities = new double[distances.length];
    for (int j = 0; j < distances.length; j++) {
      similarities[j] = FastMath.exp(-gamma * distances[j]);
    }
    return similarities;
  }

  private static float[] matern(float[] distances, float gamma) {
    float[] values = new float[distances.length];
    for (int j = 0; j < values.length; j++) {
      values[j] = (float) Math.sqrt(gamma * distances[j]);
    }
    for (int j = 0; j < values.length; j++) {
      values[j] = (1 + values[j]) * decay(values[j]);
    }
    return values;
  }

  /**
   * exp(−r) to about 10⁻⁶, as the eighth power of a Taylor polynomial's inverse. Unlike the
   * library's function, it lets the JIT compiler vectorise a loop.
   */
  static float decay(float r) {
    float t = r / 8;
    float p = 1 + t * (1 + t * (1f / 2 + t * (1f / 6 + t * (1f / 24 + t * (1f / 120 + t / 720)))));
    float square = p * p;
    float fourth = square * square;
    return 1 / (fourth * fourth);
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

  /** |x − y| is |y| wherever x is 0, so only the nonzeros of x change the sum of |y|. */
  private static void sumSparseDifferences(Row row, Points points, float[] sums) {
    System.arraycopy(points.absoluteSums, 0, sums, 0, sums.length);
    for (int t = 0; t < row.count(); t++) {
      float value = (float) row.value(t);
      float[] column = points.byColumn[row.column(t)];
      for (int j = 0; j < sums.length; j++) {
        sums[j] += Math.abs(value - column[j]) - Math.abs(column[j]);
      }
    }
  }

  /** Replaces the distances of one row that have lost too many digits to cancellation. */
  private static void refine(Block rows, int index, Points points, float[] distances) {
    float[] row = null;
    for (int j = 0; j < distances.length; j++) {
      if (distances[j] < CANCELLED * (rows.squaredLength(index) + points.squaredLengths[j])) {
        row = row == null ? rows.row(index) : row;
        distances[j] = (float) Vectors.squaredDistance(row, points.byRow[j]);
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
