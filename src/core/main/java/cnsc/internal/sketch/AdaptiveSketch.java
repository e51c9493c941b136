package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;

/**
 * X ≈ Uᵀ·Y, with U (k × n) and Y (k × d) from a {@link RangeFinder}. H and A stay exact, which
 * charges for whatever part of G·F lies outside the sketch.
 */
public final class AdaptiveSketch implements Surrogate {

  /** The leading directions only start a fit, so a few steps make them accurate enough. */
  private static final int SUBSPACE_STEPS = 6;

  private final Block block;

  private final float[][] left;
  private final float[][] right;
  private final float[][] leftColumns;
  private final float[][] rightColumns;

  /** Sketches a block that is not all zero on at most {@code width} directions. */
  public AdaptiveSketch(Block block, int width, long seed, Workers workers) {
    this.block = block;

    RangeFinder finder = new RangeFinder(block, workers);
    float[][] coordinates = finder.correlate(block, finder.directions(width, seed));
    left = finder.orthonormal(finder.orthonormal(coordinates, block.weights()), block.weights());
    right = finder.combine(block, left);
    leftColumns = Products.transposed(left, workers);
    rightColumns = Products.transposed(right, workers);
  }

  @Override
  public double energy() {
    return block.energy();
  }

  @Override
  public double[][] forCodes(float[][] atoms, float[][] rhs, Workers workers) {
    Products.multiply(Products.cross(atoms, null, rightColumns, workers), left, rhs, workers);
    return Products.gram(atoms, null, workers);
  }

  @Override
  public double[][] forAtoms(float[][] codes, float[][] rhs, Workers workers) {
    Products.multiply(
        Products.cross(codes, block.weights(), leftColumns, workers), right, rhs, workers);
    return Products.gram(codes, block.weights(), workers);
  }

  @Override
  public boolean estimates() {
    return true;
  }

  /**
   * At most so many orthonormal directions that span about the leading right singular vectors, by
   * subspace iteration on Y·Yᵀ.
   */
  public float[][] leadingDirections(int count, Workers workers) {
    double[][] gram = Products.gram(right, null, workers);
    double[][] basis = Arrays.copyOf(gram, Math.min(count, gram.length));
    for (int step = 0; step < SUBSPACE_STEPS; step++) {
      double[][] next = new double[basis.length][gram.length];
      for (int j = 0; j < next.length; j++) {
        for (int q = 0; q < gram.length; q++) {
          Vectors.addScaled(basis[j][q], gram[q], next[j]);
        }
      }
      basis = Vectors.orthonormalise(next);
    }
    float[][] directions = new float[basis.length][block.width()];
    Products.multiply(basis, right, directions, workers);
    return new RangeFinder(block, workers).orthonormal(directions, null);
  }
}
