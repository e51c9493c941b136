package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;

/**
 * Each output's direction under a linear ridge regression on all attributes. A few atoms cannot
 * span the rare words that tell classes of text apart, and these directions do.
 */
final class Contrasts {
  /** The usual ridge for rows of unit length. */
  private static final float RIDGE = 1;

  /**
   * That ridge keeps the equations so well conditioned that the directions have settled by then.
   */
  private static final int STEPS = 15;

  private Contrasts() {}

  /** Solves (XᵀWX + λ)·v = XᵀWy by conjugate gradients, and scales each v to unit length. */
  static float[][] of(Block rows, Targets targets, Workers workers) {
    float[][] scores =
        Arrays.stream(targets.centred(targets.means()))
            .map(Vectors::toFloats)
            .toArray(float[][]::new);
    float[][] residuals = new float[scores.length][rows.width()];
    rows.combine(scores, residuals, workers);
    float[][] steps = Vectors.copy(residuals);
    float[][] products = new float[scores.length][rows.width()];
    float[][] directions = new float[scores.length][rows.width()];
    for (int step = 0; step < STEPS; step++) {
      rows.correlate(steps, scores, workers);
      rows.combine(scores, products, workers);
      for (int c = 0; c < scores.length; c++) {
        double before = Vectors.dot(residuals[c], residuals[c]);
        if (before > 0) {
          Vectors.addScaled(RIDGE, steps[c], products[c]);
          float length = (float) (before / Vectors.dot(steps[c], products[c]));
          Vectors.addScaled(length, steps[c], directions[c]);
          Vectors.addScaled(-length, products[c], residuals[c]);
          Vectors.scale(steps[c], (float) (Vectors.dot(residuals[c], residuals[c]) / before));
          Vectors.addScaled(1f, residuals[c], steps[c]);
        }
      }
    }
    Vectors.normaliseRows(directions, workers);
    return directions;
  }
}
