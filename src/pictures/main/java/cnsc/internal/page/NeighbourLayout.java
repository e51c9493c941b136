package cnsc.internal.page;

import cnsc.spi.NearestNeighbours;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Places points in the plane so that neighbours stay together. As in LargeVis (Tang et al., 2016),
 * stochastic gradient steps raise log q for each point's nearest neighbours and log(1 − q) for
 * random others, where q = 1 / (1 + distance²). The start is the first two principal components,
 * which keeps the coarse arrangement (Kobak and Linderman, 2021).
 */
final class NeighbourLayout {
  // These five are UMAP's defaults (McInnes et al., 2018).
  private static final int NEIGHBOURS = 15;
  private static final int REPELLED = 5;
  private static final int EPOCHS = 200;
  private static final double LONGEST_STEP = 4;
  private static final double FIRST_SIDE = 10;

  /** Keeps the repulsion of points that coincide finite. */
  private static final double SOFTENING = 0.01;

  /** The start need only be roughly along the principal axes. */
  private static final int POWER_STEPS = 20;

  private NeighbourLayout() {}

  /** Returns x and y in the unit square for each of at least one point, the same on every run. */
  static double[][] of(double[][] points) {
    Random random = new Random(1);
    // In a small table, a point's neighbours are at most a quarter of the others.
    int count = Math.min(NEIGHBOURS, (points.length + 2) / 4);
    int[][] neighbours = NearestNeighbours.of(points.length, count, i -> closeness(points, i));
    double[][] places = fitted(principalComponents(points, random), FIRST_SIDE);
    for (double[] place : places) {
      // Equal points exert no force on each other until they are moved apart.
      Arrays.setAll(place, axis -> place[axis] + SOFTENING * random.nextGaussian());
    }
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      double rate = 1 - (double) epoch / EPOCHS;
      for (int i = 0; i < places.length; i++) {
        for (int neighbour : neighbours[i]) {
          move(places[i], places[neighbour], true, rate);
          move(places[neighbour], places[i], true, rate);
          for (int t = 0; t < REPELLED; t++) {
            move(places[i], places[random.nextInt(places.length)], false, rate);
          }
        }
      }
    }
    return fitted(places, 1);
  }

  private static void move(double[] place, double[] other, boolean attracts, double rate) {
    double dx = place[0] - other[0];
    double dy = place[1] - other[1];
    double square = dx * dx + dy * dy;
    double force = attracts ? -2 / (1 + square) : 2 / ((SOFTENING + square) * (1 + square));
    place[0] += rate * Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, force * dx));
    place[1] += rate * Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, force * dy));
  }

  /** Minus one point's distance from each other point. It is no neighbour of its own. */
  private static double[] closeness(double[][] points, int i) {
    return IntStream.range(0, points.length)
        .parallel()
        .mapToDouble(
            j -> j == i ? Double.NEGATIVE_INFINITY : -MathArrays.distance(points[i], points[j]))
        .toArray();
  }

  /** Power iteration on the centred points' Gram matrix, with each axis kept off the one before. */
  private static double[][] principalComponents(double[][] points, Random random) {
    double[][] places = new double[points.length][2];
    double[] before = new double[points.length];
    for (int axis = 0; axis < 2; axis++) {
      double[] scores = random.doubles(points.length).toArray();
      for (int step = 0; step < POWER_STEPS; step++) {
        scores = orthonormal(timesGram(points, scores), before);
      }
      for (int i = 0; i < points.length; i++) {
        places[i][axis] = scores[i];
      }
      before = scores;
    }
    return places;
  }

  private static double[] timesGram(double[][] points, double[] scores) {
    double[] direction = new double[points[0].length];
    for (int i = 0; i < points.length; i++) {
      for (int c = 0; c < direction.length; c++) {
        direction[c] += scores[i] * points[i][c];
      }
    }
    return Arrays.stream(points).mapToDouble(point -> dot(point, direction)).toArray();
  }

  /** Returns scores with mean 0 and length 1, at a right angle to {@code before}; or zeros. */
  private static double[] orthonormal(double[] scores, double[] before) {
    double mean = Arrays.stream(scores).average().orElse(0);
    double along = dot(scores, before);
    Arrays.setAll(scores, i -> scores[i] - mean - along * before[i]);
    double length = Math.sqrt(dot(scores, scores));
    return MathArrays.scale(length > 0 ? 1 / length : 0, scores);
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int c = 0; c < x.length; c++) {
      sum += x[c] * y[c];
    }
    return sum;
  }

  /** Stretches each axis, in place, to run from 0 to {@code side}. */
  private static double[][] fitted(double[][] places, double side) {
    for (int axis : new int[] {0, 1}) {
      var range = Arrays.stream(places).mapToDouble(place -> place[axis]).summaryStatistics();
      double span = range.getMax() - range.getMin();
      for (double[] place : places) {
        place[axis] = side * (span > 0 ? (place[axis] - range.getMin()) / span : 0.5);
      }
    }
    return places;
  }
}
