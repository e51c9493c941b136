package cnsc.internal.linalg;

import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Dense products of matrices with few, long rows, such as the atoms and the codes by atom. */
public final class Products {
  /**
   * The columns of a task: enough to pay for a vector loop's scalar ends, and few enough to stay in
   * the cache.
   */
  public static final int TILE = 384;

  /** Positions that are summed in single precision before the sum moves to double. */
  private static final int SHORT_SUM = 256;

  /** The most partial sums in an inner product. Each is a task, with a matrix of its own. */
  private static final int LANES = 16;

  /** The share of nonzero factors above which skipping the zeros no longer pays. */
  private static final double DENSE = 0.5;

  /** So many factors tell that share to about a tenth. */
  private static final int PROBES = 48;

  private Products() {}

  /** {@link Kernel#multiply}, skipping zero factors where there are enough of them. */
  public static void multiplyAdd(
      float[][] factors,
      int offset,
      int outputs,
      int inputs,
      float[][] in,
      float[][] out,
      int from,
      int to,
      Scratch scratch) {
    if (areDense(factors, offset, outputs, inputs)) {
      Kernel.multiply(factors, offset, outputs, inputs, in, out, from, to);
      return;
    }
    for (int p = 0; p < outputs; p++) {
      addCombination(factors[p], offset, inputs, in, out[p], from, to, scratch);
    }
  }

  /** Judges from evenly spread factors, which is enough, as skipping zeros changes no bit. */
  private static boolean areDense(float[][] factors, int offset, int outputs, int inputs) {
    int probes = Math.min(outputs, inputs) == 0 ? 0 : PROBES;
    int nonzeros = 0;
    for (int t = 0; t < probes; t++) {
      nonzeros += Vectors.oneIfNonzero(factors[t % outputs][offset + t * inputs / PROBES]);
    }
    return nonzeros > DENSE * PROBES;
  }

  /** {@code out[i] += factors[offset + q] * in[q][i]} for q below inputs and i in [from, to). */
  public static void addCombination(
      float[] factors,
      int offset,
      int inputs,
      float[][] in,
      float[] out,
      int from,
      int to,
      Scratch scratch) {
    float[] weights = scratch.weights(inputs);
    int[] rows = scratch.indices(inputs);
    int count = 0;
    for (int q = 0; q < inputs; q++) {
      float factor = factors[offset + q];
      weights[count] = factor;
      rows[count] = q;
      count += Vectors.oneIfNonzero(factor);
    }
    Kernel.gather(weights, rows, 0, count, in, out, from, to);
  }

  /**
   * {@code out[p][i] += factors[p][q] * in[q][i]} for i below the length, on so few inputs at a
   * time that they stay in the cache.
   */
  public static void multiplyRows(
      float[][] factors, int outputs, float[][] in, float[][] out, int length, Scratch scratch) {
    for (int first = 0; first < in.length; first += Kernel.PANEL) {
      int inputs = Math.min(Kernel.PANEL, in.length - first);
      multiplyAdd(
          factors,
          first,
          outputs,
          inputs,
          Arrays.copyOfRange(in, first, first + inputs),
          out,
          0,
          length,
          scratch);
    }
  }

  /** Sets {@code out} to the product of the first {@code in.length} columns of factors and in. */
  public static void multiply(double[][] factors, float[][] in, float[][] out, Workers workers) {
    multiply(Vectors.toFloats(factors), in, out, workers);
  }

  /** Sets {@code out} to the product of the first {@code in.length} columns of factors and in. */
  public static void multiply(float[][] factors, float[][] in, float[][] out, Workers workers) {
    int length = out[0].length;
    workers.run(
        Ranges.ofAtMost(TILE, length),
        (double) out.length * in.length * length,
        (from, to, scratch) -> {
          for (float[] row : out) {
            Arrays.fill(row, from, to, 0);
          }
          multiplyAdd(factors, 0, out.length, in.length, in, out, from, to, scratch);
        });
  }

  /** The product of two matrices in double precision. */
  public static double[][] exact(double[][] factors, double[][] in, Workers workers) {
    double[][] out = new double[factors.length][in[0].length];
    int[] all = MathArrays.natural(in.length);
    workers.run(
        out.length,
        (double) out.length * in.length * in[0].length,
        (p, scratch) ->
            Vectors.subtractRows(
                in, all, all.length, MathArrays.scale(-1, factors[p]), out[p], out[p].length));
    return out;
  }

  /** U·diag(weights)·Uᵀ, where null weights are all one. */
  public static double[][] gram(float[][] u, float @Nullable [] weights, Workers workers) {
    return mirrored(inner(u, weights, null, workers));
  }

  /** Copies a square matrix's lower triangle into its upper one, and returns the matrix. */
  public static double[][] mirrored(double[][] gram) {
    for (int j = 0; j < gram.length; j++) {
      for (int l = 0; l < j; l++) {
        gram[l][j] = gram[j][l];
      }
    }
    return gram;
  }

  /** U·diag(weights)·Vᵀ, given V's {@link #transposed} copy. */
  public static double[][] cross(
      float[][] u, float @Nullable [] weights, float[][] vByColumn, Workers workers) {
    return inner(u, weights, vByColumn, workers);
  }

  /** A copy of a matrix that is held by column. */
  public static float[][] transposed(float[][] matrix, Workers workers) {
    float[][] columns = new float[matrix[0].length][];
    workers.run(
        Ranges.ofAtMost(TILE, columns.length),
        16.0 * matrix.length * columns.length,
        (from, to, scratch) -> {
          float[][] tile = new float[to - from][matrix.length];
          Vectors.transpose(matrix, from, to - from, tile, 0);
          System.arraycopy(tile, 0, columns, from, to - from);
        });
    return columns;
  }

  /**
   * HotSpot does not vectorise a dot product, so each row of the result is a combination of the
   * columns of V instead. Without a V, they are those of U.
   */
  private static double[][] inner(
      float[][] u, float @Nullable [] weights, float @Nullable [][] vByColumn, Workers workers) {
    int r = u.length;
    int width = vByColumn == null ? r : vByColumn[0].length;
    Ranges lanes = Ranges.ofAtMost(2 * SHORT_SUM, u[0].length).limit(LANES);
    double[][][] partial = new double[lanes.count()][r][width];
    workers.run(
        lanes.count(),
        (double) r * width * lanes.length(),
        (lane, scratch) -> {
          for (int from = lanes.from(lane); from < lanes.to(lane); from += SHORT_SUM) {
            workers.stopIfCallerInterrupted();
            int count = Math.min(SHORT_SUM, lanes.to(lane) - from);
            float[][] columns =
                vByColumn == null
                    ? scratch.inputs(count, r)
                    : Arrays.copyOfRange(vByColumn, from, from + count);
            if (vByColumn == null) {
              Vectors.transpose(u, from, count, columns, 0);
            }
            float[][] factors =
                weights == null ? u : Vectors.weighted(u, weights, from, count, scratch);
            float[][] tile = scratch.zeroSums(r, width);
            multiplyAdd(
                factors, weights == null ? from : 0, r, count, columns, tile, 0, width, scratch);
            for (int j = 0; j < r; j++) {
              Vectors.add(tile[j], partial[lane][j], width);
            }
          }
        });
    for (int lane = 1; lane < partial.length; lane++) {
      for (int j = 0; j < r; j++) {
        Vectors.addScaled(1, partial[lane][j], partial[0][j]);
      }
    }
    return partial[0];
  }
}
