package cnsc.internal.prepare;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Vectors;
import cnsc.spi.Row;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The moments of a narrow table's complete rows, which show whether they are mixtures of few parts.
 */
final class Covariance implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * Measurements of different things leave far more than this share of their variance to their
   * weaker half of directions.
   */
  private static final double NOISE = 0.005;

  /** The lower triangle of Σ w·zᵀz, for z = (1, x). */
  private final double[][] products;

  Covariance(int width) {
    products = new double[width + 1][];
    Arrays.setAll(products, c -> new double[c + 1]);
  }

  void add(Row row, double weight) {
    double[] z = new double[products.length];
    z[0] = 1;
    for (int t = 0; t < row.count(); t++) {
      z[row.column(t) + 1] = row.value(t);
    }
    if (!Double.isNaN(Vectors.sum(z))) {
      for (int c = 0; c < z.length; c++) {
        for (int l = 0; l <= c; l++) {
          products[c][l] += weight * z[c] * z[l];
        }
      }
    }
  }

  void merge(Covariance other) {
    for (int c = 0; c < products.length; c++) {
      Vectors.addScaled(1, other.products[c], products[c]);
    }
  }

  /**
   * Whether half as many directions as there are varying attributes hold all but a trace of their
   * correlations.
   */
  boolean hasLowRank() {
    int[] varying =
        IntStream.range(1, products.length)
            .filter(c -> covariance(c, c) > NOISE * NOISE * products[c][c])
            .toArray();
    int d = varying.length;
    if (d < 2) {
      return false;
    }
    Eigensystem correlations =
        Eigensystem.of(
            d,
            (p, q) ->
                covariance(varying[p], varying[q])
                    / (deviation(varying[p]) * deviation(varying[q])));
    return StatUtils.sum(correlations.values(), 0, d / 2) > (1 - NOISE) * d;
  }

  private double deviation(int c) {
    return Math.sqrt(covariance(c, c));
  }

  private double covariance(int c, int l) {
    return products[Math.max(c, l)][Math.min(c, l)]
        - products[c][0] * products[l][0] / products[0][0];
  }
}
