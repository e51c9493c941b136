package cnsc.internal.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The Gram matrix of many atoms, by bands of its lower triangle. The cost follows their nonzeros.
 */
public final class Grams {
  /** The rows of one task: few, so that the long last bands of the triangle are shared out. */
  private static final int BAND = 48;

  /** The columns that are held in double precision at a time, to stay in the cache. */
  private static final int PANEL = 32;

  /** So many steps find the roots of eigenvalues down to about 10⁻⁵ of the trace. */
  private static final int ROOT_STEPS = 16;

  private Grams() {}

  /**
   * (U·Uᵀ)^½ up to a factor, by the Newton–Schulz iteration (Higham, 2008), which needs only
   * products: T = (3I − Z·Y)/2, Y ← Y·T and Z ← T·Z. The roots of tiny eigenvalues come out too
   * small.
   */
  public static float[][] squareRoot(float[][] u, Workers workers) {
    int r = u.length;
    float[][] root = single(u, Products.transposed(u, workers), workers);
    float[][] inverse = new float[r][r];
    double trace = IntStream.range(0, r).mapToDouble(j -> root[j][j]).sum();
    for (int j = 0; j < r; j++) {
      Vectors.scale(root[j], (float) (1 / trace));
      inverse[j][j] = 1;
    }
    float[][] step = new float[r][r];
    for (int k = 0; k < ROOT_STEPS; k++) {
      Products.multiply(inverse, root, step, workers);
      for (int j = 0; j < r; j++) {
        Vectors.scale(step[j], -0.5f);
        step[j][j] += 1.5f;
      }
      Products.multiply(Vectors.copy(root), step, root, workers);
      Products.multiply(step, Vectors.copy(inverse), inverse, workers);
    }
    return root;
  }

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

  /** Adds wᵢ·xᵢᵀxᵢ of each row to the lower triangle of a square matrix, and a little above it. */
  public static void addOuterProducts(
      double[][] rows, double[] weights, double[][] lower, Workers workers) {
    int size = lower.length;
    workers.run(
        Ranges.ofAtMost(BAND, size),
        (double) rows.length * size * size,
        (from, to, scratch) -> {
          double[] spare = new double[size];
          double[][] panel = new double[Kernel.PANEL][];
          double[][] factors = new double[3][panel.length];
          double[][] three = new double[3][];
          for (int first = 0; first < rows.length; first += panel.length) {
            for (int j = size - to; j < size - from; j += 3) {
              for (int p = 0; p < 3; p++) {
                three[p] = j + p < size - from ? lower[j + p] : spare;
                for (int t = 0; t < panel.length; t++) {
                  int i = Math.min(first + t, rows.length - 1);
                  panel[t] = rows[i];
                  factors[p][t] =
                      i == first + t ? weights[i] * rows[i][Math.min(j + p, size - 1)] : 0;
                }
              }
              Kernel.intoThreeExactly(factors, panel, three, Math.min(size, j + 3));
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
