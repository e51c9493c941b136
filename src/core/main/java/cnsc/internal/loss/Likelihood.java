package cnsc.internal.loss;

/**
 * One row's likelihood as a weighted least-squares problem: −2 log L = (squares − 2 g·rhs +
 * g·gram·g) / φ, where φ is the dispersion.
 *
 * @param gram of which the lower triangle counts
 * @param values the number of values that tell of the noise
 * @param length the row's Euclidean length, which bounds a plausible code
 * @param errorScale what turns the loss's exact error into φ times −2 log L
 * @param isCalibrated whether the noise is known, so that φ is 1 unless the fit shows that it is
 *     more
 */
public record Likelihood(
    double[][] gram,
    double[] rhs,
    double squares,
    double values,
    double length,
    double errorScale,
    boolean isCalibrated) {
  /**
   * The rounding of single-precision atoms leaves about this share of the squares, even in an exact
   * mixture.
   */
  private static final double ROUNDING = 1e-12;

  /**
   * Estimates φ from the residual of a fit of so many atoms. Known noise is raised only by what
   * chance does not explain: two standard deviations of χ².
   */
  double dispersion(double residual, int atoms) {
    double freedom = Math.max(1, values - atoms);
    return isCalibrated
        ? Math.max(1, residual / (freedom + 2 * Math.sqrt(2 * freedom)))
        : Math.max(ROUNDING * squares, residual / freedom);
  }
}
