package cnsc.internal.fit;

import cnsc.internal.data.Block;
import cnsc.internal.math.Randomness;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Gives an atom that no row uses a new start, in what the others explain worst. */
final class Reseeding {
  /** The share of the data's energy below which an atom's codes are rounding error. */
  private static final double UNUSED = 1e-11;

  private static final int CANDIDATES = 16;

  /** Data with fewer parts than atoms always leaves some unused, so the attempts are counted. */
  private static final int ATTEMPTS_PER_ATOM = 3;

  private final Objective objective;
  private final SplittableRandom random;
  private final Workers workers;
  private final int[] attempts;

  Reseeding(Objective objective, long seed, Workers workers) {
    this.objective = objective;
    this.workers = workers;
    random = Randomness.RESEED.generator(seed);
    attempts = new int[objective.fixed().length];
  }

  /** Returns whether any atom changed. */
  boolean replaceUnused(Block block, Statistics statistics, float[][] atoms, float[][] codes) {
    boolean replaced = false;
    for (int j = 0; j < atoms.length; j++) {
      if (statistics.gram()[j][j] <= UNUSED * statistics.energy()
          && !objective.fixed()[j]
          && attempts[j]++ < ATTEMPTS_PER_ATOM) {
        Arrays.fill(codes[j], 0);
        float[] residual = worstResidual(block, atoms, codes);
        if (Vectors.normalise(residual) > 0) {
          atoms[j] = residual;
          replaced = true;
        }
      }
    }
    return replaced;
  }

  private float[] worstResidual(Block block, float[][] atoms, float[][] codes) {
    int[] rows = random.ints(CANDIDATES, 0, block.size()).toArray();
    float[][] residuals = new float[CANDIDATES][];
    double[] errors = new double[CANDIDATES];
    workers.run(
        CANDIDATES,
        4.0 * CANDIDATES * atoms.length * block.width(),
        (t, scratch) -> {
          residuals[t] = residual(block, rows[t], atoms, codes, objective);
          errors[t] = block.weights()[rows[t]] * Vectors.dot(residuals[t], residuals[t]);
        });
    return residuals[Vectors.largest(errors)];
  }

  /** The part of x − gF that an atom may hold. */
  static float[] residual(
      Block block, int row, float[][] atoms, float[][] codes, Objective objective) {
    float[] residual = block.row(row);
    for (int j = 0; j < atoms.length; j++) {
      if (codes[j][row] != 0) {
        Vectors.addScaled(-codes[j][row], atoms[j], residual);
      }
    }
    if (!objective.signedAtoms()) {
      Vectors.clip(residual, 0, residual.length);
    }
    return residual;
  }
}
