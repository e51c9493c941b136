package cnsc.internal.linalg;

import static cnsc.internal.linalg.PlainKernel.fma;

/**
 * The plain loops for rows about as long as there are atoms. HotSpot unrolls a loop for the lengths
 * that it has seen, so sharing {@link PlainKernel}'s would nearly halve their speed.
 */
final class ShortLoops {
  private ShortLoops() {}

  static void gather(
      float[] weights, int[] rows, int first, int end, float[][] in, float[] out, int length) {
    for (int t = first; t < end; t += 6) {
      gatherSix(weights, rows, t, end - 1, in, out, length);
    }
  }

  /** Terms beyond {@code last} repeat its row with weight zero. */
  private static void gatherSix(
      float[] weights, int[] rows, int t, int last, float[][] in, float[] out, int length) {
    float a = weights[t];
    float b = t + 1 <= last ? weights[t + 1] : 0;
    float c = t + 2 <= last ? weights[t + 2] : 0;
    float d = t + 3 <= last ? weights[t + 3] : 0;
    float e = t + 4 <= last ? weights[t + 4] : 0;
    float f = t + 5 <= last ? weights[t + 5] : 0;
    float[] inA = in[rows[t]];
    float[] inB = in[rows[Math.min(t + 1, last)]];
    float[] inC = in[rows[Math.min(t + 2, last)]];
    float[] inD = in[rows[Math.min(t + 3, last)]];
    float[] inE = in[rows[Math.min(t + 4, last)]];
    float[] inF = in[rows[Math.min(t + 5, last)]];
    for (int i = 0; i < length; i++) {
      float sum = fma(c, inC[i], fma(b, inB[i], fma(a, inA[i], out[i])));
      out[i] = fma(f, inF[i], fma(e, inE[i], fma(d, inD[i], sum)));
    }
  }

  static void scatter(
      float[] weights, int[] rows, int first, int end, float[] in, float[][] out, int length) {
    for (int t = first; t < end; t += 4) {
      scatterFour(weights, rows, t, end - 1, in, out, length);
    }
  }

  /** Terms beyond {@code last} repeat it. All loads come before the stores, so it counts once. */
  private static void scatterFour(
      float[] weights, int[] rows, int t, int last, float[] in, float[][] out, int length) {
    int second = Math.min(t + 1, last);
    int third = Math.min(t + 2, last);
    int fourth = Math.min(t + 3, last);
    float a = weights[t];
    float b = weights[second];
    float c = weights[third];
    float d = weights[fourth];
    float[] outA = out[rows[t]];
    float[] outB = out[rows[second]];
    float[] outC = out[rows[third]];
    float[] outD = out[rows[fourth]];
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
}
