package cnsc.internal.linalg;

import java.util.Optional;

/**
 * The innermost loops of every large product.
 *
 * <p>Each output element receives its terms one at a time, in the order given. That rule makes all
 * implementations and blockings agree to the bit, and lets a caller drop terms of weight zero.
 */
public interface Kernel {
  /** Inputs that stay in the cache together, at a thousand values each. A multiple of three. */
  int PANEL = 48;

  /**
   * The implementation in use: the Vector API's where it is present and faster, and otherwise plain
   * loops.
   */
  Kernel BEST = vector().filter(Kernel::suitsProcessor).orElseGet(PlainKernel::new);

  /** The vector class is compiled apart, and named only here, since its module may be absent. */
  static Optional<Kernel> vector() {
    if (!PlainKernel.FUSED || ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          Class.forName("cnsc.internal.linalg.VectorKernel")
              .asSubclass(Kernel.class)
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException | LinkageError changedApi) {
      return Optional.empty();
    }
  }

  /** Whether this implementation is the fastest on this processor. */
  boolean suitsProcessor();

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

  /** {@code out[rows[t]][i] += weights[t] * in[i]} for t in [first, end), where the rows differ. */
  void scatter(
      float[] weights, int[] rows, int first, int end, float[] in, float[][] out, int length);
}
