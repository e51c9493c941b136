package cnsc.internal.cluster;

import cnsc.internal.math.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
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
  static double[][] of(double[][] codes, double[] weights, int count) {
    int r = codes[0].length;
    double[] degrees = new double[r];
    double[][] products = new double[r][r];
    for (int i = 0; i < codes.length; i++) {
      double[] edges = Clustering.sizes(codes[i]);
      double degree = Vectors.sum(edges);
      Vectors.addScaled(weights[i], edges, degrees);
      for (int j = 0; j < r; j++) {
        if (edges[j] > 0) {
          Vectors.addScaled(weights[i] * edges[j] / degree, edges, products[j]);
        }
      }
    }
    RealMatrix scaling =
        new DiagonalMatrix(
            Arrays.stream(degrees).map(degree -> degree > 0 ? 1 / Math.sqrt(degree) : 0).toArray());
    SingularValueDecomposition svd =
        new SingularValueDecomposition(
            scaling.multiply(scaling.multiply(new BlockRealMatrix(products)).transpose()));
    double[] squares = svd.getSingularValues();
    return IntStream.range(0, Math.min(count, r))
        .filter(axis -> squares[axis] > NEGLIGIBLE)
        .mapToObj(
            axis ->
                MathArrays.scale(
                    1 / Math.sqrt(squares[axis]), scaling.operate(svd.getV().getColumn(axis))))
        .toArray(double[][]::new);
  }
}
