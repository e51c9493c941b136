package cnsc.internal.linalg;

import java.util.stream.IntStream;

/**
 * The Cholesky factor L of the part of a Gram matrix that a changing list of members picks out.
 * Adding or removing one of s members costs s² operations, where a new factor would cost s³/6.
 */
public final class Cholesky {
  private final double[][] gram;
  private final double[][] lower;
  private final double[] inverseDiagonal;
  private final int[] members;
  private int size;

  public Cholesky(double[][] gram) {
    this.gram = gram;
    lower = new double[gram.length][];
    inverseDiagonal = new double[gram.length];
    members = new int[gram.length];
  }

  /**
   * The inverse of a positive definite matrix. Where rounding denies that, its diagonal is raised.
   */
  public static double[][] inverse(double[][] matrix) {
    Cholesky factor = raising(matrix);
    double[][] inverse = new double[matrix.length][matrix.length];
    for (int j = 0; j < matrix.length; j++) {
      inverse[j][j] = 1;
      factor.solve(inverse[j]);
    }
    return inverse;
  }

  /** The logarithm of a positive definite matrix's determinant, with the same remedy. */
  public static double logDeterminant(double[][] matrix) {
    Cholesky factor = raising(matrix);
    return IntStream.range(0, matrix.length).mapToDouble(p -> 2 * Math.log(factor.pivot(p))).sum();
  }

  private static Cholesky raising(double[][] matrix) {
    Cholesky factor = new Cholesky(matrix);
    for (int j = 0; j < matrix.length; j++) {
      while (!factor.add(j, 0) && Double.isFinite(matrix[j][j])) {
        matrix[j][j] = 2 * Math.abs(matrix[j][j]) + Double.MIN_NORMAL;
      }
    }
    return factor;
  }

  public int size() {
    return size;
  }

  public int member(int position) {
    return members[position];
  }

  public void clear() {
    size = 0;
  }

  /**
   * Appends a member, unless at most the share {@code floor} of its squared length lies outside the
   * span of the others, as it does once all are members. Returns whether it did.
   */
  public boolean add(int member, double floor) {
    if (size == members.length) {
      return false;
    }
    double[] row = room(size);
    double[] products = gram[member];
    double outside = products[member];
    for (int p = 0; p < size; p++) {
      double entry = (products[members[p]] - Vectors.dot(lower[p], row, p)) * inverseDiagonal[p];
      row[p] = entry;
      outside -= entry * entry;
    }
    if (!(outside > floor * products[member])) {
      return false;
    }
    row[size] = Math.sqrt(outside);
    inverseDiagonal[size] = 1 / row[size];
    members[size++] = member;
    return true;
  }

  /**
   * Row p of L, long enough for its entries. Rows grow with the members, and not with the matrix.
   */
  private double[] room(int p) {
    if (lower[p] == null || lower[p].length <= p) {
      lower[p] = new double[Math.min(gram.length, p + p / 4 + 16)];
    }
    return lower[p];
  }

  /** Removes a member. Givens rotations clear the entries that this leaves above the diagonal. */
  public void remove(int position) {
    double[] freed = lower[position];
    size--;
    System.arraycopy(lower, position + 1, lower, position, size - position);
    System.arraycopy(members, position + 1, members, position, size - position);
    lower[size] = freed;
    for (int p = position; p < size; p++) {
      double a = lower[p][p];
      double b = lower[p][p + 1];
      double inverse = 1 / Math.sqrt(a * a + b * b);
      double cos = a * inverse;
      double sin = b * inverse;
      for (int q = p; q < size; q++) {
        double[] row = lower[q];
        double left = row[p];
        row[p] = cos * left + sin * row[p + 1];
        row[p + 1] = cos * row[p + 1] - sin * left;
      }
      inverseDiagonal[p] = inverse;
    }
  }

  /** Overwrites x, which has an entry for each position, with (L·Lᵀ)⁻¹·x. */
  public void solve(double[] x) {
    solveLower(x);
    solveUpper(x);
  }

  /** Overwrites x with L⁻ᵀ·x. */
  public void solveUpper(double[] x) {
    for (int p = size - 1; p >= 0; p--) {
      double value = x[p] * inverseDiagonal[p];
      double[] row = lower[p];
      x[p] = value;
      for (int q = 0; q < p; q++) {
        x[q] -= value * row[q];
      }
    }
  }

  /** Overwrites x with L⁻¹·x. */
  public void solveLower(double[] x) {
    for (int p = 0; p < size; p++) {
      substitute(x, p);
    }
  }

  /**
   * One step of forward substitution: x[p] becomes entry p of L⁻¹·x, given the entries before it.
   */
  public void substitute(double[] x, int p) {
    x[p] = (x[p] - Vectors.dot(lower[p], x, p)) * inverseDiagonal[p];
  }

  /** The diagonal entry of L at a position. */
  public double pivot(int position) {
    return lower[position][position];
  }
}
