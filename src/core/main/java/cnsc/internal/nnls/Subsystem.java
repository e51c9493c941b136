package cnsc.internal.nnls;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Solves M·x = b on a choice of the unknowns, with the others held at zero, by a Cholesky factor L.
 * With b as one more row of M, that row of L becomes L⁻¹·b. For one thread.
 */
final class Subsystem {
  /** A choice with less than this share of a member outside the others' span is not trusted. */
  private static final double INDEPENDENT = 1e-4;

  private final double[][] matrix;
  private final int[] members;

  /** The members' rows of M, and then b. */
  private final double[][] sources;

  /** L, with its diagonal inverted. It grows with the choices, and not with the matrix. */
  private double[][] lower = {};

  /** Takes a positive semidefinite M. */
  Subsystem(double[][] matrix) {
    this.matrix = matrix;
    members = new int[matrix.length + 1];
    sources = new double[members.length][];
  }

  /**
   * Sets x, and the residual b − M·x, for the unknowns whose mark is the chosen one. Returns false,
   * and sets neither, if those are nearly dependent.
   *
   * <p>It is one method of over 325 bytes, so that HotSpot compiles it once and not in each caller.
   */
  boolean solve(double[] b, boolean[] marks, boolean chosen, double[] x, double[] residual) {
    int count = 0;
    for (int j = 0; j < b.length; j++) {
      members[count] = j;
      count += marks[j] == chosen ? 1 : 0;
    }
    for (int p = 0; p < count; p++) {
      sources[p] = matrix[members[p]];
    }
    sources[count] = b;
    if (lower.length <= count) {
      lower = new double[2 * count + 1][2 * count + 1];
    }
    for (int p = 0; p < count; p += 2) {
      for (int q = p; q <= count; q += 4) {
        subtractEarlierColumns(p, q, count);
      }
      double[] left = lower[p];
      double[] right = lower[p + 1];
      boolean apart = left[p] > INDEPENDENT * sources[p][members[p]];
      left[p] = 1 / Math.sqrt(left[p]);
      right[p] *= left[p];
      double outside = right[p + 1] - right[p] * right[p];
      if (!apart || (p + 1 < count && !(outside > INDEPENDENT * sources[p + 1][members[p + 1]]))) {
        return false;
      }
      right[p + 1] = 1 / Math.sqrt(outside);
      for (int q = p + 2; q <= count; q++) {
        double[] row = lower[q];
        row[p] *= left[p];
        row[p + 1] = (row[p + 1] - row[p] * right[p]) * right[p + 1];
      }
    }
    double[] solution = lower[count];
    Arrays.fill(x, 0);
    for (int p = count - 1; p >= 0; p--) {
      double value = solution[p];
      for (int q = count - 1; q > p; q--) {
        value -= solution[q] * lower[q][p];
      }
      solution[p] = value * lower[p][p];
      x[members[p]] = solution[p];
    }
    System.arraycopy(b, 0, residual, 0, b.length);
    Vectors.subtractRows(matrix, members, count, solution, residual, b.length);
    for (int p = 0; p < count; p++) {
      residual[members[p]] = 0;
    }
    return true;
  }

  /**
   * Sets columns p and p + 1 of four rows from q on to M's entries, less what the earlier columns
   * explain. The eight sums share loads and do not wait for each other. Rows beyond the last repeat
   * it.
   */
  private void subtractEarlierColumns(int p, int q, int last) {
    int b = Math.min(q + 1, last);
    int c = Math.min(q + 2, last);
    int d = Math.min(q + 3, last);
    double[] left = lower[p];
    double[] right = lower[p + 1];
    double[] rowA = lower[q];
    double[] rowB = lower[b];
    double[] rowC = lower[c];
    double[] rowD = lower[d];
    double leftA = sources[q][members[p]];
    double leftB = sources[b][members[p]];
    double leftC = sources[c][members[p]];
    double leftD = sources[d][members[p]];
    double rightA = sources[q][members[p + 1]];
    double rightB = sources[b][members[p + 1]];
    double rightC = sources[c][members[p + 1]];
    double rightD = sources[d][members[p + 1]];
    for (int t = 0; t < p; t++) {
      double x = left[t];
      double y = right[t];
      leftA -= rowA[t] * x;
      rightA -= rowA[t] * y;
      leftB -= rowB[t] * x;
      rightB -= rowB[t] * y;
      leftC -= rowC[t] * x;
      rightC -= rowC[t] * y;
      leftD -= rowD[t] * x;
      rightD -= rowD[t] * y;
    }
    rowA[p] = leftA;
    rowB[p] = leftB;
    rowC[p] = leftC;
    rowD[p] = leftD;
    rowA[p + 1] = rightA;
    rowB[p + 1] = rightB;
    rowC[p + 1] = rightC;
    rowD[p + 1] = rightD;
  }
}
