package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.sketch.Surrogate;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;

/**
 * Starts the atoms from the rows' leading right singular vectors. Those are rotated within their
 * span until each lies on few attributes, and so near a nonnegative part (Rohe and Zeng, 2023);
 * then each keeps its larger part, of either sign (Boutsidis and Gallopoulos, 2008).
 */
final class SingularStart {
  /**
   * Singular vectors know nothing of λ. Beyond this share of a row's length, atoms lie nearer to
   * rows.
   */
  private static final double LIGHT_PENALTY = 0.06;

  /** Directions beyond the atoms, which make the leading ones accurate. */
  private static final int OVERSAMPLING = 12;

  /** The rotation only starts a fit, so it takes a fixed few steps and need not converge. */
  private static final int ROTATIONS = 16;

  private SingularStart() {}

  /** Further starts keep their drawn rows, so that they tell which atoms recur. */
  static boolean suits(Problem problem) {
    Block block = problem.block();
    return problem.origin() == Problem.Origin.FIRST_START
        && block.energy() > 0
        && problem.given() == 0
        && !problem.isPublished()
        && problem.settings().get(Setting.COMPRESSION) != Compression.GAUSSIAN
        && !block.hasNegatives()
        && !problem.constraint().signedAtoms()
        && problem.constraint().lambda() <= LIGHT_PENALTY * block.typicalLength()
        && 2L * problem.size() <= Math.min(block.size(), block.width());
  }

  /** Replaces as many of the atoms as the rows' rank allows. */
  static void replace(Problem problem, Surrogate surrogate) {
    float[][] atoms = problem.atoms();
    AdaptiveSketch sketch =
        surrogate instanceof AdaptiveSketch own
            ? own
            : new AdaptiveSketch(
                surrogate.block(),
                0,
                atoms.length + OVERSAMPLING,
                problem.seed(),
                problem.workers());
    float[][] vectors = rotated(sketch.leadingDirections(atoms.length), problem.workers());
    for (int j = 0; j < vectors.length; j++) {
      float[] positive = vectors[j].clone();
      Vectors.clip(positive, 0, positive.length);
      float[] negative = vectors[j];
      Vectors.subtractFrom(positive, 0, negative);
      double up = Vectors.normalise(positive);
      double down = Vectors.normalise(negative);
      if (up + down > 0) {
        atoms[j] = up >= down ? positive : negative;
      }
    }
  }

  /** A power iteration toward the rotation that maximises Σ|f|³, whose gradient is f·|f|. */
  private static float[][] rotated(float[][] vectors, Workers workers) {
    Transposed columns = new Transposed(vectors, 0, workers);
    float[][] rotated = Vectors.copy(vectors);
    for (int step = 0; step < ROTATIONS; step++) {
      for (float[] vector : rotated) {
        sharpen(vector);
      }
      Products.multiply(
          Vectors.orthonormalise(Products.cross(rotated, null, columns, workers)),
          vectors,
          rotated,
          workers);
    }
    return rotated;
  }

  private static void sharpen(float[] vector) {
    for (int c = 0; c < vector.length; c++) {
      vector[c] *= Math.abs(vector[c]);
    }
  }
}
