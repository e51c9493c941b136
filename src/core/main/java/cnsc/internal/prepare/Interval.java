package cnsc.internal.prepare;

import java.io.Serializable;
import java.util.NavigableMap;
import org.apache.commons.math3.stat.StatUtils;

/** The values from one to another. */
public record Interval(double least, double most) implements Serializable {
  /** It bounds nothing. */
  public static final Interval ALL =
      new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** The most distinct values that are taken for strays at either end. */
  static final int MOST_STRAYS = 3;

  /** A stray lies this many times further from the other values than those reach. */
  private static final double STRAY_GAP = 2;

  /**
   * The range of an attribute without its strays, such as typing errors and marks like −999.
   *
   * @param weightOfValue its lowest and highest values, one more of each than may be strays
   * @param rare the most weight that the strays at one end may have
   */
  static Interval withoutStrays(NavigableMap<Double, Double> weightOfValue, double rare) {
    double[] values = weightOfValue.keySet().stream().mapToDouble(value -> value).toArray();
    double[] weights = weightOfValue.values().stream().mapToDouble(weight -> weight).toArray();
    int last = values.length - 1;
    Interval best = new Interval(values[0], values[last]);
    for (int low = 0; low <= MOST_STRAYS; low++) {
      for (int high = last; high > low && high >= last - MOST_STRAYS; high--) {
        Interval rest = new Interval(values[low], values[high]);
        double gap = STRAY_GAP * rest.length();
        boolean apartBelow = low == 0 || values[low] - values[low - 1] > gap;
        boolean apartAbove = high == last || values[high + 1] - values[high] > gap;
        boolean fewBelow = low == 0 || StatUtils.sum(weights, 0, low) <= rare;
        boolean fewAbove = high == last || StatUtils.sum(weights, high + 1, last - high) <= rare;
        boolean strays = apartBelow && apartAbove && fewBelow && fewAbove;
        best = strays && rest.length() < best.length() ? rest : best;
      }
    }
    return best;
  }

  double length() {
    return most - least;
  }

  /** The largest absolute value. */
  double size() {
    return Math.max(Math.abs(least), Math.abs(most));
  }

  /** The nearest value inside. */
  double clamp(double value) {
    return Math.max(least, Math.min(most, value));
  }
}
