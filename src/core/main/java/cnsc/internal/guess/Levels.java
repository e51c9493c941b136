package cnsc.internal.guess;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Whether rows fall into groups by their size. If sizes vary smoothly instead, they are amounts of
 * light, sample or text, and only the rows' directions tell groups apart.
 */
final class Levels {
  /**
   * The logarithm of the width of a window of m sorted values has a standard error of 1 / √m. The
   * widest and the narrowest of some dozens lie up to three of those from their mean.
   */
  private static final double STANDARD_ERRORS = 6;

  private Levels() {}

  /** Looks for a valley in the density of the sizes: a wide window between two narrow ones. */
  static boolean areGrouped(Bulk bulk) {
    double[] sizes = bulk.logSizes();
    int window = (int) Math.ceil((1 - Bulk.SHARE) * sizes.length);
    double[] widths = new double[sizes.length - window];
    Arrays.setAll(widths, i -> sizes[i + window] - sizes[i]);
    double depth = Math.exp(STANDARD_ERRORS / Math.sqrt(window));
    for (int i = 1; i < widths.length - 1; i++) {
      double peaks =
          Math.max(StatUtils.min(widths, 0, i), StatUtils.min(widths, i, widths.length - i));
      // Sizes that were made equal, or that are whole numbers, have valleys too, but tiny ones.
      if (widths[i] > depth * peaks && widths[i] > -Math.log(Bulk.SHARE)) {
        return true;
      }
    }
    return false;
  }
}
