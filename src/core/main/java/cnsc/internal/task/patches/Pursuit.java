package cnsc.internal.task.patches;

import cnsc.internal.linalg.Vectors;

/**
 * Orthogonal matching pursuit that follows only a patch's products with the atoms, and touches the
 * patch itself once at the end (Rubinstein, Zibulevsky and Elad, 2008). Each thread needs its own.
 */
final class Pursuit {
  /** An atom with less than this squared length outside the span is already in it. */
  private static final double DEPENDENT = 1e-10;

  private final double[][] atoms;
  private final double[][] gram;
  private final int[] chosen;

  /** For each orthonormal direction of the chosen atoms' span, its products with all atoms. */
  private final double[][] products;

  /** The patch's length along each of those directions. */
  private final double[] lengths;

  /** A patch uses at most half as many atoms as it has values. */
  Pursuit(double[][] atoms, double[][] gram) {
    this.atoms = atoms;
    this.gram = gram;
    chosen = new int[atoms[0].length / 2];
    products = new double[chosen.length][atoms.length];
    lengths = new double[chosen.length];
  }

  /**
   * Replaces a patch by its residual, once that is no longer than 1, and returns the number of
   * atoms used.
   *
   * @param correlations the patch's products with the atoms, which are used up
   */
  int reduce(double[] patch, double[] correlations) {
    double energy = Vectors.dot(patch, patch);
    int used = 0;
    while (energy > 1 && used < chosen.length && join(used, Vectors.largest(correlations))) {
      lengths[used] = correlations[chosen[used]] / products[used][chosen[used]];
      Vectors.addScaled(-lengths[used], products[used], correlations);
      energy -= lengths[used] * lengths[used];
      used++;
    }
    // The chosen atoms' products with the directions are triangular, so the last amount comes
    // first.
    for (int k = used - 1; k >= 0; k--) {
      double amount = lengths[k] / products[k][chosen[k]];
      Vectors.addScaled(-amount, atoms[chosen[k]], patch);
      for (int earlier = 0; earlier < k; earlier++) {
        lengths[earlier] -= amount * products[earlier][chosen[k]];
      }
    }
    return used;
  }

  /** Makes the k-th direction from an atom, unless that lies in the span of the earlier ones. */
  private boolean join(int k, int atom) {
    double[] own = products[k];
    System.arraycopy(gram[atom], 0, own, 0, own.length);
    for (int earlier = 0; earlier < k; earlier++) {
      Vectors.addScaled(-products[earlier][atom], products[earlier], own);
    }
    if (own[atom] < DEPENDENT) {
      return false;
    }
    double scale = 1 / Math.sqrt(own[atom]);
    for (int j = 0; j < own.length; j++) {
      own[j] *= scale;
    }
    chosen[k] = atom;
    return true;
  }
}
