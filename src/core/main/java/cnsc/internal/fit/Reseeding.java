package cnsc.internal.fit;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/** Gives atoms that earn nothing a new start, in what the others explain worst. */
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

  /** Replaces the given atoms and those that no row uses, and returns all that it replaced. */
  BitSet replace(BitSet weak, HeldCodes codes, Statistics statistics, float[][] atoms) {
    BitSet replaced = (BitSet) weak.clone();
    for (int j = 0; j < atoms.length; j++) {
      if (statistics.gram()[j][j] <= UNUSED * statistics.energy()
          && !objective.fixed()[j]
          && attempts[j]++ < ATTEMPTS_PER_ATOM) {
        replaced.set(j);
      }
    }
    if (replaced.isEmpty()) {
      return replaced;
    }
    int[] places = replaced.stream().toArray();
    int[] rows = random.ints((long) CANDIDATES * places.length, 0, codes.block().size()).toArray();
    float[][] seeds = new float[places.length][];
    workers.run(
        places.length,
        64.0 * rows.length * codes.block().width(),
        (t, scratch) ->
            seeds[t] =
                seed(Arrays.copyOfRange(rows, t * CANDIDATES, (t + 1) * CANDIDATES), codes, atoms));
    for (int t = 0; t < places.length; t++) {
      replaced.set(places[t], Vectors.normalise(seeds[t]) > 0);
      atoms[places[t]] = replaced.get(places[t]) ? seeds[t] : atoms[places[t]];
    }
    codes.drop(replaced);
    return replaced;
  }

  /**
   * The largest residual among some rows. A large dictionary takes that row itself, as its atoms
   * lie near the rows, and the penalty would keep so small a part as a residual out of use.
   */
  private float[] seed(int[] rows, HeldCodes codes, float[][] atoms) {
    float[][] residuals = new float[rows.length][];
    double[] errors = new double[rows.length];
    for (int t = 0; t < rows.length; t++) {
      residuals[t] = residual(codes, rows[t], atoms, objective);
      errors[t] = codes.block().weights()[rows[t]] * Vectors.dot(residuals[t], residuals[t]);
    }
    int worst = Vectors.largest(errors);
    return codes instanceof SparseCodes
        ? objective.admit(codes.block().row(rows[worst]))
        : residuals[worst];
  }

  /** The part of x − gF that an atom may hold. */
  static float[] residual(HeldCodes codes, int row, float[][] atoms, Objective objective) {
    float[] residual = codes.block().row(row);
    SparseVector code = codes.code(row);
    for (int t = 0; t < code.values().length; t++) {
      Vectors.addScaled(-code.values()[t], atoms[code.columns()[t]], residual);
    }
    return objective.admit(residual);
  }
}
