package cnsc.internal.fit;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.commons.math3.util.MathArrays;

/** The atoms and codes from which the loop sets out. */
final class Start {
  private Start() {}

  /** The given atoms, then rows drawn from the data or, for a published method, uniform noise. */
  static float[][] atoms(
      float[][] given, Block block, Method method, Objective objective, long seed) {
    float[][] atoms = Arrays.copyOf(Vectors.copy(given), objective.fixed().length);
    SplittableRandom random = Randomness.START.generator(seed);
    int[] rows = method.published() ? new int[0] : draw(block, atoms.length - given.length, random);
    for (int j = given.length; j < atoms.length; j++) {
      Workers.stopIfInterrupted();
      int drawn = j - given.length;
      float[] atom = drawn < rows.length ? block.row(rows[drawn]) : new float[block.width()];
      objective.admit(atom);
      while (Vectors.normalise(atom) == 0) {
        for (int c = 0; c < atom.length; c++) {
          atom[c] = random.nextFloat();
        }
      }
      atoms[j] = atom;
    }
    return atoms;
  }

  /**
   * The given atoms, then the columns' means under uniform noise, for rows too incomplete to be
   * drawn.
   */
  static float[][] aroundMeans(float[][] given, double[] means, Objective objective, long seed) {
    float[][] atoms = Arrays.copyOf(Vectors.copy(given), objective.fixed().length);
    SplittableRandom random = Randomness.START.generator(seed);
    double typical =
        Math.max(Float.MIN_NORMAL, MathArrays.safeNorm(means) / Math.sqrt(means.length));
    for (int j = given.length; j < atoms.length; j++) {
      atoms[j] =
          Vectors.toFloats(
              Arrays.stream(means)
                  .map(mean -> (Math.abs(mean) / typical + 0.5) * random.nextDouble())
                  .toArray());
      Vectors.normalise(atoms[j]);
    }
    return atoms;
  }

  /** Zeros, or for a published method equal positive values, which a multiplicative rule needs. */
  static float[][] codes(int atoms, Block block, Method method) {
    float[][] codes = new float[atoms][block.size()];
    for (int i = 0; i < block.size() && method.published(); i++) {
      float value = (float) (Math.sqrt(block.squaredLength(i)) / atoms);
      for (float[] code : codes) {
        code[i] = value;
      }
    }
    return codes;
  }

  /** Up to {@code count} different rows, each with a chance that follows its energy. */
  private static int[] draw(Block block, int count, SplittableRandom random) {
    double[] cumulative = new double[block.size()];
    double sum = 0;
    for (int i = 0; i < cumulative.length; i++) {
      sum += block.weights()[i] * block.squaredLength(i);
      cumulative[i] = sum;
    }
    Set<Integer> rows = new LinkedHashSet<>();
    for (int tries = 0; rows.size() < count && tries < 8 * count && sum > 0; tries++) {
      int found = Arrays.binarySearch(cumulative, random.nextDouble(sum));
      rows.add(found < 0 ? -found - 1 : found);
    }
    int[] drawn = new int[rows.size()];
    int next = 0;
    for (int row : rows) {
      drawn[next++] = row;
    }
    return drawn;
  }
}
