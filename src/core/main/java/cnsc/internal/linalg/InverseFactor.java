package cnsc.internal.linalg;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The inverse of a large positive definite matrix A, as A⁻¹ = S·Sᵀ with S lower triangular. The
 * factorisation runs from the last row up, so that every step combines whole rows, which HotSpot
 * vectorises.
 */
public record InverseFactor(double[][] rows) {
  /**
   * Rows are combined in groups of about equal length, so that no group reads many of the zeros.
   */
  private static final int GROUP = 64;

  /** Reads the lower triangle of A + diag(ridge). It is empty if rounding makes that indefinite. */
  public static Optional<InverseFactor> of(double[][] matrix, double[] ridge) {
    int n = matrix.length;
    double[][] factor = new double[n][];
    int[] later = IntStream.range(0, n).map(t -> n - 1 - t).toArray();
    double[] column = new double[n];
    for (int p = n - 1; p >= 0; p--) {
      Workers.stopIfInterrupted();
      double[] row = Arrays.copyOf(matrix[p], p + 1);
      row[p] += ridge[p];
      for (int t = 0; t < n - 1 - p; t++) {
        column[t] = factor[later[t]][p];
      }
      Vectors.subtractRows(factor, later, n - 1 - p, column, row, p + 1);
      if (!(row[p] > 0)) {
        return Optional.empty();
      }
      MathArrays.scaleInPlace(1 / Math.sqrt(row[p]), row);
      factor[p] = row;
    }
    InverseFactor inverse = new InverseFactor(new double[n][]);
    for (int p = 0; p < n; p++) {
      Workers.stopIfInterrupted();
      double[] row = new double[(p / GROUP + 1) * GROUP];
      row[p] = 1;
      inverse.subtract(factor[p], p, row);
      MathArrays.scaleInPlace(1 / factor[p][p], row);
      inverse.rows[p] = row;
      factor[p] = column;
    }
    return Optional.of(inverse);
  }

  /** Subtracts from a sum the first rows of S, each times its factor. */
  private void subtract(double[] factors, int count, double[] sum) {
    for (int from = 0; from < count; from += GROUP) {
      int to = Math.min(count, from + GROUP);
      Vectors.subtractRows(
          rows,
          MathArrays.sequence(to - from, from, 1),
          to - from,
          Arrays.copyOfRange(factors, from, to),
          sum,
          from + GROUP);
    }
  }

  /** Entry p of the diagonal of A⁻¹. */
  public double diagonal(int p) {
    return Vectors.dot(rows[p], rows[p]);
  }

  /** xᵀA⁻¹x. */
  public double quadratic(double[] x) {
    double[] half = half(x);
    return Vectors.dot(half, half);
  }

  /** A⁻¹x. */
  public double[] solve(double[] x) {
    double[] half = half(x);
    return Arrays.stream(rows).mapToDouble(row -> -Vectors.dot(row, half)).toArray();
  }

  /** −Sᵀx. */
  private double[] half(double[] x) {
    double[] sum = new double[rows[rows.length - 1].length];
    subtract(x, rows.length, sum);
    return sum;
  }
}
