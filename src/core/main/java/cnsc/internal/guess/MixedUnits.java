package cnsc.internal.guess;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The signs that attributes measure different things, and not one quantity at many places as
 * pixels, wavelengths and genes do. One quantity may differ much in size from place to place too,
 * but then its attributes repeat each other.
 */
final class MixedUnits {
  /** A value that is this many times another stands apart from it. */
  private static final double STEP = 5;

  /** A peak that is sampled finely enough to have a shape covers so many attributes. */
  private static final double PEAK = 3;

  private static final double ORDER_OF_MAGNITUDE = 10;

  private final Bulk bulk;
  private final int[] columns;
  private final double[] sizes;
  private final Correlations correlations;

  /** Takes the varying columns, from the largest down. */
  MixedUnits(Bulk bulk, int[] columns) {
    this.bulk = bulk;
    this.columns = columns;
    correlations = Correlations.of(bulk, columns);
    sizes = Arrays.stream(columns).mapToDouble(bulk::size).toArray();
  }

  /** Whether up to half of the attributes stand a step above all others, and outweigh them. */
  boolean haveStep() {
    double energy = Vectors.dot(sizes, sizes);
    return IntStream.rangeClosed(1, sizes.length / 2)
        .filter(top -> sizes[top - 1] > STEP * sizes[top])
        .filter(top -> 2 * Vectors.dot(sizes, sizes, top) > energy)
        .limit(1)
        .anyMatch(top -> !repeatEachOther() || !arePeaks(top));
  }

  /** Whether the step is only a peak's steep flank, or its foot above a floor of noise around 0. */
  private boolean arePeaks(int top) {
    int[] rest = Arrays.copyOfRange(columns, top, columns.length);
    return sizes[0] > ORDER_OF_MAGNITUDE * sizes[top - 1]
        || (Arrays.stream(rest).filter(bulk::reachesZero).count() >= Bulk.SHARE * rest.length
            && Correlations.of(bulk, rest).copies() < PEAK);
  }

  boolean repeatEachOther() {
    return correlations.copies() >= PEAK;
  }

  /** Whether the bulk of the sizes lie far apart, so that a few attributes would take the fit. */
  boolean differInSize() {
    int outside = (int) ((1 - Bulk.SHARE) * sizes.length);
    return sizes[outside] > ORDER_OF_MAGNITUDE * sizes[sizes.length - 1 - outside]
        && !repeatEachOther();
  }

  /** Whether the rows mix far fewer parts than they have attributes, almost without noise. */
  boolean areMixtures() {
    return correlations.hasLowRank();
  }

  /**
   * Whether no value lies in the ranges of the bulk of the attributes, each of which varies on its
   * own.
   */
  boolean differInLevel() {
    return bulk.overlap(columns) < Bulk.SHARE * columns.length && !repeatEachOther();
  }

  /** Whether the rows differ so little beside their common level that a penalty would hide it. */
  boolean varyLittle() {
    double[] deviations = Arrays.stream(columns).mapToDouble(bulk::deviation).toArray();
    return ORDER_OF_MAGNITUDE * MathArrays.safeNorm(deviations) < MathArrays.safeNorm(sizes);
  }
}
