package cnsc.internal.nnls;

/**
 * Reduces a penalised problem to the plain nonnegative one. The penalty moves into the right-hand
 * side, and a signed unknown becomes two: v = v⁺ − v⁻.
 */
public record Signs(int size, double penalty, boolean signed) {
  /** Keeps dependent atoms solvable, and changes a gradient by far less than rounding does. */
  private static final double RIDGE = 1e-12;

  public int unknowns() {
    return signed ? 2 * size : size;
  }

  /** H, or [H −H; −H H], with a trace of ridge. */
  public double[][] gram(double[][] gram) {
    double[][] result = new double[unknowns()][unknowns()];
    gram(gram, result);
    return result;
  }

  void gram(double[][] gram, double[][] result) {
    for (int j = 0; j < result.length; j++) {
      double[] row = gram[j % size];
      for (int l = 0; l < size; l++) {
        result[j][l] = j < size ? row[l] : -row[l];
      }
      for (int l = size; l < result.length; l++) {
        result[j][l] = -result[j][l - size];
      }
      result[j][j] *= 1 + RIDGE;
    }
  }

  /** Enters unknown j's right-hand side and guess. */
  public void set(int j, double rhs, double guess, double[] c, double[] v) {
    c[j] = rhs - penalty / 2;
    v[j] = guess > 0 ? guess : 0;
    if (signed) {
      c[size + j] = -rhs - penalty / 2;
      v[size + j] = guess < 0 ? -guess : 0;
    }
  }

  /** Unknown j of the original problem. */
  public double get(int j, double[] v) {
    return signed ? v[j] - v[size + j] : v[j];
  }
}
