package cnsc.internal.nnls;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/** Solves M·x = b on a choice of the unknowns, with the others held at zero. For one thread. */
final class Subsystem {
  /** A choice with less than this share of a member outside the others' span is not trusted. */
  private static final double INDEPENDENT = 1e-4;

  private final double[][] matrix;
  private final Cholesky factor;
  private final int[] members;
  private final double[] solution;

  /** Takes a positive semidefinite M. */
  Subsystem(double[][] matrix) {
    this.matrix = matrix;
    factor = new Cholesky(matrix);
    members = new int[matrix.length];
    solution = new double[matrix.length];
  }

  /**
   * Sets x, and the residual b − M·x, for the unknowns whose mark is the chosen one. Returns false,
   * and sets neither, if those are nearly dependent.
   */
  boolean solve(double[] b, boolean[] marks, boolean chosen, double[] x, double[] residual) {
    int count = 0;
    for (int j = 0; j < b.length; j++) {
      solution[count] = b[j];
      members[count] = j;
      count += marks[j] == chosen ? 1 : 0;
    }
    if (!factor.reset(members, count, INDEPENDENT)) {
      return false;
    }
    factor.solve(solution);
    System.arraycopy(b, 0, residual, 0, b.length);
    Vectors.subtractRows(matrix, members, count, solution, residual, b.length);
    Arrays.fill(x, 0);
    for (int p = 0; p < count; p++) {
      x[members[p]] = solution[p];
      residual[members[p]] = 0;
    }
    return true;
  }
}
