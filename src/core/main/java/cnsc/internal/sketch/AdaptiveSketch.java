package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;

/**
 * X ≈ Uᵀ·Y, with U (k × n) and Y (k × d) from a {@link RangeFinder}. H and A stay exact, which
 * charges for whatever part of G·F lies outside the sketch.
 */
public final class AdaptiveSketch implements Surrogate {

  private final Block block;

  private final float[][] left;
  private final float[][] right;
  private final Transposed leftColumns;
  private final Transposed rightColumns;

  /**
   * Sketches a block that is not all zero on at most {@code width} directions, for at most so many
   * atoms.
   */
  public AdaptiveSketch(Block block, int atoms, int width, long seed, Workers workers) {
    this.block = block;

    RangeFinder finder = new RangeFinder(block, workers);
    float[][] coordinates = finder.correlate(block, finder.directions(width, seed));
    left = finder.orthonormal(finder.orthonormal(coordinates, block.weights()), block.weights());
    right = finder.combine(block, left);
    leftColumns = new Transposed(left, atoms, workers);
    rightColumns = new Transposed(right, atoms, workers);
  }

  @Override
  public double energy() {
    return block.energy();
  }

  @Override
  public double[][] forCodes(float[][] atoms, float[][] rhs, Workers workers) {
    Products.Inner inner = Products.crossAndGram(atoms, null, rightColumns, workers);
    Products.multiply(inner.cross(), left, rhs, workers);
    return inner.gram();
  }

  @Override
  public double[][] forAtoms(float[][] codes, float[][] rhs, Workers workers) {
    Products.Inner inner = Products.crossAndGram(codes, block.weights(), leftColumns, workers);
    Products.multiply(inner.cross(), right, rhs, workers);
    return inner.gram();
  }

  @Override
  public boolean estimates() {
    return true;
  }
}
