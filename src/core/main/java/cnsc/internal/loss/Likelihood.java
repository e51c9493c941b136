package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.nnls.SmallProblem;
import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * One row's likelihood as a weighted least-squares problem: −2 log L = (squares − 2 g·rhs +
 * g·gram·g) / φ, where φ is the dispersion.
 *
 * @param likely the atoms that the best code probably uses, which saves time
 * @param values the number of values that tell of the noise
 * @param length the row's Euclidean length, which bounds a plausible code
 * @param errorScale what turns the loss's exact error into φ times −2 log L
 * @param isCalibrated whether the noise is known, so that φ is 1 unless the fit shows that it is
 *     more
 */
public record Likelihood(
    GramRows gram,
    double[] rhs,
    int[] likely,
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

  /**
   * An atom whose cosine with the residual is below this share of the row's length adds nothing.
   */
  private static final double SETTLED = 1e-9;

  /** A working set gains so many atoms at a time, or half as many as it has. */
  private static final int NEWCOMERS = 16;

  /**
   * The most likely code, with a value for every atom. It is solved on a working set, which gains
   * the atoms that most want to join it until none does.
   */
  Code bestCode(boolean signed) {
    int[] members = likely;
    while (true) {
      Code code = solveOn(members, signed);
      double[] descent = descent(code);
      Arrays.setAll(descent, j -> signed ? Math.abs(descent[j]) : descent[j]);
      Arrays.setAll(
          descent,
          j ->
              descent[j] > SETTLED * Math.sqrt(squares * gram.diagonal()[j])
                  ? descent[j] / Math.sqrt(gram.diagonal()[j])
                  : 0);
      Arrays.stream(members).forEach(j -> descent[j] = 0);
      int[] newcomers = Naming.strongest(descent, Math.max(NEWCOMERS, members.length / 2));
      if (newcomers.length == 0) {
        return new Code(MathArrays.natural(rhs.length), code.toArray(rhs.length));
      }
      members =
          IntStream.concat(Arrays.stream(members), Arrays.stream(newcomers)).sorted().toArray();
    }
  }

  private Code solveOn(int[] members, boolean signed) {
    double[] values = new double[members.length];
    if (members.length > 0) {
      SmallProblem problem = new SmallProblem(members.length, signed, 0);
      Arrays.setAll(problem.gram, p -> Vectors.picked(gram.row(members[p]), members));
      Arrays.setAll(problem.rhs, p -> rhs[members[p]]);
      problem.solve(values, 0);
    }
    return new Code(members, values);
  }

  /** Each atom's product with the residual of a code. */
  double[] descent(Code code) {
    double[] descent = rhs.clone();
    for (int p = 0; p < code.atoms().length; p++) {
      if (code.values()[p] != 0) {
        Vectors.addScaled(-code.values()[p], gram.row(code.atoms()[p]), descent);
      }
    }
    return descent;
  }

  /** A code with its squared error. An atom's part of what it explains is g·(2 rhs − gram·g). */
  Solution measure(Code code) {
    int[] atoms = code.atoms();
    double[] gains = new double[atoms.length];
    for (int p = 0; p < atoms.length; p++) {
      double mixed = 0;
      for (int q = 0; q < atoms.length; q++) {
        mixed += code.values()[q] * gram.row(atoms[p])[atoms[q]];
      }
      gains[p] = code.values()[p] * (2 * rhs[atoms[p]] - mixed);
    }
    return new Solution(code, gains, squares, squares - Vectors.sum(gains));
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
