package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Vectors;
import org.apache.commons.math3.stat.descriptive.moment.Variance;

/**
 * A piece of the data on a line. A rounded value stands for a whole step, and is spread evenly over
 * it, so that the gaps between rounded values divide nothing.
 *
 * @param counts how many observations each place is
 */
record Projection(double[] places, double[] counts) {
  /**
   * The variance of an even spread's end, mean + √3·σ, is so many times that of its mean: σ has a
   * fifth of that variance, which gives 1 + 3/5.
   */
  private static final double END_TO_MEAN = 1.6;

  /**
   * By how many standard errors a window between two pieces holds less than the emptier of two
   * equal windows around their means.
   */
  static double valley(Projection near, Projection far, double step) {
    double start = near.mean();
    double width = (far.mean() - start) / 2;
    double[] windows = new double[3];
    for (int w = 0; w < windows.length; w++) {
      double low = start + (w - 0.5) * width;
      windows[w] = near.within(low, low + width, step) + far.within(low, low + width, step);
    }
    double peak = Math.min(windows[0], windows[2]);
    return (peak - windows[1]) / Math.sqrt(Math.max(1, peak + windows[1]));
  }

  /**
   * The gap between two pieces in standard errors, if each reaches √3·σ from its mean. An even
   * spread does so, and thus has the gap 0 wherever it is cut. The halves of a peak overlap.
   */
  static double gap(Projection near, Projection far, double step) {
    double first = near.variance(step);
    double second = far.variance(step);
    double gap = far.mean() - near.mean() - Math.sqrt(3 * first) - Math.sqrt(3 * second);
    // A small piece may be narrow by chance, so the wider one gives the error.
    double variance = END_TO_MEAN * Math.max(first, second);
    return gap > 0 // The variance of a single point is NaN, which shows no gap.
        ? gap / Math.sqrt(variance / near.freedom() + variance / far.freedom())
        : Double.NEGATIVE_INFINITY;
  }

  double mean() {
    return Vectors.dot(places, counts) / Vectors.sum(counts);
  }

  private double variance(double step) {
    return new Variance(false).evaluate(places, counts) * places.length / freedom()
        + step * step / 12;
  }

  /** The degrees of freedom of the spread. */
  private int freedom() {
    return places.length - 1;
  }

  private double within(double low, double high, double step) {
    double width = Math.max(step, Math.ulp(1f) * (high - low));
    double count = 0;
    for (int t = 0; t < places.length; t++) {
      double shared = Math.min(places[t] + width / 2, high) - Math.max(places[t] - width / 2, low);
      count += counts[t] * Math.max(0, shared) / width;
    }
    return count;
  }
}
