package cnsc.internal.linalg;

import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * The Gram matrix of many atoms, by bands of its lower triangle. The cost follows their nonzeros.
 */
public final class Grams {
  /** The rows of one task: few, so that the long last bands of the triangle are shared out. */
  private static final int BAND = 48;

  /** The columns that are held in double precision at a time, to stay in the cache. */
  private static final int PANEL = 32;

  private Grams() {}

  /** U·Uᵀ in single precision, given U and its transpose. */
  public static float[][] single(float[][] u, float[][] byColumn, Workers workers) {
    float[][] gram = new float[u.length][];
    workers.run(
        Ranges.ofAtMost(BAND, u.length),
        (double) u.length * u.length * u[0].length,
        (from, to, scratch) -> {
          float[][] band = new float[to - from][u.length];
          Products.multiplyRows(
              Arrays.copyOfRange(u, from, to), band.length, byColumn, band, to, scratch);
          System.arraycopy(band, 0, gram, from, band.length);
        });
    for (int j = 0; j < u.length; j++) {
      for (int l = 0; l < j; l++) {
        gram[l][j] = gram[j][l];
      }
    }
    return gram;
  }

  /** Adds wᵢ·xᵢᵀxᵢ of each row to the lower triangle of a matrix. */
  public static void addOuterProducts(
      double[][] rows, double[] weights, double[][] lower, Workers workers) {
    int[] all = MathArrays.natural(PANEL);
    workers.run(
        Ranges.ofAtMost(BAND, lower.length),
        (double) rows.length * lower.length * lower.length,
        (from, to, scratch) -> {
          double[] negated = new double[PANEL];
          for (int first = 0; first < rows.length; first += PANEL) {
            double[][] panel =
                Arrays.copyOfRange(rows, first, Math.min(rows.length, first + PANEL));
            for (int j = lower.length - to; j < lower.length - from; j++) {
              for (int t = 0; t < panel.length; t++) {
                negated[t] = -weights[first + t] * panel[t][j];
              }
              Vectors.subtractRows(panel, all, panel.length, negated, lower[j], j + 1);
            }
          }
        });
  }

  /** U·Uᵀ in double precision, in which the products of floats are exact. */
  public static double[][] exact(float[][] u, Workers workers) {
    int r = u.length;
    double[][] gram = new double[r][r];
    double[][] panel = new double[PANEL][r];
    for (int first = 0; first < u[0].length; first += PANEL) {
      int offset = first;
      int count = Math.min(PANEL, u[0].length - first);
      for (int j = 0; j < r; j++) {
        for (int c = 0; c < count; c++) {
          panel[c][j] = u[j][first + c];
        }
      }
      workers.run(
          Ranges.ofAtMost(BAND, r),
          (double) PANEL * r * r,
          (from, to, scratch) -> {
            int[] columns = new int[count];
            double[] negated = new double[count];
            for (int j = from; j < to; j++) {
              int nonzeros = 0;
              for (int c = 0; c < count; c++) {
                columns[nonzeros] = c;
                negated[nonzeros] = -u[j][offset + c];
                nonzeros += Vectors.oneIfNonzero(u[j][offset + c]);
              }
              Vectors.subtractRows(panel, columns, nonzeros, negated, gram[j], j + 1);
            }
          });
    }
    return Products.mirrored(gram);
  }
}
