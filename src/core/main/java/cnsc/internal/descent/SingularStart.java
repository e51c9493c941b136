package cnsc.internal.descent;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.spi.Choices.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Starts the atoms from the rows' leading right singular vectors. Those are rotated within their
 * span until each lies on few attributes, and so near a nonnegative part (Rohe and Zeng, 2023);
 * then each keeps its larger part, of either sign (Boutsidis and Gallopoulos, 2008). Against drawn
 * rows, that lowers the loss by 0.4% on faces and by 2% on protein sequences, and saves up to half
 * of the iterations on text.
 */
final class SingularStart {

  /** Directions beyond the atoms, which make the leading ones accurate. */
  private static final int OVERSAMPLING = 12;

  /** The rotation only starts a fit, so it takes a fixed few steps and need not converge. */
  private static final int ROTATIONS = 16;

  private SingularStart() {}

  /**
   * As many atoms as the rows' rank allows, up to all. There are none where atoms need not be
   * nonnegative parts, where they are too many for the leading vectors to tell, and under the
   * papers' blind projections.
   */
  static List<float[]> atoms(Schedule schedule) {
    Method method = schedule.method();
    Sketch sketch = schedule.sketch();
    Block block = sketch.rows().block();
    if (block.energy() == 0
        || block.hasNegatives()
        || method.penalty().signedAtoms()
        || method.iterations() == 0
        || method.solvers().sparseCodes()
        || method.sketching().compression() == Compression.GAUSSIAN
        || 2L * method.atoms() > Math.min(block.size(), block.width())) {
      return List.of();
    }
    Workers workers = schedule.loop().workers();
    AdaptiveSketch lowRank =
        Objects.requireNonNullElseGet(
            sketch.lowRank(),
            () -> new AdaptiveSketch(block, method.atoms() + OVERSAMPLING, method.seed(), workers));
    List<float[]> atoms = new ArrayList<>();
    for (float[] vector : rotated(lowRank.leadingDirections(method.atoms(), workers), workers)) {
      float[] positive = vector.clone();
      Vectors.clip(positive, 0, positive.length);
      Vectors.scale(vector, -1);
      Vectors.clip(vector, 0, vector.length);
      double up = Vectors.normalise(positive);
      double down = Vectors.normalise(vector);
      if (up + down > 0) {
        atoms.add(sketch.widen(up >= down ? positive : vector));
      }
    }
    return atoms;
  }

  /** A power iteration toward the rotation that maximises Σ|f|³, whose gradient is f·|f|. */
  private static float[][] rotated(float[][] vectors, Workers workers) {
    float[][] columns = Products.transposed(vectors, workers);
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
