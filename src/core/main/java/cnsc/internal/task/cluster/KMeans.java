package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.math3.util.MathArrays;

/**
 * Weighted k-means++ (Arthur and Vassilvitskii, 2007) on points of unit length. Their distances
 * from the centres are one matrix product, which keeps hundreds of clusters quick.
 */
final class KMeans {
  /** A hundred points fix a mean to a tenth of their spread. */
  static final int POINTS_PER_CENTRE = 100;

  /** One run often ends in a local minimum; ten is the customary number of restarts. */
  private static final int RUNS = 10;

  /** Lloyd's iteration usually ends far sooner; this only bounds its time. */
  private static final int MOST_ITERATIONS = 100;

  /** Squared distances in single precision are off by less than this. */
  private static final double ROUNDING = 1e-6;

  /**
   * The centres, from the heaviest cluster down, and each point's.
   *
   * @param squares the weighted mean of the points' squared distances from their centres
   */
  record Result(double[][] centres, int[] labels, double squares) {}

  private final double[][] points;
  private final float[][] byColumn;
  private final double[] shares;
  private final Workers workers;

  private KMeans(double[][] points, float[][] byColumn, double[] shares, Workers workers) {
    this.points = points;
    this.byColumn = byColumn;
    this.shares = shares;
    this.workers = workers;
  }

  /**
   * The best of several runs, with fewer clusters if there are fewer different points. Zero points
   * take no part. Of runs that differ by rounding the first is kept, so that the last bits of the
   * codes do not number the clusters.
   */
  static Result find(
      double[][] points, double[] weights, int clusters, long seed, Workers workers) {
    double[] kept = new double[points.length];
    Arrays.setAll(kept, i -> Partition.isZero(points[i]) ? 0 : weights[i]);
    if (Vectors.sum(kept) == 0) {
      return new Result(new double[1][points[0].length], new int[points.length], 0);
    }
    double[] shares = MathArrays.normalizeArray(kept, 1);
    float[][] byColumn = Products.transposed(Vectors.toFloats(points), workers);
    List<Result> runs = new ArrayList<>();
    workers.sideBySide(
        RUNS,
        (run, own) ->
            new KMeans(points, byColumn, shares, own)
                .run(clusters, new SplittableRandom(seed * RUNS + run)),
        runs::add);
    return runs.stream()
        .reduce((best, next) -> next.squares < best.squares - ROUNDING ? next : best)
        .orElseThrow();
  }

  private Result run(int clusters, SplittableRandom random) {
    Result found = assigned(seeds(clusters, random));
    for (int round = 0; round < MOST_ITERATIONS; round++) {
      int[] before = found.labels;
      found = assigned(means(found));
      if (Arrays.equals(before, found.labels)) {
        break;
      }
    }
    return found;
  }

  /** Each seed is drawn with a chance that follows its squared distance from the earlier ones. */
  private double[][] seeds(int clusters, SplittableRandom random) {
    List<double[]> seeds = new ArrayList<>();
    double[] nearest = MathArrays.scale(4, Vectors.ones(points.length));
    double total = Vectors.dot(nearest, shares);
    while (seeds.size() < clusters && total > 0) {
      int drawn = 0;
      double left = random.nextDouble(total);
      for (int i = 0; i < points.length && left >= 0; i++) {
        drawn = shares[i] * nearest[i] > 0 ? i : drawn;
        left -= shares[i] * nearest[i];
      }
      seeds.add(points[drawn]);
      float[] cosines = products(new double[][] {points[drawn]})[0];
      for (int i = 0; i < points.length; i++) {
        double squared = i == drawn ? 0 : 2 - 2.0 * cosines[i];
        nearest[i] = squared < ROUNDING ? 0 : Math.min(nearest[i], squared);
      }
      total = Vectors.dot(nearest, shares);
    }
    return seeds.toArray(double[][]::new);
  }

  private Result assigned(double[][] centres) {
    float[][] products = products(centres);
    int[] labels = new int[points.length];
    double[] nearest = new double[points.length];
    Arrays.fill(nearest, Double.POSITIVE_INFINITY);
    for (int c = 0; c < centres.length; c++) {
      double lengths = 1 + Vectors.dot(centres[c], centres[c]);
      for (int i = 0; i < labels.length; i++) {
        double squared = lengths - 2 * products[c][i];
        if (squared < nearest[i]) {
          nearest[i] = squared;
          labels[i] = c;
        }
      }
    }
    return new Result(centres, labels, Vectors.dot(nearest, shares));
  }

  /** The clusters' means, the heaviest first. One without points keeps its centre. */
  private double[][] means(Result found) {
    double[][] sums = new double[found.centres.length][byColumn.length];
    double[] sizes = new double[sums.length];
    for (int i = 0; i < points.length; i++) {
      sizes[found.labels[i]] += shares[i];
      Vectors.addScaled(shares[i], points[i], sums[found.labels[i]]);
    }
    return Arrays.stream(Vectors.descendingOrder(sizes))
        .mapToObj(c -> sizes[c] > 0 ? MathArrays.scale(1 / sizes[c], sums[c]) : found.centres[c])
        .toArray(double[][]::new);
  }

  private float[][] products(double[][] centres) {
    float[][] products = new float[centres.length][points.length];
    Products.multiply(centres, byColumn, products, workers);
    return products;
  }
}
