package cnsc.internal.sketch;

import cnsc.internal.prepare.Block;

/**
 * What the loop sees of X: a sketch, or the rows themselves. Codes are held by atom, as r × n. The
 * arrays it returns last until its next call.
 */
public interface Surrogate {
  /** A Gram matrix and right-hand sides. */
  record Normal(double[][] gram, float[][] rhs) {}

  /** The rows that it stands for, with their weights. */
  Block block();

  /** H = F·Fᵀ and B = F·Xᵀ. */
  Normal forCodes(float[][] atoms);

  /** A = GᵀWG and C = GᵀWX. */
  Normal forAtoms(float[][] codes);

  /** The ‖X‖² that goes with {@link #forAtoms} in the loss. */
  default double energy() {
    return block().energy();
  }

  /** Whether {@link #forCodes} gives F·Fᵀ itself. */
  default boolean keepsGram() {
    return true;
  }

  /** Whether losses that follow from it differ from those on all of the data. */
  boolean estimates();
}
