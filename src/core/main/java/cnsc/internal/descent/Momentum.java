package cnsc.internal.descent;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Problem;
import java.util.BitSet;

/**
 * Extrapolates the atoms along their last step, further while the loss falls and less after it has
 * risen. The four constants are near those of Ang and Gillis (2019).
 */
final class Momentum {
  private static final double FIRST = 0.7;
  private static final double GROWTH = 1.1;
  private static final double BACK_OFF = 1.5;
  private static final double MOST = 0.95;

  /** A rise of the relative loss that rounding can explain. */
  private static final double ROUNDING = 2e-7;

  private final Problem problem;

  private float[][] previous = {};
  private double strength = FIRST;
  private double lastLoss = Double.NaN;

  Momentum(Problem problem) {
    this.problem = problem;
  }

  /**
   * Pushes newly improved atoms on, given the loss before their step. Returns the share of the step
   * that it has added, which the codes take too.
   */
  float push(double loss) {
    float[][] atoms = problem.atoms();
    boolean fell = loss <= lastLoss + ROUNDING;
    float beta = fell ? (float) strength : 0;
    BitSet still = problem.constraint().fixed();
    previous = previous.length == 0 ? Vectors.copy(atoms) : previous;
    problem
        .workers()
        .run(
            atoms.length,
            16.0 * atoms.length * atoms[0].length,
            (j, scratch) -> push(atoms[j], previous[j], still.get(j) ? 0 : beta));

    strength =
        fell
            ? Math.min(MOST, strength * GROWTH)
            : Double.isNaN(lastLoss) ? strength : strength / BACK_OFF;
    lastLoss = loss;
    return beta;
  }

  /** Both ends have unit length and β is below 1, so the result cannot vanish. */
  private void push(float[] atom, float[] before, float beta) {
    Vectors.extrapolate(atom, before, beta);
    if (beta > 0) {
      float share = problem.dictionary().loss().leastShare();
      for (int c = 0, end = problem.constraint().signedAtoms() ? 0 : atom.length; c < end; c++) {
        atom[c] = share * before[c] + Vectors.positivePart(atom[c] - share * before[c]);
      }
      Vectors.normalise(atom);
    }
  }
}
