package cnsc.internal.linalg;

import java.util.Optional;

/**
 * The factor UᵀU of a large positive definite matrix. Unlike {@link Cholesky} it cannot change, and
 * it works by subtracting rows from rows, which the JIT compiler vectorises.
 */
public final class DenseCholesky {
  /** Rows that are subtracted in one sweep over their target. */
  private static final int AT_ONCE = 4;

  private final double[][] upper;

  private DenseCholesky(int size) {
    upper = new double[size][size];
  }

  /**
   * The factor of a matrix, of which it reads the lower triangle, plus a diagonal. It is empty if
   * that sum is not positive definite.
   */
  public static Optional<DenseCholesky> of(double[][] matrix, double[] diagonal) {
    int n = matrix.length;
    DenseCholesky factor = new DenseCholesky(n);
    for (int i = 0; i < n; i++) {
      double[] row = factor.upper[i];
      for (int j = i; j < n; j++) {
        row[j] = matrix[j][i];
      }
      row[i] += diagonal[i];
      factor.subtractEarlier(factor.upper, i, i);
      if (!(row[i] > 0)) {
        return Optional.empty();
      }
      divide(row, Math.sqrt(row[i]));
    }
    return Optional.of(factor);
  }

  /** Overwrites x with (UᵀU)⁻¹·x. */
  public void solve(double[] x) {
    for (int i = 0; i < x.length; i++) {
      double[] row = upper[i];
      double value = x[i] / row[i];
      x[i] = value;
      for (int j = i + 1; j < x.length; j++) {
        x[j] -= value * row[j];
      }
    }
    for (int i = x.length - 1; i >= 0; i--) {
      x[i] = (x[i] - Vectors.dot(upper[i], x, i + 1, x.length)) / upper[i][i];
    }
  }

  /** The diagonal of (UᵀU)⁻¹. */
  public double[] diagonalOfInverse() {
    double[][] identity = new double[upper.length][];
    for (int i = 0; i < identity.length; i++) {
      identity[i] = new double[Math.min(identity.length, (i / AT_ONCE + 1) * AT_ONCE)];
      identity[i][i] = 1;
    }
    return whitenedSquares(identity);
  }

  /** xᵀ·(UᵀU)⁻¹·x for each of these vectors. */
  public double[] quadraticForms(double[][] vectors) {
    double[][] columns = new double[upper.length][vectors.length];
    for (int t = 0; t < vectors.length; t++) {
      for (int i = 0; i < upper.length; i++) {
        columns[i][t] = vectors[t][i];
      }
    }
    return whitenedSquares(columns);
  }

  /** Overwrites B with U⁻ᵀ·B, and returns the squared lengths of its columns. */
  private double[] whitenedSquares(double[][] rows) {
    double[] squares = new double[rows[rows.length - 1].length];
    for (int i = 0; i < rows.length; i++) {
      double[] row = rows[i];
      subtractEarlier(rows, i, 0);
      divide(row, upper[i][i]);
      for (int j = 0; j < row.length; j++) {
        squares[j] += row[j] * row[j];
      }
    }
    return squares;
  }

  /**
   * Subtracts U[k][i] times row k from row i, for each k below i, from one column on. Rows may end
   * early where only zeros would follow, but those of one sweep are equally long.
   */
  private void subtractEarlier(double[][] rows, int i, int from) {
    Workers.stopIfInterrupted();
    double[] target = rows[i];
    int k = 0;
    for (; k + AT_ONCE <= i; k += AT_ONCE) {
      subtractFour(rows, k, i, from);
    }
    for (; k < i; k++) {
      double factor = upper[k][i];
      double[] row = rows[k];
      for (int j = from; j < row.length; j++) {
        target[j] -= factor * row[j];
      }
    }
  }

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
