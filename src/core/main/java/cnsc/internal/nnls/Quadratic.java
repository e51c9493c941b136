package cnsc.internal.nnls;

/**
 * Both half-steps have this form: for each column b of {@code rhs} (r × m), minimise v·H·v − 2 b·v
 * + penalty · Σ|v| over v, which is nonnegative unless {@code signed}. H is the Gram matrix.
 */
public record Quadratic(double[][] gram, float[][] rhs, double penalty, boolean signed) {
  /** The number of unknowns in a column. */
  public int size() {
    return gram.length;
  }

  public int columns() {
    return rhs[0].length;
  }
}
