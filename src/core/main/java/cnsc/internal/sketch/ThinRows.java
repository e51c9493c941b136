package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import java.util.Arrays;

/**
 * A small dense table with few rows or few columns, held both by row and by column. No iteration
 * then has to transpose it, and the Gram matrix of the long side comes with that side's product.
 */
public final class ThinRows implements Surrogate {
  /** Both copies together take at most this, so that they stay in the processor's cache. */
  public static final int MOST_BYTES = 4 << 20;

  /** A sum of more terms along the short side would lose digits in single precision. */
  private static final int THIN = 256;

  private final Block block;
  private final Workers workers;
  private final boolean isTall;

  /** X or its transpose, whichever has the longer rows. */
  private final float[][] along;

  private final Transposed across;
  private final float[][] longRhs;

  public ThinRows(Block block, int atoms, Workers workers) {
    this.block = block;
    this.workers = workers;
    isTall = block.size() > block.width();
    float[][] rows = new float[block.size()][];
    Arrays.setAll(rows, block::row);
    along = isTall ? new Transposed(rows, 0, workers).all() : rows;
    across = new Transposed(along, atoms, workers);
    longRhs = new float[atoms][along[0].length];
  }

  public static boolean suits(Block block, int atoms) {
    int thin = Math.min(block.size(), block.width());
    return block.layout() == Layout.DENSE
        && thin <= THIN
        && Float.BYTES * (2.0 * thin + atoms) * Math.max(block.size(), block.width()) <= MOST_BYTES;
  }

  @Override
  public Block block() {
    return block;
  }

  @Override
  public Normal forCodes(float[][] atoms) {
    if (!isTall) {
      return normal(Products.crossAndGram(atoms, null, across, workers));
    }
    Products.multiply(atoms, along, longRhs, workers);
    return new Normal(Products.gram(atoms, null, workers), longRhs);
  }

  @Override
  public Normal forAtoms(float[][] codes) {
    if (isTall) {
      return normal(Products.crossAndGram(codes, block.weights(), across, workers));
    }
    float[][] weighted =
        Vectors.weighted(codes, block.weights(), 0, block.size(), workers.shared());
    Products.multiply(weighted, along, longRhs, workers);
    return new Normal(Products.gram(codes, block.weights(), workers), longRhs);
  }

  private static Normal normal(Products.Inner inner) {
    return new Normal(inner.gram(), Vectors.toFloats(inner.cross()));
  }

  @Override
  public boolean estimates() {
    return block.isEstimate();
  }
}
