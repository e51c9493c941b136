package cnsc.internal.fit;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Span;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.Surrogate;
import java.util.SplittableRandom;

/** New atoms for what the present ones leave unexplained, each fitted alone to X − G·F. */
final class Candidates {
  /** Steps of the power method that turn one row's residual into what many have in common. */
  private static final int REFINEMENTS = 2;

  /**
   * A candidate's gain is divided by its squared distance from the atoms' span, since the other
   * codes can make room for it. The distance counts as at least this, as signs limit that room.
   */
  private static final double LEAST_OUTSIDE = 0.3;

  /** As many as there are atoms, of unit length. */
  final float[][] atoms;

  final float[][] codes;

  /** About how much each would lower J. */
  final double[] gains;

  private final Surrogate surrogate;
  private final Objective objective;
  private final Workers workers;

  Candidates(
      DenseCodes held,
      Objective objective,
      float[][] oldAtoms,
      SplittableRandom random,
      Workers workers) {
    float[][] oldCodes = held.codes;
    surrogate = held.surrogate;
    this.objective = objective;
    this.workers = workers;
    Surrogate.Normal normal = surrogate.forCodes(oldAtoms);
    Span span = new Span(normal.gram());
    atoms = poorlyExplained(normal.rhs(), oldAtoms, held, random);
    codes = new float[atoms.length][surrogate.block().size()];
    Transposed atomColumns = new Transposed(oldAtoms, 0, workers);
    Transposed codeColumns = new Transposed(oldCodes, 0, workers);
    double[][] overlaps = fitCodes(atomColumns, oldCodes);
    for (int step = 0; step < REFINEMENTS; step++) {
      fitAtoms(codeColumns, oldAtoms);
      overlaps = fitCodes(atomColumns, oldCodes);
    }
    gains = new double[atoms.length];
    for (int t = 0; t < gains.length; t++) {
      float[] weighted = new float[codes[t].length];
      Vectors.addProducts(codes[t], surrogate.block().weights(), weighted);
      gains[t] =
          Vectors.dot(weighted, codes[t]) / Math.max(LEAST_OUTSIDE, 1 - span.inside(overlaps[t]));
    }
  }

  /**
   * Seeds for the candidates: each is the largest residual among 2 to 1,024 random rows. Small
   * draws find common parts, and large ones rare parts.
   */
  private float[][] poorlyExplained(
      float[][] products, float[][] oldAtoms, DenseCodes held, SplittableRandom random) {
    Block block = surrogate.block();
    float[] explained = new float[block.size()];
    for (int j = 0; j < products.length; j++) {
      Vectors.addProducts(held.codes[j], products[j], explained);
    }
    float[][] residuals = new float[products.length][];
    for (int t = 0; t < residuals.length; t++) {
      int worst = random.nextInt(block.size());
      for (int draws = 1024 >> (t % 10); draws > 1; draws--) {
        int i = random.nextInt(block.size());
        worst =
            block.squaredLength(i) - explained[i] > block.squaredLength(worst) - explained[worst]
                ? i
                : worst;
      }
      residuals[t] = Reseeding.residual(held, worst, oldAtoms, objective);
      Vectors.normalise(residuals[t]);
    }
    return residuals;
  }

  /** Returns the candidates' products with the old atoms. */
  private double[][] fitCodes(Transposed oldAtoms, float[][] oldCodes) {
    double[][] overlaps = Products.cross(atoms, null, oldAtoms, workers);
    Products.multiply(overlaps, oldCodes, codes, workers);
    float[][] products = surrogate.forCodes(atoms).rhs();
    for (int t = 0; t < codes.length; t++) {
      Vectors.subtractFrom(products[t], (float) (objective.lambda() / 2), codes[t]);
      Vectors.clip(codes[t], 0, codes[t].length);
    }
    return overlaps;
  }

  private void fitAtoms(Transposed oldCodes, float[][] oldAtoms) {
    Products.multiply(
        Products.cross(codes, surrogate.block().weights(), oldCodes, workers),
        oldAtoms,
        atoms,
        workers);
    float[][] sums = surrogate.forAtoms(codes).rhs();
    for (int t = 0; t < atoms.length; t++) {
      Vectors.subtractFrom(sums[t], 0, atoms[t]);
      if (!objective.signedAtoms()) {
        Vectors.clip(atoms[t], 0, atoms[t].length);
      }
      Vectors.normalise(atoms[t]);
    }
  }
}
