package cnsc.internal.task.classify;

import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.report.Note;
import cnsc.spi.ClassifierSize;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.apache.commons.math3.util.FastMath;

/**
 * Whether a class that is written as numbers is better learned as labels or as a number. Both are
 * fitted to a sample, and compared by the probabilities that they give to held-out rows' values.
 *
 * @param reason why, in words
 */
public record LabelOrNumber(boolean isNumber, String reason) {
  /** Half of the search's rows, so that two more searches add a quarter to its cost. */
  private static final int ROWS = ClassifierSize.SEARCHED_ROWS / 2;

  /**
   * A label is predicted from its other rows in the same half of a {@link Search}, which needs two
   * rows in each.
   */
  private static final int FEWEST_ROWS_PER_LABEL = 4;

  /** The verdict as a line of the summary. */
  public Note note() {
    return Note.Topic.GUESS.of(
        "the class is " + (isNumber ? "a number" : "a label") + ", because " + reason);
  }

  /**
   * Measures both readings.
   *
   * @param numbers each row's class; NaN leaves it out
   */
  public static LabelOrNumber of(Table table, double[] numbers, Settings settings) {
    Examples all = Examples.of(table, numbers, settings.get(Setting.THREADS));
    double[] distinct = distinct(all.values());
    if (distinct.length <= 2) {
      return new LabelOrNumber(false, "it has no more than two values");
    }
    if (new Median().evaluate(counts(all.values(), distinct)) < FEWEST_ROWS_PER_LABEL) {
      return new LabelOrNumber(true, "most of its values have too few rows for labels");
    }
    Examples sample = sample(all, distinct);
    double[] values = distinct(sample.values());
    int[] places =
        Arrays.stream(sample.values())
            .mapToInt(v -> Arrays.binarySearch(values, v + 0.0))
            .toArray();
    List<String> names = Arrays.stream(values).mapToObj(Double::toString).toList();
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Targets labels = sample.with(Arrays.stream(places).asDoubleStream().toArray()).targets(names);
      HeldOut asLabels =
          new Search(sample, labels, settings, workers).run(loss -> {}).fit().heldOut();
      HeldOut asNumber =
          new Search(sample, sample.targets(List.of()), settings, workers)
              .run(loss -> {})
              .fit()
              .heldOut();
      List<double[]> ofLabels =
          Arrays.stream(asLabels.scores())
              .map(scores -> Targets.softmax(scores, asLabels.sharpness()))
              .toList();
      List<double[]> ofNumber = probabilities(asNumber, sample.values(), values);
      double logOdds = logLikelihood(ofNumber, places) - logLikelihood(ofLabels, places);
      return verdict(logOdds, places.length, distinct.length);
    }
  }

  /**
   * A reading wins if it makes n held-out rows at least n times as likely, the price of two
   * parameters in Schwarz's criterion. In a tie, values are labels if they are no more than a
   * histogram's bins by Sturges' rule.
   */
  private static LabelOrNumber verdict(double logOddsOfNumber, int rows, int values) {
    if (Math.abs(logOddsOfNumber) > Math.log(rows)) {
      return new LabelOrNumber(logOddsOfNumber > 0, "that predicts held-out rows better");
    }
    boolean many = values > 1 + FastMath.log(2, rows);
    return new LabelOrNumber(
        many,
        "both readings predict held-out rows about as well, and its values are "
            + (many ? "many" : "few"));
  }

  /** Where the values are too many for each to repeat in the sample, it has only every k-th. */
  private static Examples sample(Examples all, double[] distinct) {
    int step = (distinct.length * FEWEST_ROWS_PER_LABEL + ROWS - 1) / ROWS;
    int[] rows =
        IntStream.range(0, all.values().length)
            .filter(i -> Arrays.binarySearch(distinct, all.values()[i] + 0.0) % step == 0)
            .toArray();
    return all.chosen(Arrays.stream(Targets.spread(rows)).limit(ROWS).toArray());
  }

  private static double[] distinct(double[] values) {
    return Arrays.stream(values).map(value -> value + 0.0).sorted().distinct().toArray();
  }

  private static double[] counts(double[] values, double[] distinct) {
    double[] counts = new double[distinct.length];
    Arrays.stream(values).forEach(value -> counts[Arrays.binarySearch(distinct, value + 0.0)]++);
    return counts;
  }

  /**
   * Each row's probabilities of the distinct values, given its predicted number. Predictions are
   * taken to be normal around a line through the true values, and Bayes' rule adds how common each
   * value is.
   */
  private static List<double[]> probabilities(
      HeldOut predicted, double[] truth, double[] distinct) {
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, truth.length).forEach(i -> line.addData(truth[i], predicted.scores()[i][0]));
    double variance = line.getMeanSquareError() + Math.ulp(line.getTotalSumSquares());
    double[] counts = counts(truth, distinct);
    return Arrays.stream(predicted.scores())
        .map(
            score ->
                IntStream.range(0, counts.length)
                    .mapToDouble(
                        v ->
                            Math.log(counts[v])
                                - Math.pow(score[0] - line.predict(distinct[v]), 2)
                                    / (2 * variance))
                    .toArray())
        .map(logOdds -> Targets.softmax(logOdds, 1))
        .toList();
  }

  /** The log likelihood of the rows' values. One more row, spread over all, keeps it finite. */
  private static double logLikelihood(List<double[]> probabilities, int[] places) {
    double floor = 1.0 / places.length / probabilities.get(0).length;
    return IntStream.range(0, places.length)
        .mapToDouble(i -> Math.log(probabilities.get(i)[places[i]] + floor))
        .sum();
  }
}
