package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Interval;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A broken line that puts one attribute on the scale that all share. It is flat beyond its ends.
 *
 * @param values ascending; at least three, unless the line is flat
 * @param levels what each value becomes
 * @param mean the attribute's, with strays drawn in
 */
record Knots(double[] values, double[] levels, double mean) {
  /** The line of a column that marks gaps, or of an indicator. */
  static final Knots MARK = new Knots(new double[] {0, 0.5, 1}, new double[] {0, 0.5, 1}, 0);

  /** So many quantiles place a value's rank to a percent or two. */
  private static final int QUANTILES = 48;

  /**
   * A value is a stray if it lies this many lengths outside the range between the outermost
   * quantiles. For a normal attribute that is ten standard deviations.
   */
  private static final double FENCE = 2;

  /** The shares of the values that get further knots at each end, where rare classes often lie. */
  private static final double[] TAILS = {0.002, 0.006, 0.012};

  /** Makes a line from an attribute's sorted values, of which at least two differ. */
  interface Maker {
    Knots of(double[] sorted, boolean indicator);
  }

  /** The line of an attribute's sorted values, without gaps. It is flat if they are all equal. */
  static Knots of(double[] sorted, boolean indicator, Maker maker) {
    int last = sorted.length - 1;
    return last < 0 || new Interval(sorted[0], sorted[last]).isConstant()
        ? new Knots(new double[] {0, 1}, new double[2], last < 0 ? 0 : sorted[0])
        : maker.of(sorted, indicator);
  }

  /**
   * The line to an attribute's standard deviations. Indicators stay 0 and 1 there, as rare labels
   * would otherwise outweigh all else.
   */
  static Knots ofDeviations(double[] sorted, boolean indicator) {
    int last = sorted.length - 1;
    int outer = Math.min(last / 2, (last + QUANTILES - 1) / QUANTILES);
    int skipped = new Interval(sorted[outer], sorted[last - outer]).isConstant() ? 0 : outer;
    double margin = FENCE * (sorted[last - skipped] - sorted[skipped]);
    double low = sorted[skipped] - margin;
    double high = sorted[last - skipped] + margin;
    double[] fenced = Arrays.stream(sorted).map(x -> Math.max(low, Math.min(high, x))).toArray();
    double mean = StatUtils.mean(fenced);
    double deviation = indicator ? 1 : Math.sqrt(StatUtils.variance(fenced));
    double[] values = {low, mean, high};
    double[] levels = Arrays.stream(values).map(x -> (x - mean) / deviation).toArray();
    return Double.isFinite(Vectors.sum(levels))
        ? new Knots(values, levels, mean)
        : ranks(sorted, quantiles(sorted, QUANTILES).toArray(), sorted[last / 2]);
  }

  /** The line to an attribute's ranks. */
  static Knots ofRanks(double[] sorted, boolean indicator) {
    return ranks(
        sorted, quantiles(sorted, QUANTILES).toArray(), ofDeviations(sorted, indicator).mean());
  }

  /**
   * The line that a learned metric starts from: halfway between ranks and standard deviations. Its
   * knots also spread over the distinct values, as a common one takes up most quantiles.
   */
  static Knots toLearn(double[] sorted, boolean indicator) {
    Knots standard = ofDeviations(sorted, indicator);
    if (indicator) {
      return new Knots(MARK.values, MARK.levels, standard.mean());
    }
    int last = sorted.length - 1;
    double[] distinct =
        IntStream.rangeClosed(0, last)
            .filter(t -> t == 0 || sorted[t] != sorted[t - 1])
            .mapToDouble(t -> sorted[t])
            .toArray();
    double[] knots =
        Stream.of(
                quantiles(sorted, QUANTILES / 2),
                quantiles(distinct, QUANTILES / 2),
                Arrays.stream(TAILS).map(tail -> sorted[(int) (tail * last)]),
                Arrays.stream(TAILS).map(tail -> sorted[last - (int) (tail * last)]))
            .flatMapToDouble(values -> values)
            .sorted()
            .distinct()
            .toArray();
    Knots ranks = ranks(sorted, knots, standard.mean());
    double[] levels = new double[ranks.values.length];
    Arrays.setAll(
        levels,
        k ->
            (Math.sqrt(12) * ranks.levels[k]
                    + follow(standard.values, standard.levels, ranks.values[k]))
                / 2);
    return new Knots(ranks.values, levels, ranks.mean);
  }

  private static DoubleStream quantiles(double[] sorted, int count) {
    return IntStream.rangeClosed(0, count)
        .mapToDouble(q -> sorted[(sorted.length - 1) * q / count])
        .distinct();
  }

  /** A knot's level is its mean rank among the values, from −½ to ½. */
  private static Knots ranks(double[] sorted, double[] quantiles, double mean) {
    int n = sorted.length;
    double[] levels = new double[quantiles.length];
    int below = 0;
    for (int k = 0; k < quantiles.length; k++) {
      while (sorted[below] < quantiles[k]) {
        below++;
      }
      int through = below;
      while (through < n && sorted[through] == quantiles[k]) {
        through++;
      }
      levels[k] = (below + through - n) / (2.0 * n);
    }
    return quantiles.length > 2
        ? new Knots(quantiles, levels, mean)
        : new Knots(withMiddle(quantiles), withMiddle(levels), mean);
  }

  private static double[] withMiddle(double[] ends) {
    return new double[] {ends[0], ends[0] / 2 + ends[1] / 2, ends[1]};
  }

  /** The same line, shifted so that the zeros of sparse rows stay zeros. */
  Knots throughZero() {
    double shift = follow(values, levels, 0);
    return new Knots(values, Arrays.stream(levels).map(level -> level - shift).toArray(), mean);
  }

  /**
   * Interpolates linearly between points, and stays within the first and the last. Two points,
   * which classifiers of releases up to 3 have, define a line that continues beyond them.
   */
  static double follow(double[] from, double[] to, double x) {
    int found = Arrays.binarySearch(from, x);
    int right = Math.max(1, Math.min(from.length - 1, found < 0 ? -found - 1 : found));
    double share = (x - from[right - 1]) / (from[right] - from[right - 1]);
    share = from.length > 2 ? Math.max(0, Math.min(1, share)) : share;
    return to[right] == to[right - 1]
        ? to[right]
        : to[right - 1] + share * (to[right] - to[right - 1]);
  }
}
