package cnsc.internal.data;

import cnsc.internal.host.Choices.Scale;
import cnsc.internal.host.Row;
import java.io.Serializable;

/**
 * How a row's values are scaled, with what the training rows have shown.
 *
 * @param scale never AUTO
 * @param divisors for each attribute: its root mean square, the inverse of its idf, or the length
 *     of its range; none under the other scales
 * @param offsets each attribute's least value, under RANGE alone
 */
public record Scaling(Scale scale, double[] divisors, double[] offsets) implements Serializable {
  public static final Scaling NONE = new Scaling(Scale.NONE, new double[0], new double[0]);

  /** Whether it has just what its scale needs for so many attributes. */
  public boolean suits(int attributes) {
    boolean divides = scale == Scale.ATTRIBUTES || scale == Scale.TFIDF || scale == Scale.RANGE;
    return scale != Scale.AUTO
        && divisors.length == (divides ? attributes : 0)
        && offsets.length == (scale == Scale.RANGE ? attributes : 0);
  }

  /** Whether a scale only multiplies values, so that sums of rows stay sums. */
  public static boolean isLinear(Scale scale) {
    return scale == Scale.NONE || scale == Scale.ATTRIBUTES || scale == Scale.ROWS;
  }

  /** Whether rows come out with unit length. */
  public boolean normalisesRows() {
    return scale == Scale.ROWS || takesLogarithms();
  }

  public boolean takesLogarithms() {
    return scale == Scale.LOG_ROWS || scale == Scale.TFIDF;
  }

  /** Scales a row in place, and returns the length that it was divided by, or 1. */
  double apply(Row row) {
    if (scale == Scale.RANGE) {
      placeInRanges(row);
      return 1;
    }
    double[] values = row.values();
    if (takesLogarithms()) {
      for (int t = 0; t < row.count(); t++) {
        values[t] = Math.copySign(StrictMath.log1p(Math.abs(values[t])), values[t]);
      }
    }
    for (int t = 0; divisors.length > 0 && t < row.count(); t++) {
      values[t] /= divisors[row.column(t)];
    }
    return normalisesRows() ? row.normalise() : 1;
  }

  /** The inverse of {@link #apply} for one value. */
  double undo(int attribute, double value, double rowLength) {
    double unscaled = value * rowLength * (divisors.length > 0 ? divisors[attribute] : 1);
    if (scale == Scale.RANGE) {
      return offsets[attribute] + unscaled;
    }
    return takesLogarithms() ? Math.copySign(Math.expm1(Math.abs(unscaled)), unscaled) : unscaled;
  }

  /**
   * The row becomes dense: each place u, then each 1 − u. An infinite value stays, to be refused.
   */
  private void placeInRanges(Row row) {
    int d = offsets.length;
    double[] given = row.toArray(d);
    double[] values = row.startDense(2 * d);
    for (int a = 0; a < d; a++) {
      double place =
          divisors[a] > 0 ? Math.max(0, Math.min(1, (given[a] - offsets[a]) / divisors[a])) : 0.5;
      values[a] = Double.isFinite(given[a]) ? place : given[a];
      values[d + a] = 1 - values[a];
    }
  }
}
