package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The leading eigenvalues, in descending order, and eigenvectors of a graph's normalised adjacency
 * D^(−1/2)·A·D^(−1/2), by subspace iteration with a Chebyshev filter (Zhou and Saad, 2007).
 */
final class Spectrum {
  /**
   * Vectors iterated beyond those that are wanted. They widen the eigenvalue gap that sets the rate
   * of convergence. Many wanted ones lie closer together, and get a quarter more.
   */
  private static final int SPARE = 8;

  /** A filter of this degree grows a vector at most 6^10 times, which loses no direction. */
  private static final int DEGREE = 10;

  /** With so many filters, eigenvalues a thousandth apart are told apart. */
  private static final int ROUNDS = 20;

  private Spectrum() {}

  /** Each node is joined to its listed neighbours, twice as strongly if they list it too. */
  static Eigensystem of(Graph graph, int count, long seed, Workers workers) {
    int n = graph.size();
    UnaryOperator<double[]> adjacency = adjacency(graph);
    SplittableRandom random = new SplittableRandom(seed);
    double[][] basis = new double[Math.min(n, count + Math.max(SPARE, count / 4))][];
    Arrays.setAll(basis, v -> random.doubles(n, -1, 1).toArray());
    Eigensystem found = within(basis, adjacency, workers);
    for (int round = 0; round < ROUNDS && basis.length < n; round++) {

      double bound = Math.max(0, found.values()[basis.length - 1]);
      double[][] earlier = found.vectors();
      workers.run(
          basis.length,
          64.0 * DEGREE * n * basis.length,
          (v, scratch) -> basis[v] = filter(earlier[v], adjacency, bound));
      double before = found.values()[count - 1];
      found = within(basis, adjacency, workers);
      if (found.values()[count - 1] - before < Math.ulp(1f)) {
        break; // The last wanted eigenvalue is the slowest to settle.
      }
    }
    return new Eigensystem(
        Arrays.copyOf(found.values(), count), Arrays.copyOf(found.vectors(), count));
  }

  private static UnaryOperator<double[]> adjacency(Graph graph) {
    int[][] neighbours = graph.neighbours();
    double[][] edges = new double[graph.size()][];
    Arrays.setAll(edges, graph::edges);
    double[] degrees = new double[graph.size()];
    for (int i = 0; i < graph.size(); i++) {
      for (int rank = 0; rank < edges[i].length; rank++) {
        degrees[i] += edges[i][rank];
        degrees[neighbours[i][rank]] += edges[i][rank];
      }
    }
    for (int i = 0; i < graph.size(); i++) {
      for (int rank = 0; rank < edges[i].length; rank++) {
        double scale = Math.sqrt(degrees[i]) * Math.sqrt(degrees[neighbours[i][rank]]);
        edges[i][rank] = scale > 0 ? edges[i][rank] / scale : 0;
      }
    }
    return x -> {
      double[] sums = new double[x.length];
      for (int i = 0; i < x.length; i++) {
        double own = 0;
        for (int rank = 0; rank < edges[i].length; rank++) {
          int j = neighbours[i][rank];
          own += edges[i][rank] * x[j];
          sums[j] += edges[i][rank] * x[i];
        }
        sums[i] += own;
      }
      return sums;
    };
  }

  /** Damps the eigenvalues from −1 to the bound, by Tₖ₊₁ = 2·B·Tₖ − Tₖ₋₁ with those of B in ±1. */
  private static double[] filter(double[] x, UnaryOperator<double[]> adjacency, double bound) {
    double[] before = new double[x.length];
    double[] now = x;
    for (int k = 0; k < DEGREE; k++) {
      double[] next = adjacency.apply(now);
      double factor = (k == 0 ? 1 : 2) / (1 + bound);
      for (int i = 0; i < x.length; i++) {
        next[i] = factor * (2 * next[i] + (1 - bound) * now[i]) - before[i];
      }
      before = now;
      now = next;
    }
    return now;
  }

  /** The best estimates in the span of some vectors (Rayleigh–Ritz). */
  private static Eigensystem within(
      double[][] span, UnaryOperator<double[]> adjacency, Workers workers) {
    double[][] basis = Vectors.orthonormalise(span);
    int size = basis.length;
    int n = basis[0].length;
    double work = (double) size * size * n;
    double[][] lower = new double[size][size];
    workers.run(
        size,
        work,
        (a, scratch) -> Vectors.addDots(adjacency.apply(basis[a]), basis, a + 1, n, lower[a]));
    Eigensystem eigen = Eigensystem.of(size, (a, b) -> lower[a][b]);
    return new Eigensystem(eigen.values(), Products.exact(eigen.vectors(), basis, workers));
  }
}
