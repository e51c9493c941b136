package cnsc.internal.prepare;

import cnsc.spi.Choices.Scale;
import cnsc.spi.Row;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * How a row's values are scaled, with what the training rows have shown.
 *
 * <p>The scale range gives a numeric attribute as its place u in the training range, and as 1 − u.
 * A row beyond the ranges is pulled toward the centres c until it is inside, u′ = c + (u − c)/s,
 * and is then given as s·u′ and s·(1 − u′). That is nonnegative and loses nothing, and a row on the
 * plane of the training rows stays on it.
 *
 * @param scale never AUTO
 * @param divisors for each attribute: its root mean square, the inverse of its idf, or the length
 *     of its range; none under the other scales
 * @param offsets each attribute's least value, under RANGE alone
 * @param centres each attribute's c, under RANGE alone; a model of format 2 has none, and clamps
 *     each u
 */
public record Scaling(Scale scale, double[] divisors, double[] offsets, double[] centres)
    implements Serializable {
  public static final Scaling NONE = dividing(Scale.NONE, new double[0]);

  /**
   * A row with a larger s is shortened to this, so that a typing error cannot outweigh the other
   * rows.
   */
  private static final double LONGEST_STRETCH = 4;

  /** log(1 + n) for the counts that nearly all cells hold. A look-up is ten times as fast. */
  private static final double[] LOGARITHMS =
      IntStream.range(0, 256).mapToDouble(StrictMath::log1p).toArray();

  /** Any scale but RANGE. */
  public static Scaling dividing(Scale scale, double[] divisors) {
    return new Scaling(scale, divisors, new double[0], new double[0]);
  }

  /** Whether it has just what its scale needs for so many attributes. */
  public boolean suits(int attributes) {
    boolean divides = scale == Scale.ATTRIBUTES || scale == Scale.TFIDF || scale == Scale.RANGE;
    return scale != Scale.AUTO
        && divisors.length == (divides ? attributes : 0)
        && offsets.length == (scale == Scale.RANGE ? attributes : 0)
        && (centres.length == 0 || centres.length == offsets.length);
  }

  private boolean takesLogarithms() {
    return scale == Scale.LOG_ROWS || scale == Scale.TFIDF;
  }

  /**
   * Scales a row in place, under any scale but RANGE, and returns the length that it was divided
   * by, or 1.
   */
  double apply(Row row) {
    double[] values = row.values();
    if (takesLogarithms()) {
      for (int t = 0; t < row.count(); t++) {
        values[t] = logarithm(values[t]);
      }
    }
    for (int t = 0; divisors.length > 0 && t < row.count(); t++) {
      values[t] /= divisors[row.column(t)];
    }
    return scale == Scale.ROWS || takesLogarithms() ? row.normalise() : 1;
  }

  /** log(1 + |x|), with the sign of x. */
  private static double logarithm(double value) {
    int whole = (int) value;
    if (Double.isNaN(value)) {
      return value;
    }
    return whole == value && whole > 0 && whole < LOGARITHMS.length
        ? LOGARITHMS[whole]
        : Math.copySign(StrictMath.log1p(Math.abs(value)), value);
  }

  /** The inverse of {@link #apply} for one value. */
  double undo(int attribute, double value, double rowLength) {
    double unscaled = value * rowLength * (divisors.length > 0 ? divisors[attribute] : 1);
    return takesLogarithms() ? Math.copySign(Math.expm1(Math.abs(unscaled)), unscaled) : unscaled;
  }

  /**
   * Makes a row dense, with u in place of each ranged attribute and 1 − u behind all attributes,
   * and returns the length that it was divided by. An infinite value stays, to be refused.
   */
  double placeInRanges(Row row, int[] ranged) {
    int d = offsets.length;
    double[] given = row.toArray(d);
    double[] values = row.startDense(d + ranged.length);
    double stretch = 1;
    for (int a : ranged) {
      double place = divisors[a] > 0 ? (given[a] - offsets[a]) / divisors[a] : 0.5;
      given[a] = Double.isFinite(given[a]) ? place : given[a];
      if (centres.length > 0 && Double.isFinite(given[a])) {
        stretch =
            Math.max(stretch, 1 + Math.max(-place / centres[a], (place - 1) / (1 - centres[a])));
      }
    }
    double length = Math.min(stretch, LONGEST_STRETCH);
    for (int a = 0; a < d; a++) {
      values[a] = length * given[a];
    }
    for (int s = 0; s < ranged.length; s++) {
      int a = ranged[s];
      double place = stretch > 1 ? centres[a] + (given[a] - centres[a]) / stretch : given[a];
      values[a] = Double.isFinite(place) ? length * Math.max(0, Math.min(1, place)) : place;
      values[d + s] = length - values[a];
    }
    return stretch / length;
  }

  /**
   * A value from its rebuilt u and 1 − u. Where a penalty has shrunk their sum below 1, their ratio
   * counts.
   */
  double undoRange(int attribute, double high, double low, double rowLength) {
    double centre = centres.length > 0 ? centres[attribute] : 0.5;
    double sum = centres.length > 0 ? Math.min(1, high + low) : high + low;
    double place =
        sum > 0 ? centre + rowLength * (high * (1 - centre) - low * centre) / sum : centre;
    return offsets[attribute] + place * divisors[attribute];
  }
}
