package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.store.FittedModel;
import cnsc.spi.NearestNeighbours;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.MathArrays;

/**
 * The graph that joins each row to its nearest neighbours. Rows are compared by the cosine of their
 * codes under the metric (FFᵀ)^½. That is halfway between the codes themselves, in which like atoms
 * count as unrelated, and the rebuilt rows, in which what all rows share drowns the rest.
 */
final class NeighbourGraph {
  /** Ten is customary: enough to hold a cluster together, and few enough to stay inside it. */
  static final int NEIGHBOURS = 10;

  /** Finding neighbours costs the square of this, so longer data is sampled. */
  private static final int MOST_NODES = 6000;

  /** A share of the mean diagonal that keeps the regression solvable where atoms are unused. */
  private static final double RIDGE = 1e-3;

  /**
   * The rounds of the regression, after which nearly all nodes score highest in their own cluster.
   */
  private static final int HINGE_ROUNDS = 50;

  /**
   * A Laplacian eigenvalue below this means that the graph has one more piece that is nearly cut
   * off.
   */
  private static final double LOOSE = 1e-3;

  /** Four doublings of the neighbours, which bounds the time. */
  private static final int MOST_NEIGHBOURS = 16 * NEIGHBOURS;

  private final List<double[]> codes = new ArrayList<>();
  private final double[] weights;
  private final RealMatrix metric;
  private final long seed;

  /** Takes rows with a chance that follows their weights, and none whose code is zero. */
  NeighbourGraph(
      IntFunction<double[]> codeOfRow, double[] rowWeights, FittedModel model, long seed) {
    this.seed = seed;
    metric = metric(model);
    double step = rowWeights.length > MOST_NODES ? Vectors.sum(rowWeights) / MOST_NODES : 0;
    SplittableRandom random = new SplittableRandom(seed);
    DoubleStream.Builder kept = DoubleStream.builder();
    for (int i = 0; i < rowWeights.length; i++) {
      if (rowWeights[i] > step * random.nextDouble() && !Clustering.isZero(codeOfRow.apply(i))) {
        codes.add(Clustering.unit(codeOfRow.apply(i)));
        kept.add(Math.max(step, rowWeights[i]));
      }
    }
    weights = kept.build().toArray();
  }

  /**
   * Clusters the nodes (Ng, Jordan and Weiss, 2002), and returns for each cluster a linear score of
   * a unit code. The scores assign any later row, so a model need not hold the graph.
   */
  double[][] scores(int clusters) {
    if (codes.isEmpty()) {
      return new double[1][metric.getRowDimension()];
    }
    int count = Math.min(clusters, codes.size());
    double[][] axes = axes(count);
    double[][] points = MatrixUtils.createRealMatrix(axes).transpose().getData();
    Arrays.setAll(points, i -> Clustering.unit(points[i]));
    double[][] centres = KMeans.find(points, weights, count, seed);
    int[] labels =
        Arrays.stream(points)
            .mapToInt(point -> Vectors.largest(Clustering.closeness(centres, point)))
            .toArray();
    RealMatrix scores = regress(labels, centres.length);
    // A cluster that wins no row, as one of two with the same codes, is dropped.
    return codes.stream()
        .mapToInt(code -> Vectors.largest(scores.operate(code)))
        .distinct()
        .sorted()
        .mapToObj(scores::getRow)
        .toArray(double[][]::new);
  }

  /**
   * Ridge regression of each cluster's indicator on the codes. Each round accepts the scores that
   * overshoot their targets, which descends the squared hinge loss.
   */
  private RealMatrix regress(int[] labels, int clusters) {
    int r = metric.getRowDimension();
    double[] shares = MathArrays.normalizeArray(weights, 1);
    int[][] used = codes.stream().map(NeighbourGraph::used).toArray(int[][]::new);
    double[][] products =
        MatrixUtils.createRealIdentityMatrix(r).scalarMultiply(RIDGE / r).getData();
    for (int i = 0; i < labels.length; i++) {
      for (int j : used[i]) {
        Vectors.addScaled(shares[i] * codes.get(i)[j], codes.get(i), products[j]);
      }
    }
    DecompositionSolver solver =
        new LUDecomposition(MatrixUtils.createRealMatrix(products)).getSolver();
    double[][] byAtom = new double[r][clusters];
    for (int round = 0; round < HINGE_ROUNDS; round++) {
      Workers.stopIfInterrupted();
      double[][] sums = new double[r][clusters];
      for (int i = 0; i < labels.length; i++) {
        double[] targets = new double[clusters];
        for (int j : used[i]) {
          Vectors.addScaled(codes.get(i)[j], byAtom[j], targets);
        }
        int own = labels[i];
        Arrays.setAll(targets, c -> c == own ? Math.max(1, targets[c]) : Math.min(0, targets[c]));
        for (int j : used[i]) {
          Vectors.addScaled(shares[i] * codes.get(i)[j], targets, sums[j]);
        }
      }
      byAtom = solver.solve(MatrixUtils.createRealMatrix(sums)).getData();
    }
    return MatrixUtils.createRealMatrix(byAtom).transpose();
  }

  /** Each node's nearest nodes, among which it counts itself. */
  private int[][] neighbours(int count) {
    int n = codes.size();
    double[][] byAtom = new double[metric.getRowDimension()][n];
    for (int i = 0; i < n; i++) {
      double[] image = metric.operate(codes.get(i));
      double length = Math.sqrt(Math.max(Double.MIN_NORMAL, Vectors.dot(image, codes.get(i))));
      for (int j = 0; j < image.length; j++) {
        byAtom[j][i] = image[j] / length;
      }
    }
    return NearestNeighbours.of(
        n,
        count,
        i -> {
          double[] cosines = new double[n];
          for (int j : used(codes.get(i))) {
            Vectors.addScaled(codes.get(i)[j], byAtom[j], cosines);
          }
          return cosines;
        });
  }

  private static int[] used(double[] code) {
    return IntStream.range(0, code.length).filter(j -> code[j] != 0).toArray();
  }

  private static RealMatrix metric(FittedModel model) {
    float[][] atoms = model.dictionary().atoms();
    Eigensystem eigen = Eigensystem.of(atoms.length, (j, l) -> Vectors.dot(atoms[j], atoms[l]));
    double[] roots =
        Arrays.stream(eigen.values()).map(value -> Math.sqrt(Math.max(0, value))).toArray();
    double[] toLengths =
        Arrays.stream(model.readout().perLength(model.dictionary()))
            .map(factor -> factor > 0 ? 1 / factor : 0)
            .toArray();
    RealMatrix axes =
        new DiagonalMatrix(toLengths)
            .multiply(MatrixUtils.createRealMatrix(eigen.vectors()).transpose());
    return axes.multiply(new DiagonalMatrix(roots).multiply(axes.transpose()));
  }

  /**
   * The graph's leading eigenvectors. Repeated rows can break it into more pieces than clusters,
   * and which of those belong together shows only with more neighbours.
   */
  private double[][] axes(int clusters) {
    int most = Math.min(MOST_NEIGHBOURS, codes.size() / clusters);
    int count = Math.min(clusters + 1, codes.size());
    for (int near = NEIGHBOURS; ; near *= 2) {
      Eigensystem spectrum = Spectrum.of(neighbours(Math.min(near, most)), count, seed);
      if (near >= most || 1 - spectrum.values()[count - 1] > LOOSE) {
        return Arrays.copyOf(spectrum.vectors(), clusters);
      }
    }
  }
}
