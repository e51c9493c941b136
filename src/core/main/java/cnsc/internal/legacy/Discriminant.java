package cnsc.internal.legacy;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;

/**
 * Ridge regression of the classes on the atoms, which gives each class a linear score. A dictionary
 * describes its own class alone, whereas this weighs the attributes by how they tell classes apart.
 */
final class Discriminant {
  /** γ, as a share of an atom's squared length. */
  private static final float RIDGE = 0.1f;

  private static final int STEPS = 20;

  /** Classes that share one sweep over the Gram matrix. */
  private static final int CLASSES_PER_TASK = 6;

  /** For each atom, what its product with a row adds to each class's score. */
  private final float[][] weights;

  /** Solves (H + γI)·w = y for each class, where y marks its atoms, by conjugate gradients. */
  Discriminant(float[][] gram, int[] firstAtom, Workers workers) {
    float[][] byClass = new float[firstAtom.length - 1][gram.length];
    workers.run(
        Ranges.ofAtMost(CLASSES_PER_TASK, byClass.length),
        (double) STEPS * byClass.length * gram.length * gram.length,
        (from, to, scratch) -> {
          float[][] residuals = new float[to - from][gram.length];
          for (int c = from; c < to; c++) {
            Arrays.fill(residuals[c - from], firstAtom[c], firstAtom[c + 1], 1);
          }
          solve(gram, residuals, Arrays.copyOfRange(byClass, from, to), scratch);
        });
    weights = new float[gram.length][byClass.length];
    Vectors.transpose(byClass, 0, gram.length, weights, 0);
  }

  /** Sets each class's score, given a row's products with the atoms. */
  void score(float[] products, float[] scores, Scratch scratch) {
    Arrays.fill(scores, 0);
    Products.addCombination(
        products, 0, weights.length, weights, scores, 0, scores.length, scratch);
  }

  private static void solve(
      float[][] gram, float[][] residuals, float[][] solutions, Scratch scratch) {
    float[][] directions = Vectors.copy(residuals);
    for (int step = 0; step < STEPS; step++) {
      float[][] images = new float[directions.length][gram.length];
      Products.multiplyRows(directions, directions.length, gram, images, gram.length, scratch);
      for (int c = 0; c < directions.length; c++) {
        Vectors.addScaled(RIDGE, directions[c], images[c]);
        advance(solutions[c], residuals[c], directions[c], images[c]);
      }
    }
  }

  private static void advance(
      float[] solution, float[] residual, float[] direction, float[] image) {
    double before = Vectors.dot(residual, residual);
    double curvature = Vectors.dot(direction, image);
    if (Math.min(before, curvature) > Float.MIN_NORMAL) {
      Vectors.addScaled((float) (before / curvature), direction, solution);
      Vectors.addScaled((float) (-before / curvature), image, residual);
      Vectors.scale(direction, (float) (Vectors.dot(residual, residual) / before));
      Vectors.addScaled(1, residual, direction);
    }
  }
}
