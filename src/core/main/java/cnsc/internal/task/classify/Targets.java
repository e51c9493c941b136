package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.spi.ClassifierSize;
import java.util.Arrays;
import java.util.Comparator;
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
 * @param copies how many of the given rows each stands for
 */
public record Targets(
    List<String> classes, int[] groups, double[][] values, double[] weights, double[] copies) {
  /** Softmax temperatures are sought between 1 and this, which makes a margin of 0.1 decisive. */
  private static final double SHARPEST = 100;

  /** So many halvings find the temperature's logarithm to half a percent. */
  private static final int BISECTIONS = 10;

  /**
   * The squared error counts this much beside the Brier score, to decide among fits that are all
   * nearly perfect.
   */
  private static final double TIE_BREAK = 0.1;

  /** A row whose class is doubted more than this is on a border, or is only labelled wrongly. */
  private static final double HARD = 0.3;

  /** The multiples of the golden ratio, modulo 1, fill the unit interval evenly at every step. */
  private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

  boolean isNumeric() {
    return classes.isEmpty();
  }

  Targets chosen(int[] rows) {
    return new Targets(
        classes,
        Arrays.stream(rows).map(i -> groups[i]).toArray(),
        Arrays.stream(values).map(all -> Vectors.picked(all, rows)).toArray(double[][]::new),
        Vectors.picked(weights, rows),
        Vectors.picked(copies, rows));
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

  /** Each class's rows, so ordered that any leading part is spread evenly over all of them. */
  int[][] rowsByGroup() {
    return IntStream.range(0, values.length)
        .mapToObj(
            c -> spread(IntStream.range(0, groups.length).filter(i -> groups[i] == c).toArray()))
        .toArray(int[][]::new);
  }

  /** At most so many rows, as evenly from the classes as they allow, but one from each. */
  int[] sample(int total) {
    int[][] byGroup = rowsByGroup();
    int most =
        ClassifierSize.quota(Arrays.stream(byGroup).mapToInt(own -> own.length).toArray(), total);
    return Arrays.stream(byGroup).flatMapToInt(own -> Arrays.stream(own).limit(most)).toArray();
  }

  /** Some rows, under weights with the mean 1 that give each class its share of all rows. */
  Targets standingForAll(int[] rows) {
    Targets some = chosen(rows);
    double[] all = means();
    double[] own = some.means();
    double[] restored = new double[rows.length];
    Arrays.setAll(
        restored,
        t -> some.weights[t] * (isNumeric() ? 1 : all[some.groups[t]] / own[some.groups[t]]));
    return new Targets(
        classes,
        some.groups,
        some.values,
        MathArrays.normalizeArray(restored, rows.length),
        some.copies);
  }

  /** For each output, its weighted covariance with each column of the rows, times their number. */
  float[][] covariances(Block rows, Workers workers) {
    float[][] deviations =
        Arrays.stream(centred(means()))
            .map(own -> Vectors.toFloats(MathArrays.ebeMultiply(own, weights)))
            .toArray(float[][]::new);
    float[][] covariances = new float[values.length][rows.width()];
    rows.combine(deviations, covariances, workers);
    return covariances;
  }

  /** How badly scores predict each row: a number's error, or the doubt about the true class. */
  double[] difficulty(double[][] scores, double sharpness) {
    return IntStream.range(0, scores.length)
        .mapToDouble(
            i ->
                isNumeric()
                    ? Math.abs(scores[i][0] - values[0][i])
                    : Math.min(HARD, 1 - softmax(scores[i], sharpness)[groups[i]]))
        .toArray();
  }

  /** All rows class by class, shuffled within each at random but always alike. */
  int[] shuffledByClass() {
    int[] shuffled = MathArrays.natural(groups.length);
    MathArrays.shuffle(shuffled, new Well19937c(0));
    return Arrays.stream(shuffled)
        .boxed()
        .sorted(Comparator.comparingInt(i -> groups[i]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** Two halves of the rows, each with half of every class. */
  int[][] halves() {
    int[] order = shuffledByClass();
    return IntStream.range(0, 2)
        .mapToObj(
            side ->
                IntStream.range(0, order.length)
                    .filter(t -> t % 2 == side)
                    .map(t -> order[t])
                    .toArray())
        .toArray(int[][]::new);
  }

  static int[] spread(int[] rows) {
    double[] places = IntStream.range(0, rows.length).mapToDouble(t -> t * GOLDEN % 1).toArray();
    return Arrays.stream(Vectors.descendingOrder(places)).map(t -> rows[t]).toArray();
  }

  /** A share of right rows, or a number's error, in words. */
  String describe(double result) {
    return isNumeric()
        ? String.format(Locale.ROOT, "a root mean square error of %.4g", result)
        : String.format(Locale.ROOT, "%.1f%% right", 100 * result);
  }

  /** Judges each row's held-out scores. */
  HeldOut judge(double[][] scores) {
    double total = Vectors.sum(weights);
    double sharpness = isNumeric() ? 0 : sharpness(scores);
    double[] losses = new double[scores.length];
    for (int i = 0; i < scores.length; i++) {
      double[] probabilities = softmax(scores[i], sharpness);
      for (int c = 0; c < values.length; c++) {
        double square = Math.pow(scores[i][c] - values[c][i], 2);
        double brier = Math.pow(probabilities[c] - values[c][i], 2);
        losses[i] += weights[i] / total * (isNumeric() ? square : brier + TIE_BREAK * square);
      }
    }
    return new HeldOut(this, scores, losses, sharpness, error(scores));
  }

  /**
   * The share of the rows that these scores get wrong, or their root mean square error. Copies
   * count once, as new rows will not be oversampled.
   */
  double error(double[][] scores) {
    double[] counts = MathArrays.ebeDivide(weights, copies);
    double[] misses = new double[scores.length];
    Arrays.setAll(
        misses,
        i ->
            isNumeric()
                ? Math.pow(scores[i][0] - values[0][i], 2)
                : Vectors.largest(scores[i]) == groups[i] ? 0 : 1);
    double mean = Vectors.dot(counts, misses) / Vectors.sum(counts);
    return isNumeric() ? Math.sqrt(mean) : mean;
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
