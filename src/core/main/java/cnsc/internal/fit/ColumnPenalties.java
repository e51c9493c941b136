package cnsc.internal.fit;

import cnsc.internal.loss.Prior;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.Signs;
import cnsc.internal.nnls.SmallProblem;

/**
 * What a column of the atoms pays beside its squared error, when it is solved on its observed
 * values.
 */
final class ColumnPenalties {
  private final double[][] precision;
  private final double[] centre;
  private final double[] codeSums;
  private final float[][] before;
  private final Objective objective;

  /**
   * Takes the prior of a column, each atom's Σ w|g|, and the atoms that fixed ones keep and empty
   * ones return to.
   */
  ColumnPenalties(Prior prior, double[] codeSums, float[][] before, Objective objective) {
    precision = prior.precision();
    centre = prior.centre();
    this.codeSums = codeSums;
    this.before = before;
    this.objective = objective;
  }

  Signs signs() {
    return new Signs(before.length, objective.mu(), objective.signedAtoms());
  }

  /** The penalty on the codes is a ridge here, as in {@link HalfStep#improveAtoms}. */
  void addTo(SmallProblem problem, int column) {
    problem.penalise(1, precision, centre);
    for (int j = 0; j < before.length; j++) {
      problem.gram[j][j] += objective.lambda() * codeSums[j] / 2;
      if (objective.fixed()[j]) {
        eliminate(problem, j, before[j][column]);
      }
    }
  }

  /** Each atom's length. It first restores the atoms that are fixed or have become empty. */
  double[] lengths(double[][] byColumn) {
    double[] lengths = new double[before.length];
    for (int j = 0; j < lengths.length; j++) {
      for (double[] column : byColumn) {
        lengths[j] += column[j] * column[j];
      }
      boolean restored = objective.fixed()[j] || lengths[j] == 0;
      for (int c = 0; restored && c < byColumn.length; c++) {
        byColumn[c][j] = before[j][c];
      }
      lengths[j] = restored ? 1 : Math.sqrt(lengths[j]);
    }
    return lengths;
  }

  /** Moves a known entry to the right-hand side. */
  private static void eliminate(SmallProblem problem, int j, double value) {
    for (int l = 0; l < problem.rhs.length; l++) {
      if (l != j) {
        problem.rhs[l] -= value * problem.gram[Math.max(j, l)][Math.min(j, l)];
        problem.gram[Math.max(j, l)][Math.min(j, l)] = 0;
      }
    }
  }
}
