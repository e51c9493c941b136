package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;

/** The rows themselves. */
public record Uncompressed(Block block) implements Surrogate {
  @Override
  public double[][] forCodes(float[][] atoms, float[][] rhs, Workers workers) {
    block.correlate(atoms, rhs, workers);
    return Products.gram(atoms, null, workers);
  }

  @Override
  public double[][] forAtoms(float[][] codes, float[][] rhs, Workers workers) {
    block.combine(codes, rhs, workers);
    return Products.gram(codes, block.weights(), workers);
  }

  @Override
  public double energy() {
    return block.energy();
  }

  @Override
  public boolean estimates() {
    return block.isEstimate();
  }
}
