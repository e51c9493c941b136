package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;

/** The rows themselves. */
public final class Uncompressed implements Surrogate {
  private final Block block;
  private final Workers workers;
  private final float[][] codeRhs;
  private final float[][] atomRhs;

  public Uncompressed(Block block, int atoms, Workers workers) {
    this.block = block;
    this.workers = workers;
    codeRhs = new float[atoms][block.size()];
    // Clearing that much memory can take a second.
    Workers.stopIfInterrupted();
    atomRhs = new float[atoms][block.width()];
  }

  @Override
  public Block block() {
    return block;
  }

  @Override
  public Normal forCodes(float[][] atoms) {
    block.correlate(atoms, codeRhs, workers);
    return new Normal(Products.gram(atoms, null, workers), codeRhs);
  }

  @Override
  public Normal forAtoms(float[][] codes) {
    block.combine(codes, atomRhs, workers);
    return new Normal(Products.gram(codes, block.weights(), workers), atomRhs);
  }

  @Override
  public boolean estimates() {
    return block.isEstimate();
  }
}
