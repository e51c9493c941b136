package cnsc.internal.task.classify;

import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * How the predictions of held-out rows did.
 *
 * @param scores each row's, for each output
 * @param losses each row's weighted part in what the search minimises
 * @param sharpness the factor on the scores that makes their softmax calibrated
 * @param error the share that is wrong, or for a number the root mean square error
 */
record HeldOut(double[][] scores, double[] losses, double sharpness, double error) {
  /** A difference of so many standard errors arises by chance about once in forty. */
  private static final double CLEAR = 2;

  double loss() {
    return StatUtils.sum(losses);
  }

  /** Whether some losses are lower than others of the same rows, by more than chance. */
  static boolean areClearlyLower(double[] losses, double[] others) {
    double[] gains = MathArrays.ebeSubtract(others, losses);
    return StatUtils.mean(gains) > CLEAR * Math.sqrt(StatUtils.variance(gains) / gains.length);
  }
}
