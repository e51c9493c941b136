package cnsc.internal.guess;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.apache.commons.math3.util.MathArrays;

/**
 * The signs that attributes measure different things, and not one quantity at many places as
 * pixels, wavelengths and genes do. One quantity may differ much in size from place to place too,
 * but then its attributes repeat each other.
 */
final class MixedUnits {
  /** A value that is this many times another stands apart from it: half an order of magnitude. */
  static final double STEP = 5;

  /** A peak that is sampled finely enough to have a shape covers so many attributes. */
  static final double PEAK = 3;

  private static final double ORDER_OF_MAGNITUDE = 10;

  private final Bulk bulk;
  private final int[] columns;
  private final double[] sizes;
  private final Correlations correlations;

  /** Takes the varying columns, from the largest down. */
  MixedUnits(Bulk bulk, int[] columns, Correlations correlations) {
    this.bulk = bulk;
    this.columns = columns;
    this.correlations = correlations;
    sizes = Arrays.stream(columns).mapToDouble(bulk::size).toArray();
  }

  /**
   * Whether a few attributes stand a step above all others and outweigh them. Peaks above a floor
   * of noise do not count: they repeat each other, and the floor holds nothing.
   */
  boolean haveStep() {
    for (int top = 1; 2 * top <= sizes.length; top++) {
      if (sizes[top - 1] > STEP * sizes[top]) {
        int[] rest = Arrays.copyOfRange(columns, top, columns.length);
        return ORDER_OF_MAGNITUDE * sizes[top - 1] > sizes[0]
            && 2 * Vectors.dot(sizes, sizes, top) > Vectors.dot(sizes, sizes)
            && (correlations.copiesOfLargest() < PEAK
                || new Correlations(bulk, rest).copiesOfLargest() >= PEAK);
      }
    }
    return false;
  }

  /** Whether the quartiles of the sizes are far apart, and a few attributes would take the fit. */
  boolean differInSize(BooleanSupplier areCounts) {
    int quarter = sizes.length / 4;
    return sizes[quarter] > ORDER_OF_MAGNITUDE * sizes[sizes.length - 1 - quarter]
        && correlations.copiesOfLargest() < PEAK
        && !areCounts.getAsBoolean();
  }

  /** Whether each attribute has few others that say the same. */
  boolean areDistinct() {
    return correlations.copiesOfLargest() < PEAK && correlations.copies() < ORDER_OF_MAGNITUDE;
  }

  /** Whether no value lies in the ranges of the bulk of the attributes. */
  boolean differInLevel() {
    return bulk.overlap(columns) < Bulk.SHARE * columns.length;
  }

  /** Whether the rows differ so little beside their common level that a penalty would hide it. */
  boolean varyLittle() {
    double[] deviations = Arrays.stream(columns).mapToDouble(bulk::deviation).toArray();
    return ORDER_OF_MAGNITUDE * MathArrays.safeNorm(deviations) < MathArrays.safeNorm(sizes);
  }
}
