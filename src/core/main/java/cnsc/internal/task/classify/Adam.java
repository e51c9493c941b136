package cnsc.internal.task.classify;

import org.apache.commons.math3.stat.StatUtils;

/**
 * Parameters that descend by Adam (Kingma and Ba, 2015), from 0 and under a Gaussian prior. Its
 * memories are short, as it takes only tens of steps.
 */
final class Adam {
  private static final double MOMENTUM = 0.7;
  private static final double MEMORY = 0.9;

  final double[] values;
  private final double[] means;
  private final double[] squares;
  private final double rate;
  private final double precision;
  private final double pooling;
  private int steps;

  /**
   * Starts so many parameters at 0.
   *
   * @param pooling the share of a step's divisor that all parameters have in common. At 1, those
   *     with a faint gradient hardly move
   */
  Adam(int size, double rate, double precision, double pooling) {
    values = new double[size];
    means = new double[size];
    squares = new double[size];
    this.rate = rate;
    this.precision = precision;
    this.pooling = pooling;
  }

  /** Takes this share of a full step, given the gradient of the negative log likelihood. */
  void step(double[] gradient, double share) {
    steps++;
    for (int p = 0; p < values.length; p++) {
      double slope = gradient[p] + precision * values[p];
      means[p] += (1 - MOMENTUM) * (slope - means[p]);
      squares[p] += (1 - MEMORY) * (slope * slope - squares[p]);
    }
    double common = StatUtils.mean(squares);
    double length =
        share * rate * Math.sqrt(1 - Math.pow(MEMORY, steps)) / (1 - Math.pow(MOMENTUM, steps));
    for (int p = 0; p < values.length; p++) {
      double divisor = Math.sqrt(pooling * common + (1 - pooling) * squares[p]);
      // A gradient this faint is only the rounding error of one that is 0.
      values[p] -= length * means[p] / (divisor + 1e-3);
    }
  }
}
