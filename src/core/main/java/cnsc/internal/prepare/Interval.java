package cnsc.internal.prepare;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** The values from one to another. */
public record Interval(double least, double most) implements Serializable {
  /** It bounds nothing. */
  public static final Interval ALL =
      new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** The most distinct values that are taken for strays at either end. */
  public static final int MOST_STRAYS = 3;

  /** A stray lies this many times further from the other values than those reach. */
  public static final double STRAY_GAP = 2;

  /** A difference of equal doubles from 1/16 to 256 is a multiple of this, and up to 2¹² of it. */
  private static final double CANCELLED = 0x1p-56;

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

  /** The range of some values without their gaps, and without strays in up to one row of fifty. */
  public static Interval withoutStrays(double[] values) {
    double[] sorted = Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
    int outer = sorted.length / 50 + MOST_STRAYS + 1;
    NavigableMap<Double, Double> ends = new TreeMap<>();
    IntStream.range(0, sorted.length)
        .filter(t -> t < outer || t >= sorted.length - outer)
        .forEach(t -> ends.merge(sorted[t] + 0.0, 1.0, Double::sum));
    return sorted.length == 0 ? new Interval(0, 0) : withoutStrays(ends, sorted.length / 50.0);
  }

  /**
   * From the lowest to the highest value that several cells share. An end is open where more than a
   * few single values lie beyond, as in a long tail.
   *
   * @param single the weight of one cell
   */
  static Interval betweenSharedEnds(NavigableMap<Double, Double> weightOfValue, double single) {
    double least = firstShared(weightOfValue, single).orElse(ALL.least);
    double most = firstShared(weightOfValue.descendingMap(), single).orElse(ALL.most);
    return least < most ? new Interval(least, most) : ALL;
  }

  private static Optional<Double> firstShared(Map<Double, Double> weightOfValue, double single) {
    return weightOfValue.keySet().stream()
        .limit(MOST_STRAYS + 1)
        .filter(value -> weightOfValue.getOrDefault(value, 0.0) > single)
        .findFirst();
  }

  public double length() {
    return most - least;
  }

  /**
   * Whether the ends differ only by rounding: by two units in the last place of single precision
   * (whole numbers are exact), or by the few bits that a cancellation leaves of 0.
   */
  public boolean isConstant() {
    double size = Math.max(Math.abs(least), Math.abs(most));
    boolean residue = size <= 0x1p12 * CANCELLED && least % CANCELLED == 0 && most % CANCELLED == 0;
    return residue || length() <= Math.min(0.5, 0x1p-22 * size);
  }

  /** The nearest value inside. */
  public double clamp(double value) {
    return Math.max(least, Math.min(most, value));
  }
}
