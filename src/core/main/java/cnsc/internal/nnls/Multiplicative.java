package cnsc.internal.nnls;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;

/**
 * The multiplicative rules, which scale each value by a ratio of the gradient's two parts.
 *
 * <p>Half the gradient is down − up, with up = B₊ + H₋V and down = B₋ + H₊V + penalty / 2. Lee and
 * Seung's rule is V ← V·up/down. Where B or H can be negative, semi-NMF (Ding, Li and Jordan) takes
 * the ratio's square root.
 */
public record Multiplicative(boolean squareRoot) implements HalfStep {
  /**
   * The floor of a positive value: the rule could never raise it again from 0, and arithmetic on
   * subnormal numbers is slow.
   */
  private static final float SMALLEST = 1e-20f;

  @Override
  public void improve(Quadratic problem, float[][] values, Workers workers) {
    step(problem, values, false, workers);
  }

  @Override
  public double[] improveAtoms(
      Quadratic problem, double[] codePenalties, float[][] atoms, Workers workers) {
    return problem.penalty() == 0
        ? HalfStep.super.improveAtoms(problem, codePenalties, atoms, workers)
        : improveOnSphere(problem, atoms, workers);
  }

  /** Wang and Li's Eq. 4, or Eq. 7 with the square root. The codes keep their scale. */
  public double[] improveOnSphere(Quadratic problem, float[][] atoms, Workers workers) {
    step(problem, atoms, true, workers);
    Vectors.normaliseRows(atoms, workers);
    return Vectors.ones(atoms.length);
  }

  private void step(Quadratic problem, float[][] values, boolean onSphere, Workers workers) {
    float[][] up = part(problem.gram(), -1, values, workers);
    float[][] down = part(problem.gram(), 1, values, workers);
    float halfPenalty = (float) (problem.penalty() / 2);
    workers.run(
        values.length,
        64.0 * values.length * problem.columns(),
        (j, scratch) -> {
          float[] b = problem.rhs()[j];
          for (int i = 0; i < b.length; i++) {
            up[j][i] += Vectors.positivePart(b[i]);
            down[j][i] += Vectors.positivePart(-b[i]) + halfPenalty;
          }
          if (onSphere) {
            // The gradient's component along the atom is removed, each part by the other side.
            float alongUp = (float) Vectors.dot(up[j], values[j]);
            Vectors.addScaled((float) Vectors.dot(down[j], values[j]), values[j], up[j]);
            Vectors.addScaled(alongUp, values[j], down[j]);
          }
          scale(values[j], up[j], down[j]);
        });
  }

  private void scale(float[] values, float[] up, float[] down) {
    for (int i = 0; i < values.length; i++) {
      if (down[i] > 0 && values[i] > 0) {
        double ratio = (double) up[i] / down[i];
        float value = (float) (values[i] * (squareRoot ? Math.sqrt(ratio) : ratio));
        values[i] = value > 0 && value < SMALLEST ? SMALLEST : value;
      }
    }
  }

  /** H₊V for the sign 1, H₋V for −1. */
  private static float[][] part(double[][] gram, int sign, float[][] values, Workers workers) {
    double[][] part = new double[gram.length][gram.length];
    for (int j = 0; j < gram.length; j++) {
      for (int l = 0; l < gram.length; l++) {
        part[j][l] = Math.max(0, sign * gram[j][l]);
      }
    }
    float[][] product = new float[values.length][values[0].length];
    Products.multiply(part, values, product, workers);
    return product;
  }
}
