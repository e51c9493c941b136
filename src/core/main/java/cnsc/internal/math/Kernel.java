package cnsc.internal.math;

/**
 * The two innermost loops of every large product.
 *
 * <p>Each output element receives its terms one at a time, in the order given. That rule makes all
 * implementations and blockings agree to the bit, and lets a caller drop terms of weight zero.
 */
public interface Kernel {
  /** The best implementation for this JVM. */
  Kernel BEST = new PlainKernel();

  /** {@code out[i] += weights[t] * in[rows[t]][i]} for t in [first, end) and i in [from, to). */
  void gather(
      float[] weights, int[] rows, int first, int end, float[][] in, float[] out, int from, int to);

  /**
   * {@code out[p][i] += factors[p][offset + q] * in[q][i]} for p below {@code outputs}, q below
   * {@code inputs} and i in [from, to).
   */
  void multiply(
      float[][] factors,
      int offset,
      int outputs,
      int inputs,
      float[][] in,
      float[][] out,
      int from,
      int to);
}
