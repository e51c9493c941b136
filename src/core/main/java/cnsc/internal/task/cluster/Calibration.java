package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Vectors;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/** Finds the spread that turns a partition's distances into probabilities. */
final class Calibration {
  /** The largest squared distance of points of unit length. */
  private static final double WIDEST = 4;

  /** Spreads are tried in steps of this factor, which fixes the log odds to a twentieth. */
  private static final double STEP = 1.1;

  private Calibration() {}

  /**
   * The spread that best predicts the clusters of each code's neighbours, whatever their shape. Far
   * neighbours lie outside even a clean cluster if it is small, so one fades by 1 / d⁴, as an edge
   * does. It also counts by 1 / rank, since in many dimensions all distances are alike.
   */
  static double byNeighbours(Partition partition, CodedSample sample, Graph graph) {
    int[] labels = sample.labels(partition);
    double[][] shares = new double[labels.length][partition.size()];
    for (int i = 0; i < labels.length; i++) {
      int[] neighbours = graph.neighbours()[i];
      for (int rank = 0; rank < neighbours.length; rank++) {
        double squared = Math.max(graph.squaredDistances()[i][rank], Float.MIN_NORMAL);
        shares[i][labels[neighbours[rank]]] += 1 / (squared * squared * (rank + 1));
      }
      shares[i] = MathArrays.normalizeArray(shares[i], 1);
    }
    return nearestTo(shares, partition, sample.codes(), sample.weights());
  }

  /** The spread whose memberships have the least squared error from some probabilities. */
  static double nearestTo(
      double[][] targets, Partition partition, List<double[]> codes, double[] weights) {
    double[][] scores = codes.stream().map(partition::scores).toArray(double[][]::new);
    double best = WIDEST;
    double least = Double.POSITIVE_INFINITY;
    for (double spread = WIDEST; spread > Math.ulp(1f); spread /= STEP) {
      double error = 0;
      for (int i = 0; i < targets.length; i++) {
        error +=
            weights[i]
                * Math.pow(
                    MathArrays.distance(Partition.softmax(scores[i], spread), targets[i]), 2);
      }
      if (error > least) {
        break;
      }
      least = error;
      best = spread;
    }
    return best;
  }

  /**
   * The spread 2σ² of round Gaussians at the centres. σ is measured on the line from each code's
   * centre to the next nearest, as only that direction decides between the two.
   */
  static double ofGaussians(Partition partition, CodedSample sample) {
    double[][] centres = partition.centres();
    double squares = 0;
    for (int i = 0; i < sample.size() && centres.length > 1; i++) {
      double[] point = partition.point(sample.codes().get(i));
      int[] order = Vectors.descendingOrder(Partition.closeness(centres, point));
      double[] line = Partition.unit(MathArrays.ebeSubtract(centres[order[1]], centres[order[0]]));
      double offset = Vectors.dot(MathArrays.ebeSubtract(point, centres[order[0]]), line);
      squares += sample.weights()[i] * offset * offset;
    }
    return 2 * squares / Vectors.sum(sample.weights());
  }
}
