package cnsc.internal.linalg;

import java.util.Arrays;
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
      Kernel.BEST.multiply(factors, offset, outputs, inputs, in, out, from, to);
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
    Kernel.BEST.gather(weights, rows, 0, count, in, out, from, to);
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

  /** U·diag(weights)·Uᵀ, where null weights are all one. */
  public static double[][] gram(float[][] u, float @Nullable [] weights, Workers workers) {
    return inner(u, weights, null, true, workers).gram();
  }

  /** U·diag(weights)·Vᵀ. */
  public static double[][] cross(
      float[][] u, float @Nullable [] weights, Transposed v, Workers workers) {
    return inner(u, weights, v, false, workers).cross();
  }

  /** U·diag(weights)·Vᵀ and U·diag(weights)·Uᵀ, for little more than the cost of the first. */
  public static Inner crossAndGram(
      float[][] u, float @Nullable [] weights, Transposed v, Workers workers) {
    return inner(u, weights, v, true, workers);
  }

  /** The inner products of the rows of U with those of V, and with each other. */
  public record Inner(double[][] cross, double[][] gram) {}

  /**
   * HotSpot does not vectorise a dot product, so each row of the result is a combination of the
   * columns of V instead. Those of U are written behind them, which makes the loop long enough.
   */
  private static Inner inner(
      float[][] u,
      float @Nullable [] weights,
      @Nullable Transposed v,
      boolean withGram,
      Workers workers) {
    int r = u.length;
    int k = v == null ? 0 : v.height();
    int width = withGram ? k + r : k;
    Ranges lanes = Ranges.ofAtMost(2 * SHORT_SUM, u[0].length).limit(LANES);
    double[][][] partial = new double[lanes.count()][][];
    workers.run(
        lanes.count(),
        (double) r * width * lanes.length(),
        (lane, scratch) -> {
          double[][] sums = new double[r][width];
          for (int from = lanes.from(lane); from < lanes.to(lane); from += SHORT_SUM) {
            workers.stopIfCallerInterrupted();
            int count = Math.min(SHORT_SUM, lanes.to(lane) - from);
            float[][] columns = v == null ? scratch.inputs(count, r) : v.range(from, count);
            if (withGram) {
              Vectors.transpose(u, from, count, columns, k);
            }
            addInner(u, weights, from, count, columns, k, sums, scratch);
          }
          partial[lane] = sums;
        });
    return merge(partial, k);
  }

  private static void addInner(
      float[][] u,
      float @Nullable [] weights,
      int from,
      int count,
      float[][] columns,
      int k,
      double[][] sums,
      Scratch scratch) {
    int width = sums[0].length;
    float[][] factors = weights == null ? u : Vectors.weighted(u, weights, from, count, scratch);
    int offset = weights == null ? from : 0;
    float[][] tile = scratch.zeroSums(u.length, width);
    if (k > 0) {
      multiplyAdd(factors, offset, u.length, count, columns, tile, 0, width, scratch);
    } else {
      for (int j = 0; j < u.length; j++) {
        addCombination(factors[j], offset, count, columns, tile[j], 0, j + 1, scratch);
      }
    }
    for (int j = 0; j < u.length; j++) {
      Vectors.add(tile[j], sums[j], Math.min(width, k + j + 1));
    }
  }

  private static Inner merge(double[][][] partial, int k) {
    int r = partial[0].length;
    double[][] cross = new double[r][];
    double[][] gram = new double[r][r];
    for (int j = 0; j < r; j++) {
      double[] sum = partial[0][j];
      for (int lane = 1; lane < partial.length; lane++) {
        Vectors.addScaled(1, partial[lane][j], sum);
      }
      cross[j] = Arrays.copyOf(sum, k);
      for (int l = 0; l <= j && k + l < sum.length; l++) {
        gram[j][l] = sum[k + l];
        gram[l][j] = sum[k + l];
      }
    }
    return new Inner(cross, gram);
  }
}
