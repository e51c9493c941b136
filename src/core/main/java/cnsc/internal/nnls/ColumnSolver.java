package cnsc.internal.nnls;

/**
 * Nonnegative least squares (NNLS) on a Gram matrix: minimises v·H·v − 2 c·v over v ≥ 0, for one c
 * after another. For one thread.
 */
public interface ColumnSolver {
  /** Overwrites v, which holds a nonnegative guess, with the minimiser. */
  void solve(double[] c, double[] v);
}
