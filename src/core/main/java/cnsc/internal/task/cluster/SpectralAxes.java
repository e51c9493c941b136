package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.math3.util.MathArrays;

/**
 * Spectral clustering of the graph whose edges are the codes (Dhillon, 2001; Chen and Cai, 2011).
 * With A = Dₙ^(−1/2)·G·Dᵣ^(−1/2) = UΣVᵀ, a row of U is a multiple of g·Dᵣ^(−1/2)·V·Σ⁻¹.
 */
final class SpectralAxes {
  /** The largest σ² is 1, and an axis with less than this is rounding error. */
  private static final double NEGLIGIBLE = 1e-10;

  private SpectralAxes() {}

  /** The leading columns of Dᵣ^(−1/2)·V·Σ⁻¹, as rows. */
  static double[][] of(IntFunction<double[]> edgesOfRow, double[] weights, int count) {
    int r = edgesOfRow.apply(0).length;
    double[] degrees = new double[r];
    double[][] products = new double[r][r];
    for (int i = 0; i < weights.length; i++) {
      Workers.stopIfInterrupted();
      double[] edges = edgesOfRow.apply(i);
      double degree = Vectors.sum(edges);
      Vectors.addScaled(weights[i], edges, degrees);
      for (int j = 0; j < r; j++) {
        if (edges[j] > 0) {
          Vectors.addScaled(weights[i] * edges[j] / degree, edges, products[j]);
        }
      }
    }
    double[] scales =
        Arrays.stream(degrees).map(degree -> degree > 0 ? 1 / Math.sqrt(degree) : 0).toArray();
    Eigensystem eigen = Eigensystem.of(r, (j, l) -> scales[j] * products[j][l] * scales[l]);
    double[] values = eigen.values();
    List<double[]> axes = new ArrayList<>();
    for (int axis = 0; axis < Math.min(count, r) && values[axis] > NEGLIGIBLE; axis++) {
      double[] vector = MathArrays.ebeMultiply(scales, eigen.vectors()[axis]);
      axes.add(MathArrays.scale(1 / Math.sqrt(values[axis]), vector));
    }
    return axes.toArray(double[][]::new);
  }
}
