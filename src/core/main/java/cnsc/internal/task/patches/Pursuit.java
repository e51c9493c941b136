package cnsc.internal.task.patches;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Vectors;
import org.apache.commons.math3.util.MathArrays;

/**
 * Orthogonal matching pursuit that follows only a patch's products with the atoms, and touches the
 * patch itself once at the end (Rubinstein, Zibulevsky and Elad, 2008). Each thread needs its own.
 */
final class Pursuit {
  /** An atom with less than this squared length outside the span is already in it. */
  private static final double DEPENDENT = 1e-4;

  private final float[][] atoms;
  private final float[][] gram;
  private final int[] chosen;

  /** For each orthonormal direction of the chosen atoms' span, its products with all atoms. */
  private final float[][] products;

  /** The patch's length along each of those directions. */
  private final float[] lengths;

  private final float[] overlaps;
  private final int[] directions;

  /** A patch uses at most half as many atoms as it has values. */
  Pursuit(float[][] atoms, float[][] gram) {
    this.atoms = atoms;
    this.gram = gram;
    chosen = new int[atoms[0].length / 2];
    products = new float[chosen.length][atoms.length];
    lengths = new float[chosen.length];
    overlaps = new float[chosen.length];
    directions = MathArrays.natural(chosen.length);
  }

  /**
   * Replaces a patch by its residual, once that is no longer than 1, and returns the number of
   * atoms used.
   *
   * @param correlations the patch's products with the atoms, which are used up
   */
  int reduce(float[] patch, float[] correlations) {
    double energy = Vectors.dot(patch, patch);
    int used = 0;
    while (energy > 1 && used < chosen.length && join(used, largest(correlations))) {
      lengths[used] = correlations[chosen[used]] / products[used][chosen[used]];
      Vectors.addScaled(-lengths[used], products[used], correlations);
      energy -= lengths[used] * lengths[used];
      used++;
    }
    // The chosen atoms' products with the directions are triangular, so the last amount comes
    // first.
    for (int k = used - 1; k >= 0; k--) {
      float amount = lengths[k] / products[k][chosen[k]];
      Vectors.addScaled(-amount, atoms[chosen[k]], patch);
      for (int earlier = 0; earlier < k; earlier++) {
        lengths[earlier] -= amount * products[earlier][chosen[k]];
      }
    }
    return used;
  }

  private static int largest(float[] values) {
    int best = 0;
    float most = values[0];
    for (int j = 1; j < values.length; j++) {
      if (values[j] > most) {
        most = values[j];
        best = j;
      }
    }
    return best;
  }

  /** Makes the k-th direction from an atom, unless that lies in the span of the earlier ones. */
  private boolean join(int k, int atom) {
    float[] own = products[k];
    System.arraycopy(gram[atom], 0, own, 0, own.length);
    for (int earlier = 0; earlier < k; earlier++) {
      overlaps[earlier] = -products[earlier][atom];
    }
    Kernel.gather(overlaps, directions, 0, k, products, own, 0, own.length);
    if (own[atom] < DEPENDENT) {
      return false;
    }
    Vectors.scale(own, (float) (1 / Math.sqrt(own[atom])));
    chosen[k] = atom;
    return true;
  }
}
