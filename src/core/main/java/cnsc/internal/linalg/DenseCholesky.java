package cnsc.internal.linalg;

import java.util.Arrays;
import java.util.Optional;

/**
 * The factor UᵀU of a large positive definite matrix. Unlike {@link Cholesky} it cannot change, and
 * it works by subtracting rows from rows, which the JIT compiler vectorises.
 */
public final class DenseCholesky {
  /** Rows that are subtracted in one sweep over their target. */
  private static final int AT_ONCE = 4;

  /**
   * Rows that are finished together. The earlier rows pass through the cache once for all of them.
   */
  private static final int PANEL = 48;

  /** Vectors that stay in the cache while the factor passes through it once. */
  private static final int SOLVED_TOGETHER = 16;

  private final double[][] upper;

  private DenseCholesky(int size) {
    upper = new double[size][size];
  }

  /**
   * The factor of a matrix, of which it reads the lower triangle, plus a diagonal. It is empty if
   * that sum is not positive definite.
   */
  public static Optional<DenseCholesky> of(double[][] matrix, double[] diagonal, Workers workers) {
    int n = matrix.length;
    DenseCholesky factor = new DenseCholesky(n);
    for (int j = 0; j < n; j++) {
      for (int i = 0; i <= j; i++) {
        factor.upper[i][j] = matrix[j][i];
      }
      factor.upper[j][j] += diagonal[j];
    }
    for (int i = 0; i < n; i++) {
      double[] row = factor.upper[i];
      factor.subtractEarlier(factor.upper, i, true, workers);
      if (!(row[i] > 0)) {
        return Optional.empty();
      }
      divide(row, Math.sqrt(row[i]));
    }
    return Optional.of(factor);
  }

  /** Overwrites each vector x with (UᵀU)⁻¹·x. */
  public void solve(double[][] vectors, Workers workers) {
    workers.run(
        Ranges.ofAtMost(SOLVED_TOGETHER, vectors.length),
        (double) vectors.length * upper.length * upper.length,
        (from, to, scratch) -> substitute(Arrays.copyOfRange(vectors, from, to)));
  }

  /** Substitutes forwards through Uᵀ, then backwards through U. */
  private void substitute(double[][] vectors) {
    int n = upper.length;
    for (int i = 0; i < n; i++) {
      for (double[] x : vectors) {
        x[i] /= upper[i][i];
        subtractOne(x[i], upper[i], x, i + 1);
      }
    }
    for (int i = n - 1; i >= 0; i--) {
      for (double[] x : vectors) {
        x[i] = (x[i] - Vectors.dot(upper[i], x, i + 1, n)) / upper[i][i];
      }
    }
  }

  /** The diagonal of (UᵀU)⁻¹: the squared lengths of the columns of U⁻ᵀ. */
  public double[] diagonalOfInverse(Workers workers) {
    double[][] rows = new double[upper.length][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new double[Math.min(rows.length, (i / AT_ONCE + 1) * AT_ONCE)];
      rows[i][i] = 1;
    }
    double[] squares = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      double[] row = rows[i];
      subtractEarlier(rows, i, false, workers);
      divide(row, upper[i][i]);
      for (int j = 0; j < row.length; j++) {
        squares[j] += row[j] * row[j];
      }
    }
    return squares;
  }

  /**
   * Subtracts U[k][i] times row k from row i, for each k below i. At the start of a panel, all its
   * rows get that from the earlier panels.
   *
   * @param triangular whether the columns before the diagonal are left out
   */
  private void subtractEarlier(double[][] rows, int i, boolean triangular, Workers workers) {
    int first = i - i % PANEL;
    if (i == first && i > 0) {
      workers.run(
          Ranges.ofAtMost(PANEL / 4, Math.min(PANEL, rows.length - i)),
          (double) PANEL * i * rows.length / 2,
          (from, to, scratch) -> {
            for (int k = 0; k < first; k += AT_ONCE) {
              for (int target = first + from; target < first + to; target++) {
                subtractFour(rows, k, target, triangular ? target : 0);
              }
            }
          });
    }
    int k = first;
    for (; k + AT_ONCE <= i; k += AT_ONCE) {
      subtractFour(rows, k, i, triangular ? i : 0);
    }
    for (; k < i; k++) {
      subtractOne(upper[k][i], rows[k], rows[i], triangular ? i : 0);
    }
  }

  private static void subtractOne(double factor, double[] row, double[] target, int from) {
    for (int j = from; j < row.length; j++) {
      target[j] -= factor * row[j];
    }
  }

  /** Rows may end early where only zeros would follow, but the four are equally long. */
  private void subtractFour(double[][] rows, int k, int i, int from) {
    double a = upper[k][i];
    double b = upper[k + 1][i];
    double c = upper[k + 2][i];
    double d = upper[k + 3][i];
    double[] first = rows[k];
    double[] second = rows[k + 1];
    double[] third = rows[k + 2];
    double[] fourth = rows[k + 3];
    double[] target = rows[i];
    for (int j = from; j < first.length; j++) {
      target[j] -= a * first[j] + b * second[j] + c * third[j] + d * fourth[j];
    }
  }

  private static void divide(double[] row, double divisor) {
    for (int j = 0; j < row.length; j++) {
      row[j] /= divisor;
    }
  }
}
