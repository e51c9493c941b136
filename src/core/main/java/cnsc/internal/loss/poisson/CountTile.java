package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Scratch;

/** Some rows of counts x, which give the two sums of the ratios x/y that EM needs. */
sealed interface CountTile permits SparseTile, DenseTile {
  /** The atoms of one iteration, in both layouts, and the sum of each. */
  record Atoms(float[][] byColumn, float[][] byAtom, double[] totals) {}

  /** For each row, Σ f·x/y by atom. */
  float[][] gradients(float[][] codes, Atoms atoms, Scratch scratch);

  /** Adds Σ w·g·x/y to the sums of each column, and returns Σ w·x·(log(x/y) − 1). */
  double addTo(float[][] sums, float[][] codes, Atoms atoms, Scratch scratch);
}
