package cnsc.internal.task.classify;

import cnsc.internal.linalg.DenseCholesky;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.util.MathArrays;

/**
 * A kernel ridge regression, and how it did on held-out rows.
 *
 * @param coefficients for each output, one for each atom
 */
record Ridge(double ridge, double[][] coefficients, HeldOut heldOut) {
  /**
   * Added to the diagonal of the atoms' similarities, which rounding could leave indefinite. It is
   * ten times the relative error of their distances.
   */
  static final double JITTER = 1e-4;

  /** A smaller ridge would be lost in the rounding of the similarities. */
  static final double LEAST = 1e-7;

  /**
   * Where the rows are the atoms, α = (K + λ/w)⁻¹y, and row i left out misses by αᵢ over entry i of
   * that inverse's diagonal.
   */
  static Ridge onRows(double[][] similarities, Targets targets, double ridge, Workers workers) {
    DenseCholesky factor =
        factorise(
            similarities,
            Arrays.stream(targets.weights()).map(weight -> ridge / weight).toArray(),
            workers);
    double[][] coefficients = targets.centred(targets.means());
    factor.solve(coefficients, workers);
    double[][] scores = new double[similarities.length][coefficients.length];
    double[] diagonal = factor.diagonalOfInverse(workers);
    for (int i = 0; i < scores.length; i++) {
      for (int c = 0; c < coefficients.length; c++) {
        scores[i][c] = targets.values()[c][i] - coefficients[c][i] / diagonal[i];
      }
    }
    return new Ridge(ridge, coefficients, targets.judge(scores));
  }

  /**
   * Factorises the lower triangle of a matrix plus a diagonal, which grows tenfold for as long as
   * rounding leaves the sum indefinite. That ends at the latest when the diagonal dominates.
   */
  static DenseCholesky factorise(double[][] matrix, double[] diagonal, Workers workers) {
    for (double times = 1; times < Double.POSITIVE_INFINITY; times *= 10) {
      Optional<DenseCholesky> factor =
          DenseCholesky.of(matrix, MathArrays.scale(times, diagonal), workers);
      if (factor.isPresent()) {
        return factor.get();
      }
    }
    throw new IllegalStateException("The similarities of the rows are not finite.");
  }

  /** A row's score for each output, given its similarities to the atoms. */
  static double[] scores(double[][] coefficients, double[] means, double[] similarities) {
    double[] scores = new double[means.length];
    Arrays.setAll(scores, c -> means[c] + Vectors.dot(coefficients[c], similarities));
    return scores;
  }
}
