package cnsc.internal.prepare;

import cnsc.spi.Row;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What the scale auto takes out of a row before it scales it, because it would take over the fit
 * and tells no rows apart: constant attributes, and the excess of a row with a stray value.
 *
 * @param constant the attributes that are set to 0, ascending
 * @param constants the values that they had in training, and that rebuilding gives them again
 * @param ceiling a row with a larger absolute value is shortened until it has none
 */
public record Trimming(int[] constant, double[] constants, double ceiling) implements Serializable {
  public static final Trimming NONE =
      new Trimming(new int[0], new double[0], Double.POSITIVE_INFINITY);

  public boolean isNone() {
    return constant.length == 0 && !shortens();
  }

  public boolean shortens() {
    return ceiling < Double.POSITIVE_INFINITY;
  }

  /** Whether it is consistent, for so many attributes. */
  public boolean suits(int attributes) {
    return ceiling > 0
        && constants.length == constant.length
        && Arrays.stream(constant).allMatch(a -> a >= 0 && a < attributes);
  }

  /** An attribute's place among the constant ones, or a negative number. */
  int placeOf(int attribute) {
    return Arrays.binarySearch(constant, attribute);
  }

  /**
   * Trims a row in place, and returns what it was divided by. A gap stays, and so does an infinite
   * value, to be refused.
   */
  public double apply(Row row) {
    // Text has thousands of unused words, so a sparse row looks up its own entries instead.
    boolean dense = row.isDense();
    for (int s = 0; constant.length > 0 && s < (dense ? constant.length : row.count()); s++) {
      int t = dense ? constant[s] : s;
      if ((dense || placeOf(row.column(t)) >= 0) && Double.isFinite(row.value(t))) {
        row.values()[t] = 0;
      }
    }
    double excess = shortens() ? row.peak() / ceiling : 1;
    if (excess <= 1 || Double.isInfinite(excess)) {
      return 1;
    }
    row.divide(excess);
    return excess;
  }
}
