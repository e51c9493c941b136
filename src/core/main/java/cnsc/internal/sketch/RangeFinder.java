package cnsc.internal.sketch;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A randomised range finder (Halko, Martinsson and Tropp, 2011), with one power step. */
record RangeFinder(Block block, Workers workers) {
  /** A direction with less than this share outside the earlier ones is rounding error. */
  private static final double INDEPENDENT = 2e-6;

  /**
   * A first power step only has to turn the range toward the strong directions, so it takes few
   * rows.
   */
  private static final int POWER_ROWS_PER_DIRECTION = 16;

  /** At most so many orthonormal directions, over the columns, near which the rows lie. */
  float[][] directions(int width, long seed) {
    Block few = block.sample(Math.max(POWER_ROWS_PER_DIRECTION * width, block.size() / 5), seed);
    float[][] range = orthonormal(combine(block, countSketch(width, seed)), null);
    return orthonormal(combine(few, orthonormal(correlate(few, range), few.weights())), null);
  }

  /** A projection with one entry for each row, which costs a single pass of additions. */
  private float[][] countSketch(int width, long seed) {
    float[][] projection = new float[width][block.size()];
    SplittableRandom random = Randomness.RANGE.generator(seed);
    int next = 0;
    for (int i = 0; i < block.size(); i++) {
      if (block.weights()[i] * block.squaredLength(i) > 0) {
        // The first rows take a direction each, so that few rows keep their full rank.
        int direction = next < width ? next++ : random.nextInt(width);
        projection[direction][i] = (float) (random.nextGaussian() / Math.sqrt(block.weights()[i]));
      }
    }
    return projection;
  }

  float[][] combine(Block rows, float[][] factors) {
    float[][] product = new float[factors.length][rows.width()];
    rows.combine(factors, product, workers);
    return product;
  }

  float[][] correlate(Block rows, float[][] directions) {
    float[][] product = new float[directions.length][rows.size()];
    rows.correlate(directions, product, workers);
    return product;
  }

  /**
   * L⁻¹·V, where L·Lᵀ is the Gram matrix of V's independent rows. A second call removes the
   * rounding error of the first.
   */
  float[][] orthonormal(float[][] vectors, float @Nullable [] weights) {
    Cholesky factor = new Cholesky(Products.gram(vectors, weights, workers));
    for (int q = 0; q < vectors.length; q++) {
      factor.add(q, INDEPENDENT);
    }
    double[][] inverse = new double[factor.size()][vectors.length];
    for (int p = 0; p < factor.size(); p++) {
      double[] column = new double[factor.size()];
      column[p] = 1;
      factor.solveLower(column);
      for (int q = p; q < column.length; q++) {
        inverse[q][factor.member(p)] = column[q];
      }
    }
    float[][] result = new float[factor.size()][vectors[0].length];
    Products.multiply(inverse, vectors, result, workers);
    return result;
  }
}
