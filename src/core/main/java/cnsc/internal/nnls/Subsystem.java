package cnsc.internal.nnls;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Solves H·v = c on a support, with the other unknowns held at zero, by a Cholesky factor L. The
 * order of its sums fixes the bits of every saved model's codes. For one thread.
 */
final class Subsystem {
  /** Supports with less than this share of an atom outside the others' span are not trusted. */
  private static final double INDEPENDENT = 1e-4;

  private final double[][] gram;
  private final int[] members;

  /** L⁻¹·c on the support, and then the solution there. */
  private final double[] solution;

  /** L, with its diagonal inverted. It grows with the supports, and not with the dictionary. */
  private double[][] lower = {};

  Subsystem(double[][] gram) {
    this.gram = gram;
    members = new int[gram.length];
    solution = new double[gram.length];
  }

  /**
   * Sets v, and the descent c − H·v, for the used unknowns. Returns false, and sets neither, if
   * those are nearly dependent.
   *
   * <p>It is one method of over 325 bytes, so that HotSpot compiles it once and not in each caller.
   */
  boolean solve(double[] c, boolean[] used, double[] v, double[] descent) {
    int count = list(used);
    for (int p = 0; p < count; p += 2) {
      int j = members[p];
      int l = members[Math.min(p + 1, count - 1)];
      double[] left = lower[p];
      double[] right = lower[p + 1];
      double between = gram[j][l];
      double leftSquares = 0;
      double rightSquares = 0;
      double leftKnown = 0;
      double rightKnown = 0;
      for (int t = 0; t < p; t++) {
        between -= right[t] * left[t];
        leftSquares += left[t] * left[t];
        rightSquares += right[t] * right[t];
        leftKnown += left[t] * solution[t];
        rightKnown += right[t] * solution[t];
      }
      if (!completeRow(p, leftSquares, c[j] - leftKnown)) {
        return false;
      }
      right[p] = between * left[p];
      if (p + 1 < count
          && !completeRow(
              p + 1,
              rightSquares + right[p] * right[p],
              c[l] - (rightKnown + right[p] * solution[p]))) {
        return false;
      }
      for (int q = p + 2; q < count; q += 4) {
        fillColumns(
            p,
            q,
            Math.min(q + 1, count - 1),
            Math.min(q + 2, count - 1),
            Math.min(q + 3, count - 1));
      }
    }
    Arrays.fill(v, 0);
    for (int p = count - 1; p >= 0; p--) {
      double rest = solution[p];
      for (int q = count - 1; q > p; q--) {
        rest -= solution[q] * lower[q][p];
      }
      solution[p] = rest * lower[p][p];
      v[members[p]] = solution[p];
    }
    System.arraycopy(c, 0, descent, 0, c.length);
    Vectors.subtractRows(gram, members, count, solution, descent, c.length);
    return true;
  }

  /** Lists the used unknowns, makes room for their factor, and returns their number. */
  private int list(boolean[] used) {
    int count = 0;
    for (int j = 0; j < used.length; j++) {
      members[count] = j;
      count += used[j] ? 1 : 0;
    }
    if (lower.length <= count) {
      lower = new double[count + count / 2 + 1][count + count / 2 + 1];
    }
    return count;
  }

  /**
   * Sets entry p of the diagonal and of L⁻¹·c, and tells whether that member is independent.
   *
   * @param inside its squared length within the span of the members before it
   * @param rest its entry of c, less what those members explain
   */
  private boolean completeRow(int p, double inside, double rest) {
    double whole = gram[members[p]][members[p]];
    lower[p][p] = 1 / Math.sqrt(whole - inside);
    solution[p] = rest * lower[p][p];
    return whole - inside > INDEPENDENT * whole;
  }

  /**
   * Columns p and p + 1 of rows a to d, whose eight sums share loads and do not wait for each
   * other.
   */
  private void fillColumns(int p, int a, int b, int c, int d) {
    double[] left = lower[p];
    double[] right = lower[p + 1];
    double[] rowA = lower[a];
    double[] rowB = lower[b];
    double[] rowC = lower[c];
    double[] rowD = lower[d];
    double leftA = gram[members[p]][members[a]];
    double leftB = gram[members[p]][members[b]];
    double leftC = gram[members[p]][members[c]];
    double leftD = gram[members[p]][members[d]];
    double rightA = gram[members[p + 1]][members[a]];
    double rightB = gram[members[p + 1]][members[b]];
    double rightC = gram[members[p + 1]][members[c]];
    double rightD = gram[members[p + 1]][members[d]];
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
    store(rowA, p, leftA, rightA);
    store(rowB, p, leftB, rightB);
    store(rowC, p, leftC, rightC);
    store(rowD, p, leftD, rightD);
  }

  private void store(double[] row, int p, double left, double right) {
    row[p] = left * lower[p][p];
    row[p + 1] = (right - row[p] * lower[p + 1][p]) * lower[p + 1][p + 1];
  }
}
