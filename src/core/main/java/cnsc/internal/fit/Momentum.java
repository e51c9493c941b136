package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.BitSet;

/**
 * Extrapolates atoms and codes along their last step, further while the loss falls and less after
 * it has risen (after Ang and Gillis, 2019).
 */
final class Momentum {
  private static final double FIRST = 0.7;
  private static final double GROWTH = 1.1;
  private static final double BACK_OFF = 1.5;
  private static final double MOST = 0.95;

  /** A rise of the relative loss that rounding can explain. */
  private static final double ROUNDING = 2e-7;

  private float[][] previous = {};
  private float[][] previousCodes = {};
  private double strength = FIRST;
  private double lastLoss = Double.NaN;

  /** Makes the next step a plain one, as its loss will not compare with the last. */
  void forget() {
    lastLoss = Double.NaN;
  }

  /**
   * Pushes newly improved atoms on, given the loss before they were improved. Replaced ones have no
   * last step.
   */
  void push(
      float[][] atoms,
      float[][] codes,
      BitSet replaced,
      double loss,
      Objective objective,
      Workers workers) {
    if (Double.isNaN(lastLoss)) {
      previous = Vectors.copy(atoms);
      previousCodes = Vectors.copy(codes);
      lastLoss = loss;
      return;
    }
    boolean fell = loss <= lastLoss + ROUNDING;
    float beta = (float) strength;
    workers.run(
        atoms.length,
        16.0 * atoms.length * (atoms[0].length + codes[0].length),
        (j, scratch) -> {
          if (fell && !objective.fixed()[j] && !replaced.get(j)) {
            extrapolate(atoms[j], previous[j], beta, objective.signedAtoms());
            Vectors.normalise(atoms[j]);
            extrapolate(codes[j], previousCodes[j], beta, objective.signedCodes());
          } else {
            System.arraycopy(codes[j], 0, previousCodes[j], 0, codes[j].length);
            System.arraycopy(atoms[j], 0, previous[j], 0, previous[j].length);
          }
        });
    strength = fell ? Math.min(MOST, strength * GROWTH) : strength / BACK_OFF;
    lastLoss = loss;
  }

  /** Both ends have unit length and β is below 1, so the result cannot vanish. */
  private static void extrapolate(float[] atom, float[] previous, float beta, boolean signed) {
    for (int c = 0; c < atom.length; c++) {
      float value = atom[c];
      atom[c] = value + beta * (value - previous[c]);
      previous[c] = value;
    }
    if (!signed) {
      Vectors.clip(atom, 0, atom.length);
    }
  }
}
