package cnsc.internal.prepare;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;

/**
 * The few largest distinct values of each column, each with the weight of the rows that hold it.
 */
final class Extremes implements Serializable {
  private static final long serialVersionUID = 1;

  private final int kept;

  /** Each column's places follow one another, from its largest value down. */
  private final double[] values;

  private final double[] weights;

  Extremes(int width, int kept) {
    this.kept = kept;
    values = new double[width * kept];
    weights = new double[values.length];
    Arrays.fill(values, Double.NEGATIVE_INFINITY);
  }

  /** Takes another's values without their weights, for rows that will be merged into that one. */
  void continueFrom(Extremes earlier) {
    System.arraycopy(earlier.values, 0, values, 0, values.length);
  }

  /** Whether a value would be among a column's largest. */
  boolean admits(int column, double value) {
    return value >= values[(column + 1) * kept - 1];
  }

  void add(int column, double value, double weight) {
    if (!admits(column, value)) {
      return;
    }
    int last = (column + 1) * kept - 1;
    int place = column * kept;
    while (value < values[place]) {
      place++;
    }
    if (value > values[place]) {
      System.arraycopy(values, place, values, place + 1, last - place);
      System.arraycopy(weights, place, weights, place + 1, last - place);
      values[place] = value;
      weights[place] = 0;
    }
    weights[place] += weight;
  }

  void merge(Extremes other) {
    for (int place = 0; place < values.length; place++) {
      if (other.weights[place] > 0) {
        add(place / kept, other.values[place], other.weights[place]);
      }
    }
  }

  /** A column's largest value, or −∞ if it has none. */
  double largest(int column) {
    return values[column * kept];
  }

  /** Enters a column's values, times a sign, with their weights. */
  void copyTo(int column, int sign, Map<Double, Double> weightOfValue) {
    for (int place = column * kept; place < (column + 1) * kept && weights[place] > 0; place++) {
      weightOfValue.put(sign * values[place], weights[place]);
    }
  }
}
