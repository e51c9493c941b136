package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Views;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * The space in which the classifier compares rows. Rows of one kind of attribute are compared by
 * their directions. A table in mixed units has each attribute put on a common scale instead, by a
 * broken line through some knots.
 *
 * @param features the directions; beside knots, only the names and the means that fill gaps
 * @param knots for each attribute, ascending values; none for directions
 * @param levels what each knot becomes
 */
public record Embedding(Features features, double[][] knots, double[][] levels) {
  /** So many quantiles place a value's rank to a percent or two. */
  private static final int QUANTILES = 48;

  /**
   * Levels are clipped to this size. A row beyond it is already far from every atom, and its
   * squared distance could overflow.
   */
  private static final double FARTHEST = 1e3;

  static Embedding directions(Table table, Scale scale, boolean roots, int threads) {
    return new Embedding(
        Features.learn(table, scale, roots, threads), new double[0][], new double[0][]);
  }

  /**
   * Each attribute as its rank, or in its standard deviations. Indicators stay 0 and 1 there, as
   * rare labels would otherwise outweigh all else.
   */
  static Embedding byAttribute(Table table, boolean ranks) {
    Preparation none = Preparation.none(table);
    Embedding embedding =
        new Embedding(
            new Features(false, none, Means.of(table, none), Layout.DENSE),
            new double[table.width()][],
            new double[table.width()][]);
    double[][] rows =
        IntStream.range(0, table.size()).mapToObj(table::values).toArray(double[][]::new);
    for (int a = 0; a < table.width(); a++) {
      int column = a;
      double[] values =
          Arrays.stream(rows)
              .mapToDouble(row -> row[column] + 0)
              .filter(Double::isFinite)
              .sorted()
              .toArray();
      double deviation = table.isIndicator(a) ? 1 : Math.sqrt(StatUtils.variance(values));
      double mean = embedding.features.means()[a];
      if (values.length == 0
          || values[0] == values[values.length - 1]
          || !(mean + deviation > mean)) {
        embedding.knots[a] = new double[] {0, 1};
        embedding.levels[a] = new double[2];
      } else if (ranks) {
        embedding.knots[a] =
            IntStream.rangeClosed(0, QUANTILES)
                .mapToDouble(q -> values[(values.length - 1) * q / QUANTILES])
                .distinct()
                .toArray();
        embedding.levels[a] =
            Arrays.stream(embedding.knots[a])
                .map(
                    knot ->
                        Arrays.stream(values)
                                .map(value -> Math.signum(knot - value))
                                .average()
                                .orElse(0)
                            / 2)
                .toArray();
      } else {
        embedding.knots[a] = new double[] {mean, mean + deviation};
        embedding.levels[a] = new double[] {0, 1};
      }
    }
    return embedding;
  }

  /** Points of this space as rows. */
  static Block block(float[][] points, Workers workers) {
    Table table =
        new ArrayTable(Arrays.stream(points).map(Vectors::toDoubles).toArray(double[][]::new));
    return Layout.suiting(table)
        .load(
            table, Preparation.none(table), Vectors.toFloats(Vectors.ones(points.length)), workers);
  }

  boolean isByAttribute() {
    return knots.length > 0;
  }

  /** Stretches each attribute's scale by a factor. */
  Embedding stretched(double[] factors) {
    return new Embedding(
        features,
        knots,
        IntStream.range(0, levels.length)
            .mapToObj(a -> MathArrays.scale(factors[a], levels[a]))
            .toArray(double[][]::new));
  }

  Block load(Table table, Workers workers) {
    float[] weights = Vectors.toFloats(Vectors.ones(table.size()));
    if (!isByAttribute()) {
      return features.load(table, weights, workers);
    }
    Table placed =
        Views.prepared(
            table,
            features.preparation(),
            (row, i) -> {
              row.fillGaps(features.means());
              row.makeDense(knots.length);
              for (int a = 0; a < knots.length; a++) {
                row.values()[a] =
                    Math.max(
                        -FARTHEST, Math.min(FARTHEST, follow(knots[a], levels[a], row.value(a))));
              }
            });
    return Layout.DENSE.load(placed, Preparation.none(placed), weights, workers);
  }

  /** For each row, the columns of this space in which it has no value. */
  int[][] gaps(Table table) {
    int[][] gaps = new int[table.size()][];
    Row row = new Row();
    for (int i = 0; i < gaps.length; i++) {
      table.read(i, row);
      features.preparation().apply(row);
      gaps[i] =
          IntStream.range(0, row.count())
              .filter(t -> Double.isNaN(row.value(t)))
              .map(row::column)
              .sorted()
              .toArray();
    }
    return gaps;
  }

  /** An attribute's value in the data's units, given its level. */
  double value(int attribute, double level) {
    return follow(levels[attribute], knots[attribute], level);
  }

  /**
   * Interpolates linearly between points. Two points define a line that continues beyond them; with
   * more, as for ranks, the result stays within the first and the last.
   */
  private static double follow(double[] from, double[] to, double x) {
    int found = Arrays.binarySearch(from, x);
    int right = Math.max(1, Math.min(from.length - 1, found < 0 ? -found - 1 : found));
    double share = (x - from[right - 1]) / (from[right] - from[right - 1]);
    share = from.length > 2 ? Math.max(0, Math.min(1, share)) : share;
    return to[right] == to[right - 1]
        ? to[right]
        : to[right - 1] + share * (to[right] - to[right - 1]);
  }
}
