package cnsc.internal.linalg;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Keeps its sums in vector registers, and gives the same bits as {@link PlainKernel}.
 *
 * <p>A strip that is no multiple of the vector length ends in vectors that overlap. They are all
 * loaded before any is stored, so the overlap gets the same value twice.
 */
final class VectorKernel implements Kernel {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** With 256 bits, the plain loop gathers rows of more values faster, as it has fewer checks. */
  private static final int LONGEST_GATHERED = LANES > 8 ? Integer.MAX_VALUE : 64;

  private final Kernel plain = new PlainKernel();

  @Override
  public boolean suitsProcessor() {
    return SPECIES.vectorBitSize() >= 256;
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
    if (to - from < LANES || to - from > LONGEST_GATHERED) {
      plain.gather(weights, rows, first, end, in, out, from, to);
      return;
    }
    for (int start = from; start < to; start = stripEnd(start, 4, to)) {
      gatherStrip(weights, rows, first, end, in, out, start, stripEnd(start, 4, to) - LANES);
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
    if (to - from < LANES) {
      plain.multiply(factors, offset, outputs, inputs, in, out, from, to);
      return;
    }
    for (int start = from; start < to; start = stripEnd(start, 2, to)) {
      for (int p = 0; p < outputs; p += 4) {
        multiplyStrip(
            factors,
            offset,
            p,
            outputs - 1,
            inputs,
            in,
            out,
            start,
            stripEnd(start, 2, to) - LANES);
      }
    }
  }

  @Override
  public void scatter(
      float[] weights, int[] rows, int first, int end, float[] in, float[][] out, int length) {
    if (length < LANES) {
      plain.scatter(weights, rows, first, end, in, out, length);
      return;
    }
    int last = length - LANES;
    for (int t = first; t < end; t++) {
      float[] sum = out[rows[t]];
      FloatVector weight = FloatVector.broadcast(SPECIES, weights[t]);
      FloatVector tail = load(in, last).fma(weight, load(sum, last));
      for (int i = 0; i < last; i += LANES) {
        load(in, i).fma(weight, load(sum, i)).intoArray(sum, i);
      }
      tail.intoArray(sum, last);
    }
  }

  /** A strip of up to so many vectors, which leaves either nothing or at least one vector. */
  private static int stripEnd(int start, int vectors, int to) {
    int end = start + vectors * LANES;
    return end >= to ? to : to - end < LANES ? end - LANES : end;
  }

  private static void gatherStrip(
      float[] weights,
      int[] rows,
      int first,
      int end,
      float[][] in,
      float[] out,
      int start,
      int last) {
    int second = Math.min(start + LANES, last);
    int third = Math.min(start + 2 * LANES, last);
    FloatVector a = load(out, start);
    FloatVector b = load(out, second);
    FloatVector c = load(out, third);
    FloatVector d = load(out, last);
    for (int t = first; t < end; t++) {
      float[] row = in[rows[t]];
      FloatVector weight = FloatVector.broadcast(SPECIES, weights[t]);
      a = load(row, start).fma(weight, a);
      b = load(row, second).fma(weight, b);
      c = load(row, third).fma(weight, c);
      d = load(row, last).fma(weight, d);
    }
    a.intoArray(out, start);
    b.intoArray(out, second);
    c.intoArray(out, third);
    d.intoArray(out, last);
  }

  /** Four outputs, of which those beyond {@code lastOutput} repeat it, by two vectors. */
  private static void multiplyStrip(
      float[][] factors,
      int offset,
      int p,
      int lastOutput,
      int inputs,
      float[][] in,
      float[][] out,
      int left,
      int right) {
    int second = Math.min(p + 1, lastOutput);
    int third = Math.min(p + 2, lastOutput);
    int fourth = Math.min(p + 3, lastOutput);
    float[] factorsA = factors[p];
    float[] factorsB = factors[second];
    float[] factorsC = factors[third];
    float[] factorsD = factors[fourth];
    FloatVector leftA = load(out[p], left);
    FloatVector leftB = load(out[second], left);
    FloatVector leftC = load(out[third], left);
    FloatVector leftD = load(out[fourth], left);
    FloatVector rightA = load(out[p], right);
    FloatVector rightB = load(out[second], right);
    FloatVector rightC = load(out[third], right);
    FloatVector rightD = load(out[fourth], right);
    for (int q = 0; q < inputs; q++) {
      FloatVector x = load(in[q], left);
      FloatVector y = load(in[q], right);
      FloatVector a = FloatVector.broadcast(SPECIES, factorsA[offset + q]);
      FloatVector b = FloatVector.broadcast(SPECIES, factorsB[offset + q]);
      FloatVector c = FloatVector.broadcast(SPECIES, factorsC[offset + q]);
      FloatVector d = FloatVector.broadcast(SPECIES, factorsD[offset + q]);
      leftA = x.fma(a, leftA);
      leftB = x.fma(b, leftB);
      leftC = x.fma(c, leftC);
      leftD = x.fma(d, leftD);
      rightA = y.fma(a, rightA);
      rightB = y.fma(b, rightB);
      rightC = y.fma(c, rightC);
      rightD = y.fma(d, rightD);
    }
    leftA.intoArray(out[p], left);
    leftB.intoArray(out[second], left);
    leftC.intoArray(out[third], left);
    leftD.intoArray(out[fourth], left);
    rightA.intoArray(out[p], right);
    rightB.intoArray(out[second], right);
    rightC.intoArray(out[third], right);
    rightD.intoArray(out[fourth], right);
  }

  private static FloatVector load(float[] values, int from) {
    return FloatVector.fromArray(SPECIES, values, from);
  }
}
