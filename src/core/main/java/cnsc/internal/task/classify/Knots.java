package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Interval;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A broken line that puts one attribute on the scale that all share. It is flat beyond its ends.
 *
 * @param values ascending; at least three, unless the line is flat
 * @param levels what each value becomes
 * @param mean the attribute's, with strays drawn in
 */
record Knots(double[] values, double[] levels, double mean) {
  /** So many quantiles place a value's rank to a percent or two. */
  private static final int QUANTILES = 48;

  /**
   * A value is a stray if it lies this many lengths outside the range between the outermost
   * quantiles. For a normal attribute that is ten standard deviations.
   */
  private static final double FENCE = 2;

  /**
   * The line to an attribute's ranks, or to its standard deviations. Indicators stay 0 and 1 there,
   * as rare labels would otherwise outweigh all else.
   *
   * @param sorted the attribute's values in a sample, without gaps
   */
  static Knots of(double[] sorted, boolean ranks, boolean indicator) {
    int last = sorted.length - 1;
    if (last < 0 || new Interval(sorted[0], sorted[last]).isConstant()) {
      return new Knots(new double[] {0, 1}, new double[2], last < 0 ? 0 : sorted[0]);
    }
    int outer = Math.min(last / 2, (last + QUANTILES - 1) / QUANTILES);
    int skipped = new Interval(sorted[outer], sorted[last - outer]).isConstant() ? 0 : outer;
    double margin = FENCE * (sorted[last - skipped] - sorted[skipped]);
    double low = sorted[skipped] - margin;
    double high = sorted[last - skipped] + margin;
    double[] fenced = Arrays.stream(sorted).map(x -> Math.max(low, Math.min(high, x))).toArray();
    double mean = StatUtils.mean(fenced);
    if (ranks) {
      return ranks(sorted, mean);
    }
    double deviation = indicator ? 1 : Math.sqrt(StatUtils.variance(fenced));
    double[] values = {low, mean, high};
    double[] levels = Arrays.stream(values).map(x -> (x - mean) / deviation).toArray();
    return Double.isFinite(Vectors.sum(levels))
        ? new Knots(values, levels, mean)
        : ranks(sorted, sorted[last / 2]);
  }

  /** A knot's level is its mean rank among the values, from −½ to ½. */
  private static Knots ranks(double[] sorted, double mean) {
    int n = sorted.length;
    double[] quantiles =
        IntStream.rangeClosed(0, QUANTILES)
            .mapToDouble(q -> sorted[(n - 1) * q / QUANTILES])
            .distinct()
            .toArray();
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
