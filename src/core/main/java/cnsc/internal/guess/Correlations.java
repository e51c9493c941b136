package cnsc.internal.guess;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** How far the largest attributes repeat each other, as neighbouring pixels and wavelengths do. */
final class Correlations {
  /** So many attributes cost two million products on a sample, which is a few milliseconds. */
  private static final int MOST_ATTRIBUTES = 128;

  /**
   * Measurements of different things leave far more than this share of their variance to their
   * weaker half of directions.
   */
  private static final double NOISE = 0.005;

  private final double[][] columns;
  private final double[] variances;
  private final double[][] correlations;

  /** The share of all attributes' variance that lies in those that are measured. */
  private final double coverage;

  /** Measures the first of some varying columns. */
  static Correlations of(Bulk bulk, int[] attributes) {
    int count = Math.min(MOST_ATTRIBUTES, attributes.length);
    double[] deviations = Arrays.stream(attributes).mapToDouble(bulk::deviation).toArray();
    return new Correlations(
        bulk.values(Arrays.copyOf(attributes, count)),
        Vectors.dot(deviations, deviations, count) / Vectors.dot(deviations, deviations));
  }

  private Correlations(double[][] columns, double coverage) {
    this.coverage = coverage;
    this.columns = columns;
    double[][] centred = Arrays.stream(columns).map(Correlations::centred).toArray(double[][]::new);
    variances = Arrays.stream(centred).mapToDouble(x -> Vectors.dot(x, x)).toArray();
    correlations = new double[columns.length][columns.length];
    for (int p = 0; p < columns.length; p++) {
      for (int q = 0; q <= p; q++) {
        double both = Math.sqrt(variances[p]) * Math.sqrt(variances[q]);
        correlations[p][q] = both > 0 ? Vectors.dot(centred[p], centred[q]) / both : 0;
        correlations[q][p] = correlations[p][q];
      }
    }
  }

  /** Subtracts the mean, and puts 0 into the gaps. */
  private static double[] centred(double[] column) {
    double mean = Arrays.stream(column).filter(Double::isFinite).average().orElse(0);
    return Arrays.stream(column).map(value -> Double.isNaN(value) ? 0 : value - mean).toArray();
  }

  /**
   * How many attributes say the same as one that a fit of unscaled values would follow, itself
   * included: ‖C‖² / ‖diag C‖² for the covariance C, raised by the variance that was not measured.
   * Each r² is lessened by the 1 / (n − 1) that chance gives it. Gaps that were set to the mean
   * have shrunk the rest by the shares of both columns that are observed.
   */
  double copies() {
    double chance = 1.0 / Math.max(2, columns[0].length - 1);
    double[] raised = new double[variances.length];
    Arrays.setAll(
        raised,
        p ->
            variances[p]
                * columns[p].length
                / Arrays.stream(columns[p]).filter(Double::isFinite).count());
    double others = 0;
    for (int p = 0; p < variances.length; p++) {
      for (int q = 0; q < p; q++) {
        others += 2 * raised[p] * raised[q] * (correlations[p][q] * correlations[p][q] - chance);
      }
    }
    return (1 + Math.max(0, others) / (1 - chance) / Vectors.dot(variances, variances)) / coverage;
  }

  /** Whether half of the directions that the complete rows could span hold all but a trace. */
  boolean hasLowRank() {
    int[] complete =
        IntStream.range(0, columns[0].length)
            .filter(i -> Arrays.stream(columns).noneMatch(column -> Double.isNaN(column[i])))
            .toArray();
    double[][] whole =
        complete.length == columns[0].length
            ? correlations
            : new Correlations(
                    Arrays.stream(columns)
                        .map(column -> Vectors.picked(column, complete))
                        .toArray(double[][]::new),
                    coverage)
                .correlations;
    int half = Math.min(columns.length, complete.length - 1) / 2;
    double[] spectrum = Eigensystem.of(columns.length, (p, q) -> whole[p][q]).values();
    return half > 0 && StatUtils.sum(spectrum, 0, half) > (1 - NOISE) * Vectors.sum(spectrum);
  }
}
