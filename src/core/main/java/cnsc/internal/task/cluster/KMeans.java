package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.math3.ml.clustering.CentroidCluster;
import org.apache.commons.math3.ml.clustering.DoublePoint;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;

/** The best of several runs of k-means++. */
final class KMeans {
  /** One run often ends in a local minimum; ten is the customary number of restarts. */
  private static final int RUNS = 10;

  /** Lloyd's iteration usually ends far sooner; this only bounds its time. */
  private static final int MOST_ITERATIONS = 100;

  /** A hundred points fix a mean to a tenth of their spread. */
  static final int POINTS_PER_CENTRE = 100;

  /** Centres are found on a sample of at least so many points. */
  private static final int FEWEST_POINTS = 4000;

  /**
   * Runs that find the same clusters in another order differ by rounding, far less than this share.
   * The first of them is kept, so that the last bits of the codes do not number the clusters.
   */
  private static final double ROUNDING = 1e-9;

  private KMeans() {}

  /** Zero points take no part. */
  static double[][] find(double[][] points, double[] weights, int clusters, long seed) {
    List<DoublePoint> sample =
        sample(points, weights, Math.max(FEWEST_POINTS, POINTS_PER_CENTRE * clusters));
    int distinct = (int) sample.stream().distinct().limit(clusters).count();
    double[][] best = new double[1][points[0].length];
    double least = Double.POSITIVE_INFINITY;
    KMeansPlusPlusClusterer<DoublePoint> kmeans =
        new KMeansPlusPlusClusterer<>(
            distinct, MOST_ITERATIONS, new EuclideanDistance(), new Well19937c(seed));
    for (int run = 0; run < RUNS && distinct > 0; run++) {
      Workers.stopIfInterrupted();
      List<CentroidCluster<DoublePoint>> found = kmeans.cluster(sample);
      double squares = found.stream().mapToDouble(KMeans::squaredDistances).sum();
      if (squares < (1 - ROUNDING) * least) {
        least = squares;
        best =
            found.stream()
                .sorted(Comparator.comparingInt(cluster -> -cluster.getPoints().size()))
                .map(cluster -> cluster.getCenter().getPoint())
                .toArray(double[][]::new);
      }
    }
    return best;
  }

  private static double squaredDistances(CentroidCluster<DoublePoint> cluster) {
    double[] centre = cluster.getCenter().getPoint();
    return cluster.getPoints().stream()
        .mapToDouble(point -> Math.pow(MathArrays.distance(point.getPoint(), centre), 2))
        .sum();
  }

  /**
   * The library knows no weights, so points are copied at random, as often as their weights say.
   */
  private static List<DoublePoint> sample(double[][] points, double[] weights, int most) {
    double lightest = Arrays.stream(weights).filter(weight -> weight > 0).min().orElseThrow();
    double step = Math.max(lightest, Vectors.sum(weights) / most);
    SplittableRandom jitter = new SplittableRandom(points.length);
    List<DoublePoint> sample = new ArrayList<>();
    for (int i = 0; i < points.length; i++) {
      int copies =
          Partition.isZero(points[i]) ? 0 : (int) (weights[i] / step + jitter.nextDouble());
      sample.addAll(Collections.nCopies(copies, new DoublePoint(points[i])));
    }
    return sample;
  }
}
