package cnsc.internal.task.classify;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Interval;
import cnsc.spi.ClassifierSize;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.apache.commons.math3.util.MathArrays;

/**
 * How a numeric class goes on beyond an attribute's training range, where a kernel would flatten.
 *
 * @param below the slope below the range
 * @param above the slope above it
 */
record Trend(int column, Interval range, double below, double above) {
  /** The slopes are fitted to so many rows at most. */
  private static final int MOST_ROWS = 3000;

  /** This share of the rows, at either end of an attribute, tests whether its slope holds there. */
  private static final double END = 0.25;

  /** The slope at an end must be so many standard errors from 0. */
  private static final double CLEAR = 3;

  /** A value further out than so many ranges is more likely a mistake, and counts as that far. */
  private static final double FARTHEST = 5;

  /** The trends of a linear regression that the rows at the attributes' ends confirm. */
  static List<Trend> in(Examples all) {
    int[] chosen = all.targets(List.of()).sample(MOST_ROWS);
    int width = all.table().width();
    if (width > ClassifierSize.NARROW || chosen.length < 2 * (width + 1 / END)) {
      return List.of();
    }
    double[][] rows = Arrays.stream(chosen).mapToObj(all.table()::values).toArray(double[][]::new);
    Interval[] ranges = new Interval[width];
    double[][] columns = new double[width][];
    for (int a = 0; a < width; a++) {
      int column = a;
      double[] values = Arrays.stream(rows).mapToDouble(row -> row[column]).toArray();
      ranges[a] = Interval.withoutStrays(values);
      columns[a] = centredShares(values, ranges[a]);
    }
    double[] residuals = Vectors.picked(all.values(), chosen);
    double mean = StatUtils.mean(residuals);
    Arrays.setAll(residuals, i -> residuals[i] - mean);
    double[] slopes = regress(columns, residuals);
    IntStream.range(0, width).forEach(a -> Vectors.addScaled(-slopes[a], columns[a], residuals));
    return IntStream.range(0, width)
        .filter(a -> !all.table().isIndicator(a) && !ranges[a].isConstant())
        .mapToObj(a -> confirmed(a, ranges[a], columns[a], slopes[a], residuals))
        .filter(trend -> trend.below != 0 || trend.above != 0)
        .toList();
  }

  /** Values as shares of their range, less their mean. Gaps and strays get 0. */
  private static double[] centredShares(double[] values, Interval range) {
    DoublePredicate usual = value -> range.clamp(value) == value && !range.isConstant();
    double mean = Arrays.stream(values).filter(usual).average().orElse(0);
    return Arrays.stream(values)
        .map(value -> usual.test(value) ? (value - mean) / range.length() : 0)
        .toArray();
  }

  private static double[] regress(double[][] columns, double[] target) {
    try (Workers one = new Workers(1)) {
      double[] slopes =
          Arrays.stream(columns).mapToDouble(column -> Vectors.dot(column, target)).toArray();
      double[] ridge = MathArrays.scale(Ridge.JITTER * target.length, Vectors.ones(columns.length));
      Ridge.factorise(Grams.exact(Vectors.toFloats(columns), one), ridge, one)
          .solve(new double[][] {slopes}, one);
      return slopes;
    }
  }

  private static Trend confirmed(
      int column, Interval range, double[] values, double slope, double[] residuals) {
    int[] order = Vectors.descendingOrder(values);
    int count = (int) (END * order.length);
    ToDoubleFunction<int[]> atEnd =
        rows -> {
          SimpleRegression line = new SimpleRegression();
          Arrays.stream(rows)
              .forEach(i -> line.addData(values[i], residuals[i] + slope * values[i]));
          double own = line.getSlope() * Math.signum(slope);
          return own > CLEAR * line.getSlopeStdErr()
              ? Math.copySign(Math.min(own, Math.abs(slope)), slope) / range.length()
              : 0;
        };
    return new Trend(
        column,
        range,
        atEnd.applyAsDouble(Arrays.copyOfRange(order, order.length - count, order.length)),
        atEnd.applyAsDouble(Arrays.copyOf(order, count)));
  }

  /** Moves a row's value into the range. An infinite one is left for the scoring to refuse. */
  void clamp(double[] row) {
    row[column] = Double.isFinite(row[column]) ? range.clamp(row[column]) : row[column];
  }

  /** What the class gains from the end of the range to a row's value. */
  double beyond(double[] row) {
    double excess = row[column] - range.clamp(row[column]);
    double distance = Math.min(Math.abs(excess), FARTHEST * range.length());
    return excess > 0 ? above * distance : excess < 0 ? -below * distance : 0;
  }
}
