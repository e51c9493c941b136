package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.nnls.SmallProblem;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * One row's likelihood as a weighted least-squares problem: −2 log L = (squares − 2 g·rhs +
 * g·gram·g) / φ, where φ is the dispersion.
 *
 * @param gram of which the lower triangle counts
 * @param values the number of values that tell of the noise
 * @param length the row's Euclidean length, which bounds a plausible code
 * @param errorScale what turns the loss's exact error into φ times −2 log L
 * @param isCalibrated whether the noise is known, so that φ is 1 unless the fit shows that it is
 *     more
 */
public record Likelihood(
    double[][] gram,
    double[] rhs,
    double squares,
    double values,
    double length,
    double errorScale,
    boolean isCalibrated) {
  /**
   * The rounding of single-precision atoms leaves about this share of the squares, even in an exact
   * mixture.
   */
  public static final double ROUNDING = 1e-12;

  /**
   * Fewer spare values than this tell too little of an unknown noise to drop an atom or a value.
   */
  static final int LEAST_FREEDOM = 5;

  /** The most likely code, with a value for every atom. */
  Code bestCode(boolean signed) {
    SmallProblem problem = new SmallProblem(rhs.length, signed, 0);
    Arrays.setAll(problem.gram, j -> gram[j].clone());
    System.arraycopy(rhs, 0, problem.rhs, 0, rhs.length);
    double[] code = new double[rhs.length];
    problem.solve(code, 0);
    return new Code(MathArrays.natural(code.length), code);
  }

  /** A code with its squared error. An atom's part of what it explains is g·(2 rhs − gram·g). */
  Solution measure(Code code) {
    int[] atoms = code.atoms();
    double[] gains = new double[atoms.length];
    for (int p = 0; p < atoms.length; p++) {
      double mixed = 0;
      for (int q = 0; q < atoms.length; q++) {
        mixed += code.values()[q] * product(atoms[p], atoms[q]);
      }
      gains[p] = code.values()[p] * (2 * rhs[atoms[p]] - mixed);
    }
    return new Solution(code, gains, squares, squares - Vectors.sum(gains));
  }

  /** The Gram matrix with both triangles. */
  public double[][] symmetricGram() {
    double[][] both = new double[rhs.length][rhs.length];
    for (int j = 0; j < both.length; j++) {
      int atom = j;
      Arrays.setAll(both[j], other -> product(atom, other));
    }
    return both;
  }

  private double product(int atom, int other) {
    return gram[Math.max(atom, other)][Math.min(atom, other)];
  }

  /**
   * Estimates φ from the residual of a fit of so many atoms. Known noise is raised only by what
   * chance does not explain: two standard deviations of χ².
   */
  double dispersion(double residual, int atoms) {
    double freedom = Math.max(1, values - atoms);
    return isCalibrated
        ? Math.max(1, residual / (freedom + 2 * Math.sqrt(2 * freedom)))
        : Math.max(ROUNDING * squares, residual / freedom);
  }
}
