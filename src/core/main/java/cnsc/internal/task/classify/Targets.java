package cnsc.internal.task.classify;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;

/**
 * The targets of the training rows: an indicator for each class, or one number.
 *
 * @param groups each row's class; 0 for all if the target is a number
 * @param values for each output, each row's value
 * @param weights each row's weight, with the mean 1
 */
public record Targets(List<String> classes, int[] groups, double[][] values, double[] weights) {
  /** Softmax temperatures are sought between 1 and this, which makes a margin of 0.1 decisive. */
  private static final double SHARPEST = 100;

  /** So many halvings find the temperature's logarithm to half a percent. */
  private static final int BISECTIONS = 10;

  /**
   * The squared error counts this much beside the Brier score, to decide among fits that are all
   * nearly perfect.
   */
  private static final double TIE_BREAK = 0.1;

  /**
   * How predictions of held-out rows did.
   *
   * @param loss what the search minimises
   * @param sharpness the factor on the scores that makes their softmax calibrated
   * @param result the share that is right, or for a number the root mean square error
   */
  record HeldOut(double loss, double sharpness, double result) {}

  boolean isNumeric() {
    return classes.isEmpty();
  }

  Targets chosen(int[] rows) {
    return new Targets(
        classes,
        Arrays.stream(rows).map(i -> groups[i]).toArray(),
        Arrays.stream(values).map(all -> Vectors.picked(all, rows)).toArray(double[][]::new),
        Vectors.picked(weights, rows));
  }

  /** Each output's weighted mean. */
  double[] means() {
    return Arrays.stream(values)
        .mapToDouble(all -> Vectors.dot(all, weights) / Vectors.sum(weights))
        .toArray();
  }

  /** The values with these means subtracted. */
  double[][] centred(double[] means) {
    return IntStream.range(0, means.length)
        .mapToObj(c -> Arrays.stream(values[c]).map(value -> value - means[c]).toArray())
        .toArray(double[][]::new);
  }

  /** Each class's rows, in a random order. */
  int[][] rowsByGroup(long seed) {
    int[] order = MathArrays.natural(groups.length);
    MathArrays.shuffle(order, new Well19937c(Randomness.HOLD_OUT.generator(seed).nextLong()));
    return IntStream.range(0, values.length)
        .mapToObj(c -> Arrays.stream(order).filter(i -> groups[i] == c).toArray())
        .toArray(int[][]::new);
  }

  String describe(HeldOut heldOut) {
    return isNumeric()
        ? String.format(Locale.ROOT, "a root mean square error of %.4g", heldOut.result())
        : String.format(Locale.ROOT, "%.1f%% right", 100 * heldOut.result());
  }

  /** Judges each row's held-out scores. */
  HeldOut judge(double[][] scores) {
    double total = Vectors.sum(weights);
    double sharpness = isNumeric() ? 0 : sharpness(scores);
    double squares = 0;
    double brier = 0;
    double right = 0;
    for (int i = 0; i < scores.length; i++) {
      double[] probabilities = softmax(scores[i], sharpness);
      right += Vectors.largest(scores[i]) == groups[i] ? weights[i] / total : 0;
      for (int c = 0; c < values.length; c++) {
        squares += weights[i] / total * Math.pow(scores[i][c] - values[c][i], 2);
        brier += weights[i] / total * Math.pow(probabilities[c] - values[c][i], 2);
      }
    }
    return isNumeric()
        ? new HeldOut(squares, 0, Math.sqrt(squares))
        : new HeldOut(brier + TIE_BREAK * squares, sharpness, right);
  }

  /**
   * Temperature scaling: the likelihood is greatest where the expected score equals the true
   * class's. One more row, spread over all classes, keeps that finite (Platt, 1999).
   */
  private double sharpness(double[][] scores) {
    double smoothing = 1.0 / (scores.length + 2);
    double low = 1;
    double high = SHARPEST;
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = Math.sqrt(low * high);
      double excess = 0;
      for (int i = 0; i < scores.length; i++) {
        excess +=
            weights[i]
                * (Vectors.dot(softmax(scores[i], middle), scores[i])
                    - (1 - smoothing) * scores[i][groups[i]]
                    - smoothing * Vectors.sum(scores[i]) / scores[i].length);
      }
      low = excess < 0 ? middle : low;
      high = excess < 0 ? high : middle;
    }
    return low;
  }

  /** exp(sharpness·score), as shares of their sum. */
  public static double[] softmax(double[] scores, double sharpness) {
    double largest = scores[Vectors.largest(scores)];
    double[] odds = new double[scores.length];
    for (int c = 0; c < odds.length; c++) {
      odds[c] = FastMath.exp(sharpness * (scores[c] - largest));
    }
    MathArrays.scaleInPlace(1 / Vectors.sum(odds), odds);
    return odds;
  }
}
