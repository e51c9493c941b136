package cnsc.internal.legacy;

import cnsc.internal.linalg.ConjugateGradients;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Ridge regression of the classes on the atoms, which gives each class a linear score. A dictionary
 * describes its own class alone, whereas this weighs the attributes by how they tell classes apart.
 */
final class Discriminant {
  /** γ, as a share of an atom's squared length. */
  private static final float RIDGE = 0.1f;

  private static final int STEPS = 20;

  /** For each atom, what its product with a row adds to each class's score. */
  private final float[][] weights;

  /** Solves (H + γI)·w = y for each class, where y marks its atoms, by conjugate gradients. */
  Discriminant(float[][] gram, int[] firstAtom, Workers workers) {
    float[][] marks = new float[firstAtom.length - 1][gram.length];
    for (int c = 0; c < marks.length; c++) {
      Arrays.fill(marks[c], firstAtom[c], firstAtom[c + 1], 1);
    }
    UnaryOperator<float[][]> timesGram =
        vectors -> {
          float[][] images = new float[marks.length][gram.length];
          Products.multiply(vectors, gram, images, workers);
          return images;
        };
    float[][] byClass = ConjugateGradients.solve(timesGram, RIDGE, marks, STEPS);
    weights = new float[gram.length][byClass.length];
    Vectors.transpose(byClass, 0, gram.length, weights, 0);
  }

  /** Sets each class's score, given a row's products with the atoms. */
  void score(float[] products, float[] scores, Scratch scratch) {
    Arrays.fill(scores, 0);
    Products.addCombination(
        products, 0, weights.length, weights, scores, 0, scores.length, scratch);
  }
}
