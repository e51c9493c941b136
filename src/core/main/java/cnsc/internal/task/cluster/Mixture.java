package cnsc.internal.task.cluster;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/**
 * A mixture of the points, fitted by EM (Dempster, Laird and Rubin, 1977). Within a cluster the
 * attributes are independent: labels have discrete distributions, and numbers Gaussian ones whose
 * variances all clusters share. So a point's log odds are linear in its values.
 */
final class Mixture {
  /** Rounds after which the starts are compared; EM gains most in its first few. */
  private static final int TRIAL_ROUNDS = 10;

  /** EM usually ends far sooner; this only bounds its time. */
  private static final int MOST_ROUNDS = 100;

  /** EM ends when a round moves less than this share of the weight to other clusters. */
  private static final double SETTLED = 1e-3;

  private final Points points;
  private final int clusters;
  private final double total;

  /** Each column's weighted sum of squares. */
  private final double[] squares;

  /** Each point's weight in observations, whose mean is 1. */
  private final double[] weights;

  /**
   * The state after a round.
   *
   * @param logOdds for each point, the log of its joint density with each cluster, less their mean
   */
  record Fit(double[][] logOdds, double[][] memberships, double logLikelihood) {}

  Mixture(Points points, int clusters) {
    this.points = points;
    this.clusters = clusters;
    total = points.size();
    weights = MathArrays.normalizeArray(points.weights(), total);
    squares = new double[points.width()];
    for (int i = 0; i < points.size(); i++) {
      points.row(i).addSquares(weights[i], squares);
    }
  }

  /** The likeliest fit from some starts, each of which gives every point a cluster. */
  Fit fit(List<int[]> starts) {
    Fit best =
        starts.stream()
            .map(this::trial)
            .max(Comparator.comparingDouble(Fit::logLikelihood))
            .orElseThrow();
    return improve(best, MOST_ROUNDS);
  }

  /** The fit after a few rounds from one start. */
  Fit trial(int[] labels) {
    double[][] memberships = new double[labels.length][clusters];
    for (int i = 0; i < labels.length; i++) {
      memberships[i][labels[i]] = 1;
    }
    return improve(round(memberships), TRIAL_ROUNDS);
  }

  private Fit improve(Fit start, int rounds) {
    Fit fit = start;
    double moved = total;
    for (int round = 0; round < rounds && moved > SETTLED * total; round++) {
      Workers.stopIfInterrupted();
      Fit next = round(fit.memberships());
      moved = 0;
      for (int i = 0; i < points.size(); i++) {
        moved += weights[i] * MathArrays.distance1(fit.memberships()[i], next.memberships()[i]) / 2;
      }
      fit = next;
    }
    return fit;
  }

  private Fit round(double[][] memberships) {
    double[] sizes = new double[clusters];
    double[][] sums = new double[clusters][points.width()];
    for (int i = 0; i < points.size(); i++) {
      for (int c = 0; c < clusters; c++) {
        if (memberships[i][c] > Math.ulp(1f)) {
          sizes[c] += weights[i] * memberships[i][c];
          points.row(i).addTo(weights[i] * memberships[i][c], sums[c]);
        }
      }
    }
    double[] intercepts = Arrays.stream(sizes).map(size -> Math.log((size + 1) / total)).toArray();
    double[][] slopes = new double[points.width()][clusters];
    double shared = 0;
    for (int a = 0; a < points.width(); a++) {
      int column = a;
      double[] own = Arrays.stream(sums).mapToDouble(sum -> sum[column]).toArray();
      shared += estimate(a, own, sizes, slopes[a], intercepts);
    }
    return expect(slopes, intercepts, shared);
  }

  /**
   * Sets a column's slopes and adds to the intercepts. Each cluster also counts one average point,
   * so that no label is impossible in it.
   *
   * @return the column's part of the log likelihood that is the same in every cluster
   */
  private double estimate(
      int column, double[] sums, double[] sizes, double[] slopes, double[] intercepts) {
    double mean = Vectors.sum(sums) / total;
    double[] means = new double[clusters];
    Arrays.setAll(means, c -> (sums[c] + mean) / (sizes[c] + 1));
    if (points.isIndicator(column)) {
      Arrays.setAll(slopes, c -> mean > 0 ? Math.log(means[c]) : 0);
      return 0;
    }
    double variance = squares[column] / total - mean * mean;
    if (variance <= Math.ulp(1f) * mean * mean) {
      return 0; // The column is constant in single precision.
    }
    double within = squares[column] + variance;
    for (int c = 0; c < clusters; c++) {
      within += means[c] * (sizes[c] * means[c] - 2 * sums[c]);
    }
    // Rounding to a step h has the variance h²/12. With less, one value would be worth a cluster.
    within = Math.max(within / (total + 1), Math.pow(points.steps()[column], 2) / 12);
    for (int c = 0; c < clusters; c++) {
      slopes[c] = means[c] / within;
      intercepts[c] -= means[c] * means[c] / (2 * within);
    }
    return -(total * Math.log(within) + squares[column] / within) / 2;
  }

  private Fit expect(double[][] slopes, double[] intercepts, double shared) {
    double[][] logOdds = new double[points.size()][];
    double[][] memberships = new double[points.size()][];
    double[] likelihoods = new double[points.size()];
    points
        .workers()
        .run(
            points.size(),
            (double) points.size() * points.width() * clusters,
            (i, scratch) -> {
              double[] logs = intercepts.clone();
              SparseVector row = points.row(i);
              double[] negated = MathArrays.scale(-1, Vectors.toDoubles(row.values()));
              Vectors.subtractRows(slopes, row.columns(), negated.length, negated, logs, clusters);
              memberships[i] = Partition.softmax(logs, 1);
              int likeliest = Vectors.largest(logs);
              likelihoods[i] = logs[likeliest] - Math.log(memberships[i][likeliest]);
              double mean = Vectors.sum(logs) / clusters;
              logOdds[i] = Arrays.stream(logs).map(log -> log - mean).toArray();
            });
    return new Fit(logOdds, memberships, shared + Vectors.dot(weights, likelihoods));
  }
}
