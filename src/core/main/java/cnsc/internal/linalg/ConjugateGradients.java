package cnsc.internal.linalg;

import java.util.function.UnaryOperator;

/** Approaches the solutions of (A + ridge·I)·x = b for several b at once, starting from zero. */
public final class ConjugateGradients {
  private ConjugateGradients() {}

  /**
   * Returns each solution after so many steps.
   *
   * @param timesMatrix multiplies some vectors by A, which is positive semidefinite
   */
  public static float[][] solve(
      UnaryOperator<float[][]> timesMatrix, float ridge, float[][] rhs, int steps) {
    float[][] solutions = new float[rhs.length][rhs[0].length];
    float[][] residuals = Vectors.copy(rhs);
    float[][] directions = Vectors.copy(rhs);
    for (int step = 0; step < steps; step++) {
      float[][] images = timesMatrix.apply(directions);
      for (int c = 0; c < rhs.length; c++) {
        Vectors.addScaled(ridge, directions[c], images[c]);
        double before = Vectors.dot(residuals[c], residuals[c]);
        double curvature = Vectors.dot(directions[c], images[c]);
        if (Math.min(before, curvature) > Float.MIN_NORMAL) {
          Vectors.addScaled((float) (before / curvature), directions[c], solutions[c]);
          Vectors.addScaled((float) (-before / curvature), images[c], residuals[c]);
          Vectors.scale(directions[c], (float) (Vectors.dot(residuals[c], residuals[c]) / before));
          Vectors.addScaled(1, residuals[c], directions[c]);
        }
      }
    }
    return solutions;
  }
}
