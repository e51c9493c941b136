package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Divides the space of codes among clusters.
 *
 * @param rule never AUTO
 * @param projection a row for each axis of the space in which codes are compared, or none if they
 *     are compared as they are. Under MIXTURE the axes are the clusters' log odds.
 * @param spread the difference of squared distances that makes a centre e times as likely
 */
record Partition(Assignment rule, double[][] projection, double[][] centres, double spread) {
  /** A partition with a cluster on each of so many axes. */
  static Partition onAxes(Assignment rule, double[][] projection, int axes) {
    return new Partition(rule, projection, MatrixUtils.createRealIdentityMatrix(axes).getData(), 1);
  }

  int size() {
    return centres.length;
  }

  int assign(double[] code) {
    return Vectors.largest(scores(code));
  }

  /** The probabilities of the clusters, for a code that is not zero. */
  double[] memberships(double[] code) {
    return rule == Assignment.STRONGEST
        ? MathArrays.normalizeArray(scores(code), 1)
        : softmax(scores(code), spread);
  }

  Partition withSpread(double other) {
    return new Partition(rule, projection, centres, other);
  }

  /** A score for each cluster, of which the largest wins. */
  double[] scores(double[] code) {
    return switch (rule) {
      case STRONGEST -> sizes(code);
      case MIXTURE -> projected(code);
      case NEIGHBOURS -> closenessToAxes(point(code));
      default -> closeness(centres, point(code));
    };
  }

  /** Where a code lies among the centres. */
  double[] point(double[] code) {
    return unit(projection.length == 0 ? code : projected(code));
  }

  private double[] projected(double[] code) {
    double[] features = features(rule, code);
    double[] sums = new double[projection.length];
    for (int j = 0; j < features.length; j++) {
      for (int a = 0; features[j] != 0 && a < sums.length; a++) {
        sums[a] += features[j] * projection[a][j];
      }
    }
    return sums;
  }

  /** The {@link #closeness} to centres that are the unit vectors, at a cost linear in them. */
  private static double[] closenessToAxes(double[] point) {
    double lengths = 1 + Vectors.dot(point, point);
    return Arrays.stream(point).map(value -> 2 * value - lengths).toArray();
  }

  /**
   * What a rule's projection is applied to. For GRAPH, squares weaken a row's edges to far atoms,
   * which only correct the near ones. For MIXTURE the sizes sum to 1, so that a linear score can
   * hold a constant.
   */
  static double[] features(Assignment rule, double[] code) {
    return switch (rule) {
      case GRAPH -> MathArrays.ebeMultiply(unit(code), unit(code));
      case SPECTRAL -> sizes(code);
      case MIXTURE -> isZero(code) ? code : MathArrays.scale(1 / Vectors.sum(sizes(code)), code);
      default -> unit(code);
    };
  }

  /** Probabilities in proportion to exp(score / spread). */
  static double[] softmax(double[] scores, double spread) {
    double best = scores[Vectors.largest(scores)];
    double[] odds = new double[scores.length];
    Arrays.setAll(odds, c -> Math.exp((scores[c] - best) / Math.max(spread, Double.MIN_NORMAL)));
    return MathArrays.normalizeArray(odds, 1);
  }

  /** Minus the squared distance from each centre. */
  static double[] closeness(double[][] centres, double[] point) {
    return Arrays.stream(centres)
        .mapToDouble(centre -> -Math.pow(MathArrays.distance(centre, point), 2))
        .toArray();
  }

  static double[] unit(double[] vector) {
    double length = MathArrays.safeNorm(vector);
    return length > 0 ? MathArrays.scale(1 / length, vector) : vector;
  }

  static boolean isZero(double[] code) {
    return Arrays.stream(code).allMatch(value -> value == 0);
  }

  private static double[] sizes(double[] code) {
    return Arrays.stream(code).map(Math::abs).toArray();
  }
}
