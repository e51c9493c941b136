package cnsc.internal.linalg;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * The innermost loops of every large product. Each output element receives its terms one at a time,
 * in the order given, so all blockings agree to the bit, and a caller may drop terms of weight
 * zero.
 *
 * <p>HotSpot turns such a loop into vector code only if every array has the same index, and only
 * for some shapes: on Java 17, six inputs into one output and three into three vectorise, whereas 8
 * × 1, 2 × 4 and 4 × 4 stay scalar. With AVX-512, all loads must also come before the first store.
 *
 * <p>An inlined loop is compiled again in each caller, which keeps a core busy for a JVM's first
 * fits. The tile may then also stay scalar. So {@link #gather}, {@link #intoThree} and {@link
 * #scatter} are each one method of over 325 bytes, the most that HotSpot inlines. Run the kernel
 * benchmarks after any change here.
 */
public final class Kernel {
  /** Inputs that stay in the cache together, at a thousand values each. A multiple of three. */
  static final int PANEL = 48;

  /** Without the instruction, {@link Math#fma} is emulated and a thousand times slower. */
  private static final boolean FUSED = hasFusedMultiplyAdd();

  private Kernel() {}

  /** {@code out[i] += weights[t] * in[rows[t]][i]} for t in [first, end) and i in [from, to). */
  public static void gather(
      float[] weights,
      int[] rows,
      int first,
      int end,
      float[][] in,
      float[] out,
      int from,
      int to) {
    int t = first;
    // A short group repeats the last row with weight zero.
    for (; t + 3 < end; t += 6) {
      int fifth = Math.min(t + 4, end - 1);
      int sixth = Math.min(t + 5, end - 1);
      float a = weights[t];
      float b = weights[t + 1];
      float c = weights[t + 2];
      float d = weights[t + 3];
      float e = t + 4 < end ? weights[fifth] : 0;
      float f = t + 5 < end ? weights[sixth] : 0;
      float[] inA = in[rows[t]];
      float[] inB = in[rows[t + 1]];
      float[] inC = in[rows[t + 2]];
      float[] inD = in[rows[t + 3]];
      float[] inE = in[rows[fifth]];
      float[] inF = in[rows[sixth]];
      for (int i = from; i < to; i++) {
        float sum = fma(c, inC[i], fma(b, inB[i], fma(a, inA[i], out[i])));
        out[i] = fma(f, inF[i], fma(e, inE[i], fma(d, inD[i], sum)));
      }
    }
    if (t < end) {
      int second = Math.min(t + 1, end - 1);
      float a = weights[t];
      float b = t + 1 < end ? weights[second] : 0;
      float c = t + 2 < end ? weights[end - 1] : 0;
      float[] inA = in[rows[t]];
      float[] inB = in[rows[second]];
      float[] inC = in[rows[end - 1]];
      for (int i = from; i < to; i++) {
        out[i] = fma(c, inC[i], fma(b, inB[i], fma(a, inA[i], out[i])));
      }
    }
  }

  /**
   * {@code out[p][i] += factors[p][offset + q] * in[q][i]} for p below {@code outputs}, q below
   * {@code inputs} and i in [from, to).
   */
  public static void multiply(
      float[][] factors,
      int offset,
      int outputs,
      int inputs,
      float[][] in,
      float[][] out,
      int from,
      int to) {
    int tiled = outputs - outputs % 3;
    // Three outputs stay in the first cache while a panel of inputs comes from the second.
    for (int first = 0; first < inputs; first += PANEL) {
      for (int p = 0; p < tiled; p += 3) {
        intoThree(factors, offset, p, first, Math.min(inputs, first + PANEL), in, out, from, to);
      }
    }
    for (int p = tiled; p < outputs; p++) {
      float[] weights = Arrays.copyOfRange(factors[p], offset, offset + inputs);
      gather(weights, MathArrays.natural(inputs), 0, inputs, in, out[p], from, to);
    }
  }

  /**
   * {@code out[rows[t]][i] += weights[t] * in[i]} for t in [first, end), where the rows differ. A
   * short group repeats the last term, which counts once, as all loads come before the stores.
   */
  public static void scatter(
      float[] weights, int[] rows, int first, int end, float[] in, float[][] out, int length) {
    int t = first;
    for (; t + 2 < end; t += 4) {
      float a = weights[t];
      float b = weights[t + 1];
      float c = weights[t + 2];
      float d = weights[Math.min(t + 3, end - 1)];
      float[] outA = out[rows[t]];
      float[] outB = out[rows[t + 1]];
      float[] outC = out[rows[t + 2]];
      float[] outD = out[rows[Math.min(t + 3, end - 1)]];
      for (int i = 0; i < length; i++) {
        float x = in[i];
        float sumA = fma(a, x, outA[i]);
        float sumB = fma(b, x, outB[i]);
        float sumC = fma(c, x, outC[i]);
        float sumD = fma(d, x, outD[i]);
        outA[i] = sumA;
        outB[i] = sumB;
        outC[i] = sumC;
        outD[i] = sumD;
      }
    }
    if (t < end) {
      float a = weights[t];
      float b = weights[Math.min(t + 1, end - 1)];
      float[] outA = out[rows[t]];
      float[] outB = out[rows[Math.min(t + 1, end - 1)]];
      for (int i = 0; i < length; i++) {
        float x = in[i];
        float sumA = fma(a, x, outA[i]);
        float sumB = fma(b, x, outB[i]);
        outA[i] = sumA;
        outB[i] = sumB;
      }
    }
  }

  /**
   * Adds the inputs from first up to end to three outputs from p on. A short group repeats the last
   * input with weight zero.
   */
  private static void intoThree(
      float[][] factors,
      int offset,
      int p,
      int first,
      int end,
      float[][] in,
      float[][] out,
      int from,
      int to) {
    float[] outA = out[p];
    float[] outB = out[p + 1];
    float[] outC = out[p + 2];
    for (int q = first; q < end; q += 3) {
      int second = Math.min(q + 1, end - 1);
      int third = Math.min(q + 2, end - 1);
      float a0 = factors[p][offset + q];
      float b0 = factors[p + 1][offset + q];
      float c0 = factors[p + 2][offset + q];
      float a1 = factors[p][offset + second] * (second - q);
      float b1 = factors[p + 1][offset + second] * (second - q);
      float c1 = factors[p + 2][offset + second] * (second - q);
      float a2 = factors[p][offset + third] * (third - second);
      float b2 = factors[p + 1][offset + third] * (third - second);
      float c2 = factors[p + 2][offset + third] * (third - second);
      float[] in0 = in[q];
      float[] in1 = in[second];
      float[] in2 = in[third];
      for (int i = from; i < to; i++) {
        float x = in0[i];
        float y = in1[i];
        float z = in2[i];
        float a = fma(a2, z, fma(a1, y, fma(a0, x, outA[i])));
        float b = fma(b2, z, fma(b1, y, fma(b0, x, outB[i])));
        outC[i] = fma(c2, z, fma(c1, y, fma(c0, x, outC[i])));
        outB[i] = b;
        outA[i] = a;
      }
    }
  }

  /**
   * {@code out[p][i] += factors[p][q] * in[q][i]} in double precision, for three outputs, inputs
   * that number a multiple of three, and i below the length.
   */
  static void intoThreeExactly(double[][] factors, double[][] in, double[][] out, int length) {
    double[] outA = out[0];
    double[] outB = out[1];
    double[] outC = out[2];
    for (int q = 0; q < in.length; q += 3) {
      double a0 = factors[0][q];
      double b0 = factors[1][q];
      double c0 = factors[2][q];
      double a1 = factors[0][q + 1];
      double b1 = factors[1][q + 1];
      double c1 = factors[2][q + 1];
      double a2 = factors[0][q + 2];
      double b2 = factors[1][q + 2];
      double c2 = factors[2][q + 2];
      double[] in0 = in[q];
      double[] in1 = in[q + 1];
      double[] in2 = in[q + 2];
      for (int i = 0; i < length; i++) {
        double x = in0[i];
        double y = in1[i];
        double z = in2[i];
        double a = fma(a2, z, fma(a1, y, fma(a0, x, outA[i])));
        double b = fma(b2, z, fma(b1, y, fma(b0, x, outB[i])));
        outC[i] = fma(c2, z, fma(c1, y, fma(c0, x, outC[i])));
        outB[i] = b;
        outA[i] = a;
      }
    }
  }

  private static double fma(double a, double b, double c) {
    return FUSED ? Math.fma(a, b, c) : a * b + c;
  }

  static float fma(float a, float b, float c) {
    return FUSED ? Math.fma(a, b, c) : a * b + c;
  }

  private static boolean hasFusedMultiplyAdd() {
    try {
      HotSpotDiagnosticMXBean vm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return vm != null && Boolean.parseBoolean(vm.getVMOption("UseFMA").getValue());
    } catch (IllegalArgumentException | LinkageError notHotSpot) {
      return false;
    }
  }
}
