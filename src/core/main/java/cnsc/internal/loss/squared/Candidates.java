package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Span;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Problem;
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

  /** As many candidates as there are atoms, of unit length. */
  final float[][] atoms;

  final float[][] codes;

  /** About how much each candidate would lower J. */
  final double[] gains;

  private final Problem problem;
  private final Surrogate surrogate;
  private final float[][] oldCodes;

  Candidates(Problem problem, Surrogate surrogate, float[][] oldCodes, SplittableRandom random) {
    this.problem = problem;
    this.surrogate = surrogate;
    this.oldCodes = oldCodes;
    Surrogate.Normal normal = surrogate.forCodes(problem.atoms());
    Span span = new Span(normal.gram());
    atoms = poorlyExplained(normal.rhs(), random);
    codes = new float[atoms.length][surrogate.block().size()];
    Transposed atomColumns = new Transposed(problem.atoms(), 0, problem.workers());
    Transposed codeColumns = new Transposed(oldCodes, 0, problem.workers());
    double[][] overlaps = fitCodes(atomColumns);
    for (int step = 0; step < REFINEMENTS; step++) {
      fitAtoms(codeColumns);
      overlaps = fitCodes(atomColumns);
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
  private float[][] poorlyExplained(float[][] products, SplittableRandom random) {
    Block block = surrogate.block();
    float[] explained = new float[block.size()];
    for (int j = 0; j < products.length; j++) {
      Vectors.addProducts(oldCodes[j], products[j], explained);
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
      residuals[t] = block.row(worst);
      for (int j = 0; j < products.length; j++) {
        Vectors.addScaled(-oldCodes[j][worst], problem.atoms()[j], residuals[t]);
      }
      Vectors.normalise(problem.constraint().admit(residuals[t]));
    }
    return residuals;
  }

  /** Returns the candidates' products with the old atoms. */
  private double[][] fitCodes(Transposed oldAtoms) {
    double[][] overlaps = Products.cross(atoms, null, oldAtoms, problem.workers());
    Products.multiply(overlaps, oldCodes, codes, problem.workers());
    float[][] products = surrogate.forCodes(atoms).rhs();
    for (int t = 0; t < codes.length; t++) {
      Vectors.subtractFrom(products[t], (float) (problem.constraint().lambda() / 2), codes[t]);
      Vectors.clip(codes[t], 0, codes[t].length);
    }
    return overlaps;
  }

  private void fitAtoms(Transposed codeColumns) {
    Products.multiply(
        Products.cross(codes, surrogate.block().weights(), codeColumns, problem.workers()),
        problem.atoms(),
        atoms,
        problem.workers());
    float[][] sums = surrogate.forAtoms(codes).rhs();
    for (int t = 0; t < atoms.length; t++) {
      Vectors.subtractFrom(sums[t], 0, atoms[t]);
      Vectors.clip(atoms[t], 0, problem.constraint().signedAtoms() ? 0 : atoms[t].length);
      Vectors.normalise(atoms[t]);
    }
  }
}
