package cnsc.internal.task.classify;

import cnsc.internal.linalg.ConjugateGradients;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Each output's direction under a linear ridge regression on all attributes. A few atoms cannot
 * span the rare words that tell classes of text apart, and these directions do: with three atoms a
 * class, they gain 3 points of accuracy on news stories.
 */
final class Contrasts {
  /** The usual ridge for rows of unit length. */
  private static final float RIDGE = 1;

  /**
   * The steps of conjugate gradients. The ridge keeps the equations well conditioned, so few
   * suffice.
   */
  private static final int STEPS = 15;

  private Contrasts() {}

  /** Solves (XᵀWX + λ)·v = XᵀWy by conjugate gradients, and scales each v to unit length. */
  static float[][] of(Block rows, Targets targets, Workers workers) {
    float[][] scores =
        Arrays.stream(targets.centred(targets.means()))
            .map(Vectors::toFloats)
            .toArray(float[][]::new);
    float[][] rhs = new float[scores.length][rows.width()];
    rows.combine(scores, rhs, workers);
    float[][] products = new float[scores.length][rows.width()];
    UnaryOperator<float[][]> timesGram =
        vectors -> {
          rows.correlate(vectors, scores, workers);
          rows.combine(scores, products, workers);
          return products;
        };
    float[][] directions = ConjugateGradients.solve(timesGram, RIDGE, rhs, STEPS);
    Vectors.normaliseRows(directions, workers);
    return directions;
  }
}
