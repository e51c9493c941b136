package cnsc.sketch;

import org.apache.commons.math3.special.Gamma;

/** Stable random variables, by the method of Chambers, Mallows and Stuck (1976). */
final class Stable {
  private Stable() {}

  /**
   * Draws a symmetric α-stable number. Its characteristic function is exp(−|t|^α), so its variance
   * is 2 at α = 2.
   */
  static double symmetric(double alpha, long stream, int j) {
    double angle = angle(stream, j);
    if (alpha == 1) {
      return Math.tan(angle);
    }
    return alpha == 2
        ? 2 * Math.sin(angle) * Math.sqrt(exponential(stream, j))
        : general(alpha, angle, 0, exponential(stream, j));
  }

  /**
   * Draws a skewed α-stable number Z, with β = 1 and the scale cos(κπ/2)^(1/α). Below α = 1, Z is
   * positive and E exp(−sZ) = exp(−s^α).
   */
  static double skewed(double alpha, long stream, int j) {
    return general(
        alpha,
        angle(stream, j),
        Math.PI / 2 * (alpha < 1 ? alpha : alpha - 2),
        exponential(stream, j));
  }

  /** Π|yⱼ|^(α/k) / C, which is unbiased for the α-th power of the scale of k symmetric values. */
  static double geometricMean(double alpha, double[] values) {
    int k = values.length;
    double logC =
        k
            * (Math.log(2 / Math.PI * Math.sin(Math.PI * alpha / (2 * k)))
                + Gamma.logGamma(alpha / k)
                + Gamma.logGamma(1 - 1.0 / k));
    double logs = 0;
    for (double value : values) {
      logs += Math.log(Math.abs(value));
    }
    return Math.exp(alpha / k * logs - logC);
  }

  private static double general(double alpha, double angle, double turn, double exponential) {
    double turned = alpha * angle + turn;
    return Math.sin(turned)
        * Math.exp(
            ((1 - alpha) * Math.log(Math.cos(angle - turned) / exponential)
                    - Math.log(Math.cos(angle)))
                / alpha);
  }

  private static double angle(long stream, int j) {
    return Math.PI * (Hashing.uniform(stream, 2L * j) - 0.5);
  }

  private static double exponential(long stream, int j) {
    return -Math.log(Hashing.uniform(stream, 2L * j + 1));
  }
}
