package cnsc.internal.task.classify;

import cnsc.internal.linalg.DenseCholesky;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * How the loss of a kernel ridge regression changes as its rows move. The loss is ½·log(‖y − Kα‖² +
 * λ·αᵀK₀α) under the Matérn kernel, with the leading rows as atoms. At the best α, the gradient
 * needs no derivative of α (the envelope theorem).
 */
final class RidgeGradient {
  /** The atoms are far fewer than the rows, so that they cannot fit a metric's noise. */
  static final int MOST_ATOMS = 200;

  private static final int ROWS_PER_ATOM = 3;

  /** The ridge times the rows: few rows need more smoothing. */
  private static final double RIDGE = 15;

  private RidgeGradient() {}

  /** The gradient by each entry of the rows, which are held by column, as the result is. */
  static float[][] of(float[][] columns, Targets targets, Workers workers) {
    int n = columns[0].length;
    int m = Math.max(1, Math.min(MOST_ATOMS, n / ROWS_PER_ATOM));
    float[][] rows = Products.transposed(columns, workers);
    float[][] atoms = Arrays.copyOf(rows, m);
    float[][] similar = new float[m][n];
    float[][] slopes = new float[m][];
    Products.multiply(atoms, columns, similar, workers);
    float[] lengths =
        Vectors.toFloats(Arrays.stream(rows).mapToDouble(row -> Vectors.dot(row, row)).toArray());
    workers.run(
        m,
        32.0 * m * n,
        (j, scratch) -> slopes[j] = toSimilarities(similar[j], lengths[j], lengths));
    pull(similar, slopes, targets, workers);

    // With the pulls P, row i moves by Σⱼ Pⱼᵢ·(zᵢ − aⱼ), and each atom by the opposite.
    float[][] gradient = new float[columns.length][n];
    Products.multiply(Products.transposed(atoms, workers), slopes, gradient, workers);
    double[][] toAtoms =
        Products.cross(columns, null, Products.transposed(slopes, workers), workers);
    float[] sums = new float[n];
    Arrays.stream(slopes).forEach(pulls -> Vectors.addScaled(1f, pulls, sums));
    for (int j = 0; j < m; j++) {
      sums[j] += (float) Vectors.sum(Vectors.toDoubles(slopes[j]));
    }
    for (int a = 0; a < columns.length; a++) {
      for (int i = 0; i < n; i++) {
        gradient[a][i] =
            sums[i] * columns[a][i] - gradient[a][i] - (i < m ? (float) toAtoms[a][i] : 0);
      }
    }
    return gradient;
  }

  /** Turns an atom's products with the rows into similarities, and returns the kernel's slopes. */
  private static float[] toSimilarities(float[] products, float own, float[] lengths) {
    float[] slopes = new float[products.length];
    for (int i = 0; i < products.length; i++) {
      products[i] = (float) Math.sqrt(Math.abs(own + lengths[i] - 2 * products[i]));
    }
    for (int i = 0; i < products.length; i++) {
      slopes[i] = Metric.decay(products[i]);
    }
    for (int i = 0; i < products.length; i++) {
      products[i] = (1 + products[i]) * slopes[i];
    }
    return slopes;
  }

  /** Fits the regression, and multiplies each slope by minus the loss's derivative by its K. */
  private static void pull(float[][] similar, float[][] slopes, Targets targets, Workers workers) {
    int m = similar.length;
    int n = similar[0].length;
    double ridge = RIDGE / n;
    float[][] values =
        Arrays.stream(targets.values()).map(RidgeGradient::centred).toArray(float[][]::new);
    double[][] matrix = Grams.exact(similar, workers);
    for (int j = 0; j < m; j++) {
      Vectors.addScaled(ridge, Vectors.toDoubles(Arrays.copyOf(similar[j], m)), matrix[j]);
    }
    DenseCholesky factor =
        Ridge.factorise(matrix, MathArrays.scale(ridge * Ridge.JITTER, Vectors.ones(m)), workers);
    double[][] solved = new double[values.length][];
    workers.run(
        values.length,
        4.0 * values.length * m * n,
        (c, scratch) ->
            solved[c] =
                Arrays.stream(similar).mapToDouble(row -> Vectors.dot(row, values[c])).toArray());
    factor.solve(solved, workers);
    float[][] coefficients = Vectors.toFloats(solved);
    float[][] residuals = new float[values.length][n];
    Products.multiply(coefficients, similar, residuals, workers);
    // The objective is y·(y − Kα), and its penalty pulls on the atoms' own similarities.
    double objective = Float.MIN_NORMAL;
    for (int c = 0; c < values.length; c++) {
      Vectors.scale(residuals[c], -1);
      Vectors.addScaled(1f, values[c], residuals[c]);
      objective += Math.abs(Vectors.dot(values[c], residuals[c]));
      Vectors.addScaled((float) (-ridge / 2), coefficients[c], residuals[c], m);
    }
    float[][] pulls = new float[m][n];
    Products.multiply(Products.transposed(coefficients, workers), residuals, pulls, workers);
    float factorOfLog = (float) (1 / objective);
    for (int j = 0; j < m; j++) {
      scale(slopes[j], pulls[j], factorOfLog);
    }
  }

  /** Centres a target, and brings its peak to at most 1, so that no unit overflows a float. */
  private static float[] centred(double[] values) {
    double mean = StatUtils.mean(values);
    double range = StatUtils.max(values) - StatUtils.min(values);
    return Vectors.toFloats(
        Arrays.stream(values).map(value -> range > 0 ? (value - mean) / range : 0).toArray());
  }

  private static void scale(float[] slopes, float[] pulls, float factor) {
    for (int i = 0; i < slopes.length; i++) {
      slopes[i] *= factor * pulls[i];
    }
  }
}
