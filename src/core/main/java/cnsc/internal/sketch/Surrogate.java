package cnsc.internal.sketch;

import cnsc.internal.linalg.Workers;

/**
 * What the squared error sees of X: a sketch, or the rows themselves. Codes are held by atom, as r
 * × n. One surrogate serves all starts of a job.
 */
public interface Surrogate {
  /** Sets {@code rhs} to B = F·Xᵀ, and returns H = F·Fᵀ. */
  double[][] forCodes(float[][] atoms, float[][] rhs, Workers workers);

  /** Sets {@code rhs} to C = GᵀWX, and returns A = GᵀWG. */
  double[][] forAtoms(float[][] codes, float[][] rhs, Workers workers);

  /** The ‖X‖² that goes with {@link #forAtoms} in the loss. */
  double energy();

  /** Whether {@link #forCodes} gives F·Fᵀ itself, and not that of projected atoms. */
  default boolean keepsGram() {
    return true;
  }

  /** Whether losses that follow from it differ from those on all of the data. */
  boolean estimates();
}
