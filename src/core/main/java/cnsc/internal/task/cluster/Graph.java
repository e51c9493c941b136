package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.spi.NearestNeighbours;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * A graph that joins each node to its nearest neighbours.
 *
 * @param weights the weight of the rows that each node stands for
 * @param neighbours each node's, the nearest first
 * @param squaredDistances to those
 */
record Graph(double[] weights, int[][] neighbours, double[][] squaredDistances) {
  /** Ten is customary: enough to hold a cluster together, and few enough to stay inside it. */
  static final int NEIGHBOURS = 10;

  /** Takes the squared distances from one node to all. A small graph has √n neighbours. */
  static Graph of(double[] weights, Workers workers, IntFunction<double[]> squaredDistancesFrom) {
    int n = weights.length;
    int count = Math.min(NEIGHBOURS, (int) Math.sqrt(n - 1));
    int[][] neighbours = new int[n][];
    double[][] distances = new double[n][];
    workers.run(
        n,
        32.0 * n * n,
        (i, scratch) -> {
          double[] closeness = squaredDistancesFrom.apply(i);
          for (int j = 0; j < n; j++) {
            closeness[j] = closeness[j] > 0 ? -closeness[j] : -0.0;
          }
          closeness[i] = Double.NEGATIVE_INFINITY;
          neighbours[i] = NearestNeighbours.largest(closeness, count);
          distances[i] = Arrays.stream(neighbours[i]).mapToDouble(j -> -closeness[j]).toArray();
        });
    return new Graph(weights, neighbours, distances);
  }

  int size() {
    return weights.length;
  }

  /** The graph of only so many of each node's neighbours. */
  Graph nearest(int count) {
    int kept = Math.min(count, neighbours[0].length);
    return new Graph(
        weights,
        Arrays.stream(neighbours).map(row -> Arrays.copyOf(row, kept)).toArray(int[][]::new),
        Arrays.stream(squaredDistances)
            .map(row -> Arrays.copyOf(row, kept))
            .toArray(double[][]::new));
  }

  /**
   * The strengths of a node's edges. An edge fades beyond the reach of the neighbour's own edges
   * (after Zelnik-Manor and Perona, 2004), so that a group of fewer nodes than neighbours can stand
   * apart. It fades by a power and not exponentially, so that a stray node is no piece of its own.
   */
  double[] edges(int node) {
    return IntStream.range(0, neighbours[node].length)
        .mapToDouble(
            rank -> {
              int other = neighbours[node][rank];
              double beyond =
                  squaredDistances[node][rank] / Math.max(reach(other), Float.MIN_NORMAL);
              return weights[node] * weights[other] / Math.pow(Math.max(1, beyond), 2);
            })
        .toArray();
  }

  private double reach(int node) {
    return squaredDistances[node][squaredDistances[node].length - 1];
  }

  /** Each node's cluster, by k-means on some leading eigenvectors (Ng, Jordan and Weiss, 2002). */
  int[] cut(double[][] eigenvectors, long seed, Workers workers) {
    double[][] points = MatrixUtils.createRealMatrix(eigenvectors).transpose().getData();
    Arrays.setAll(points, i -> Partition.unit(points[i]));
    return KMeans.find(points, weights, eigenvectors.length, seed, workers).labels();
  }

  /**
   * For each node, what its cluster tells about its neighbours' clusters, in nats. The mean is
   * their mutual information: log k for k equal clusters that no edge joins, and about 0 both for
   * random clusters and where one cluster takes nearly all nodes.
   */
  double[] information(int[] labels) {
    int k = Arrays.stream(labels).max().orElseThrow() + 1;
    double[][] joint = new double[k][k];
    for (int i = 0; i < size(); i++) {
      for (int j : neighbours[i]) {
        joint[labels[i]][labels[j]] += weights[i];
        joint[labels[j]][labels[i]] += weights[i];
      }
    }
    double[] sums = Arrays.stream(joint).mapToDouble(Vectors::sum).toArray();
    double total = Vectors.sum(sums);
    return IntStream.range(0, size())
        .mapToDouble(
            i ->
                Arrays.stream(neighbours[i])
                    .map(j -> labels[j])
                    .mapToDouble(
                        c -> Math.log(joint[labels[i]][c] * total / (sums[labels[i]] * sums[c])))
                    .average()
                    .orElse(0))
        .toArray();
  }
}
