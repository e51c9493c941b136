package cnsc.internal.fit;

import cnsc.internal.math.Tune;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;

/**
 * Extrapolates the atoms along their last step, further while the loss falls and less after it has
 * risen (after Ang and Gillis, 2019).
 */
final class Momentum {
  private static final double FIRST = Tune.d("b0", 0.5);
  private static final double GROWTH = Tune.d("bg", 1.1);
  private static final double BACK_OFF = Tune.d("bb", 1.5);
  private static final double MOST = Tune.d("bm", 0.95);

  /** A rise of the relative loss that rounding can explain. */
  private static final double ROUNDING = 2e-7;

  private final float[][] previous;
  private double strength = FIRST;
  private double lastLoss = Double.NaN;

  Momentum(int atoms, int width) {
    previous = new float[atoms][width];
  }

  /** Makes the next step a plain one, as its loss will not compare with the last. */
  void forget() {
    lastLoss = Double.NaN;
  }

  /** Pushes newly improved atoms on, given the loss before they were improved. */
  void push(float[][] atoms, double loss, Objective objective, Workers workers) {
    boolean fell = loss <= lastLoss + ROUNDING;
    float beta = (float) strength;
    workers.run(
        atoms.length,
        32.0 * atoms.length * atoms[0].length,
        (j, scratch) -> {
          if (fell && !objective.fixed()[j]) {
            extrapolate(atoms[j], previous[j], beta, objective.signedAtoms());
          } else {
            System.arraycopy(atoms[j], 0, previous[j], 0, previous[j].length);
          }
        });
    if (!Double.isNaN(lastLoss)) {
      strength = fell ? Math.min(MOST, strength * GROWTH) : strength / BACK_OFF;
    }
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
    Vectors.normalise(atom);
  }
}
