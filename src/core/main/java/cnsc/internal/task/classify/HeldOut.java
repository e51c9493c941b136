package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * How the predictions of held-out rows did.
 *
 * @param targets those rows' own
 * @param scores each row's, for each output
 * @param losses each row's weighted part in what the search minimises
 * @param sharpness the factor on the scores that makes their softmax calibrated
 * @param error the share that is wrong, or for a number the root mean square error
 */
record HeldOut(
    Targets targets, double[][] scores, double[] losses, double sharpness, double error) {

  /** The prior precision of an offset to a class's log odds, worth about eight doubtful rows. */
  private static final double OFFSET_PRIOR = 2;

  /** A class is rare if it has less than this part of an equal share. */
  private static final double RARE = 0.1;

  /** The offsets and the sharpness are fitted in turn, and settle in so many rounds. */
  private static final int ROUNDS = 6;

  double loss() {
    return StatUtils.sum(losses);
  }

  /** By how many standard errors these losses are lower than others of the same rows. */
  double leadOver(HeldOut other) {
    double[] gains = MathArrays.ebeSubtract(other.losses, losses);
    return StatUtils.mean(gains) / Math.sqrt(StatUtils.variance(gains) / gains.length);
  }

  /** These scores in some rows, and another fit's in the rest. */
  HeldOut where(IntPredicate own, HeldOut other) {
    return targets.judge(
        IntStream.range(0, scores.length)
            .mapToObj(i -> (own.test(i) ? scores : other.scores)[i])
            .toArray(double[][]::new));
  }

  HeldOut shifted(double[] offsets) {
    return targets.judge(
        Arrays.stream(scores).map(own -> MathArrays.ebeAdd(own, offsets)).toArray(double[][]::new));
  }

  /**
   * What to add to each rare class's score, so that its probabilities sum to its count. A sharpness
   * alone leaves it too unlikely where it occurs.
   */
  double[] offsets() {
    double[] offsets = new double[targets.values().length];
    double[] shares = targets.means();
    int[] rare =
        IntStream.range(0, shares.length)
            .filter(c -> !targets.isNumeric() && shares[c] > 0 && shares[c] < RARE / shares.length)
            .toArray();
    HeldOut current = this;
    for (int round = 0; round < ROUNDS && rare.length > 0; round++) {
      double factor = current.sharpness;
      double[] excess = MathArrays.scale(OFFSET_PRIOR * factor, offsets);
      double[] curvature = MathArrays.scale(OFFSET_PRIOR, Vectors.ones(offsets.length));
      for (int i = 0; i < scores.length; i++) {
        double[] probabilities = Targets.softmax(current.scores[i], factor);
        for (int c : rare) {
          excess[c] += targets.weights()[i] * (probabilities[c] - targets.values()[c][i]);
          // Twice the diagonal bounds the Hessian, so the classes can all move at once.
          curvature[c] += 2 * targets.weights()[i] * probabilities[c] * (1 - probabilities[c]);
        }
      }
      Arrays.setAll(offsets, c -> offsets[c] - excess[c] / curvature[c] / factor);
      current = shifted(offsets);
    }
    return offsets;
  }

  /** A class's recall and precision, each NaN if it is of no rows. */
  double[] recallAndPrecision(int label) {
    double found = 0;
    double actual = 0;
    double predicted = 0;
    for (int i = 0; i < scores.length; i++) {
      double count = targets.weights()[i] / targets.copies()[i];
      double hit = Vectors.largest(scores[i]) == label ? count : 0;
      found += hit * targets.values()[label][i];
      actual += count * targets.values()[label][i];
      predicted += hit;
    }
    return new double[] {found / actual, found / predicted};
  }
}
