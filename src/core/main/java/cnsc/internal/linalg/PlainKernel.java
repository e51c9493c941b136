package cnsc.internal.linalg;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * Loops that HotSpot turns into vector code with no flag.
 *
 * <p>It does so only if every array has the same index, and only for some shapes: on Java 17, six
 * inputs into one output and three into three vectorise, whereas 8 × 1, 2 × 4 and 4 × 4 stay
 * scalar. With AVX-512, all loads must also come before the first store. Run the kernel benchmarks
 * after any change here.
 */
final class PlainKernel implements Kernel {
  /** Without the instruction, {@link Math#fma} is emulated and a thousand times slower. */
  static final boolean FUSED = hasFusedMultiplyAdd();

  @Override
  public boolean suitsProcessor() {
    return true;
  }

  @Override
  public void gather(
      float[] weights,
      int[] rows,
      int first,
      int end,
      float[][] in,
      float[] out,
      int from,
      int to) {
    int t = first;
    for (; t + 6 <= end; t += 6) {
      sixIntoOne(weights, rows, t, in, out, from, to);
    }
    for (; t < end; t += 3) {
      // A short last group repeats its first row with weight zero.
      boolean second = t + 1 < end;
      boolean third = t + 2 < end;
      threeIntoOne(
          weights[t],
          in[rows[t]],
          second ? weights[t + 1] : 0,
          in[rows[second ? t + 1 : t]],
          third ? weights[t + 2] : 0,
          in[rows[third ? t + 2 : t]],
          out,
          from,
          to);
    }
  }

  @Override
  public void multiply(
      float[][] factors,
      int offset,
      int outputs,
      int inputs,
      float[][] in,
      float[][] out,
      int from,
      int to) {
    for (int q = 0; q < inputs; q += 3) {
      boolean second = q + 1 < inputs;
      boolean third = q + 2 < inputs;
      int p = 0;
      for (; third && p + 3 <= outputs; p += 3) {
        threeIntoThree(factors, offset + q, p, q, in, out, from, to);
      }
      for (; p < outputs; p++) {
        float[] f = factors[p];
        int c = offset + q;
        threeIntoOne(
            f[c],
            in[q],
            second ? f[c + 1] : 0,
            in[second ? q + 1 : q],
            third ? f[c + 2] : 0,
            in[third ? q + 2 : q],
            out[p],
            from,
            to);
      }
    }
  }

  @Override
  public void gatherShort(
      float[] weights, int[] rows, int first, int end, float[][] in, float[] out, int length) {
    ShortLoops.gather(weights, rows, first, end, in, out, length);
  }

  @Override
  public void scatter(
      float[] weights, int[] rows, int first, int end, float[] in, float[][] out, int length) {
    ShortLoops.scatter(weights, rows, first, end, in, out, length);
  }

  private static void threeIntoOne(
      float a, float[] x, float b, float[] y, float c, float[] z, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = fma(c, z[i], fma(b, y[i], fma(a, x[i], out[i])));
    }
  }

  private static void sixIntoOne(
      float[] weights, int[] rows, int t, float[][] in, float[] out, int from, int to) {
    float w0 = weights[t];
    float w1 = weights[t + 1];
    float w2 = weights[t + 2];
    float w3 = weights[t + 3];
    float w4 = weights[t + 4];
    float w5 = weights[t + 5];
    float[] x0 = in[rows[t]];
    float[] x1 = in[rows[t + 1]];
    float[] x2 = in[rows[t + 2]];
    float[] x3 = in[rows[t + 3]];
    float[] x4 = in[rows[t + 4]];
    float[] x5 = in[rows[t + 5]];
    for (int i = from; i < to; i++) {
      float sum = fma(w2, x2[i], fma(w1, x1[i], fma(w0, x0[i], out[i])));
      out[i] = fma(w5, x5[i], fma(w4, x4[i], fma(w3, x3[i], sum)));
    }
  }

  private static void threeIntoThree(
      float[][] factors, int c, int p, int q, float[][] in, float[][] out, int from, int to) {
    float a0 = factors[p][c];
    float a1 = factors[p][c + 1];
    float a2 = factors[p][c + 2];
    float b0 = factors[p + 1][c];
    float b1 = factors[p + 1][c + 1];
    float b2 = factors[p + 1][c + 2];
    float c0 = factors[p + 2][c];
    float c1 = factors[p + 2][c + 1];
    float c2 = factors[p + 2][c + 2];
    float[] in0 = in[q];
    float[] in1 = in[q + 1];
    float[] in2 = in[q + 2];
    float[] outA = out[p];
    float[] outB = out[p + 1];
    float[] outC = out[p + 2];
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
