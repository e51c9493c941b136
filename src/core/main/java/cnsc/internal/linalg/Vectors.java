package cnsc.internal.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Small loops over arrays. */
public final class Vectors {
  private Vectors() {}

  /** 1 or 0, without a branch, which would be mispredicted half of the time on sparse codes. */
  public static int oneIfNonzero(float value) {
    return -(Float.floatToRawIntBits(value) & Integer.MAX_VALUE) >>> 31;
  }

  /** max(0, value), exactly, in a form that is cheaper than {@link Math#max} as vector code. */
  public static float positivePart(float value) {
    return 0.5f * (value + Math.abs(value));
  }

  /** Sets the negative values in a range to zero. */
  public static void clip(float[] x, int from, int to) {
    for (int i = from; i < to; i++) {
      x[i] = positivePart(x[i]);
    }
  }

  /**
   * x·y in four sums, since each addition would otherwise wait for the one before. They move to
   * double precision every 256 terms, which bounds their rounding error.
   */
  public static double dot(float[] x, float[] y) {
    double total = 0;
    int end = x.length & ~3;
    for (int from = 0; from < end; from += 256) {
      float a = 0;
      float b = 0;
      float c = 0;
      float d = 0;
      for (int i = from, to = Math.min(end, from + 256); i < to; i += 4) {
        a += x[i] * y[i];
        b += x[i + 1] * y[i + 1];
        c += x[i + 2] * y[i + 2];
        d += x[i + 3] * y[i + 3];
      }
      total += ((double) a + b) + ((double) c + d);
    }
    for (int i = end; i < x.length; i++) {
      total += (double) x[i] * y[i];
    }
    return total;
  }

  public static double dot(double[] x, double[] y) {
    return dot(x, y, x.length);
  }

  public static double dot(double[] x, double[] y, int length) {
    return dot(x, y, 0, length);
  }

  /** The products of a range of entries, in four sums that do not wait for each other. */
  static double dot(double[] x, double[] y, int from, int to) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = from;
    for (; i + 3 < to; i += 4) {
      a += x[i] * y[i];
      b += x[i + 1] * y[i + 1];
      c += x[i + 2] * y[i + 2];
      d += x[i + 3] * y[i + 3];
    }
    for (; i < to; i++) {
      a += x[i] * y[i];
    }
    return (a + b) + (c + d);
  }

  /** The sum of the products of matching entries. */
  public static double dot(double[][] x, double[][] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += dot(x[i], y[i]);
    }
    return sum;
  }

  /** |x − y|². */
  public static double squaredDistance(float[] x, float[] y) {
    float[] difference = x.clone();
    addScaled(-1f, y, difference);
    return dot(difference, difference);
  }

  public static double sum(double[] x) {
    double sum = 0;
    for (double value : x) {
      sum += value;
    }
    return sum;
  }

  /** The cosine of the angle, or 0 if either vector is zero. It is safe from overflow. */
  public static double cosine(double[] x, double[] y) {
    double first = MathArrays.safeNorm(x);
    double second = MathArrays.safeNorm(y);
    return first > 0 && second > 0
        ? dot(MathArrays.scale(1 / first, x), MathArrays.scale(1 / second, y))
        : 0;
  }

  public static void scale(float[] x, float factor) {
    for (int i = 0; i < x.length; i++) {
      x[i] *= factor;
    }
  }

  /** Scales x to unit length, unless it is zero, and returns the length that it had. */
  public static double normalise(float[] x) {
    double length = Math.sqrt(dot(x, x));
    if (length > 0) {
      scale(x, (float) (1 / length));
    }
    return length;
  }

  /** Applies {@link #normaliseAtom} to each row, and returns the lengths that they had. */
  public static double[] normaliseRows(float[][] matrix, Workers workers) {
    double[] lengths = new double[matrix.length];
    workers.run(
        matrix.length,
        16.0 * matrix.length * matrix[0].length,
        (j, scratch) -> lengths[j] = normaliseAtom(matrix[j]));
    return lengths;
  }

  /** Makes the rows orthonormal in place, by modified Gram–Schmidt, and returns them. */
  public static double[][] orthonormalise(double[][] rows) {
    for (int j = 0; j < rows.length; j++) {
      for (int l = 0; l < j; l++) {
        addScaled(-dot(rows[j], rows[l]), rows[l], rows[j]);
      }
      double length = Math.sqrt(dot(rows[j], rows[j]));
      MathArrays.scaleInPlace(length > 0 ? 1 / length : 0, rows[j]);
    }
    return rows;
  }

  public static double[] ones(int length) {
    double[] ones = new double[length];
    Arrays.fill(ones, 1);
    return ones;
  }

  /** The entries at some positions, in double precision. */
  public static double[] picked(float[] values, int[] positions) {
    double[] picked = new double[positions.length];
    for (int p = 0; p < picked.length; p++) {
      picked[p] = values[positions[p]];
    }
    return picked;
  }

  /** The entries at some positions. */
  public static double[] picked(double[] values, int[] positions) {
    double[] picked = new double[positions.length];
    for (int p = 0; p < picked.length; p++) {
      picked[p] = values[positions[p]];
    }
    return picked;
  }

  /** (1 − share)·from + share·to. */
  public static double[] between(double[] from, double[] to, double share) {
    double[] mixed = MathArrays.scale(1 - share, from);
    addScaled(share, to, mixed);
    return mixed;
  }

  /** Σ weightᵢ·|xᵢ|. */
  public static double absoluteSum(float[] x, float @Nullable [] weights) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += Math.abs(x[i]) * (weights == null ? 1 : weights[i]);
    }
    return sum;
  }

  /**
   * y −= Σₚ factors[p] · matrix[rows[p]] for p below {@code count}, on the first {@code length}
   * entries.
   */
  public static void subtractRows(
      double[][] matrix, int[] rows, int count, double[] factors, double[] y, int length) {
    for (int p = 0; p < count; p += 4) {
      double s = factors[p];
      double t = p + 1 < count ? factors[p + 1] : 0;
      double u = p + 2 < count ? factors[p + 2] : 0;
      double v = p + 3 < count ? factors[p + 3] : 0;
      double[] a = matrix[rows[p]];
      double[] b = matrix[rows[Math.min(p + 1, count - 1)]];
      double[] c = matrix[rows[Math.min(p + 2, count - 1)]];
      double[] d = matrix[rows[Math.min(p + 3, count - 1)]];
      for (int i = 0; i < length; i++) {
        y[i] -= (s * a[i] + t * b[i]) + (u * c[i] + v * d[i]);
      }
    }
  }

  /** y += factor · x. */
  public static void addScaled(double factor, double[] x, double[] y) {
    for (int i = 0; i < x.length; i++) {
      y[i] += factor * x[i];
    }
  }

  /** y += factor · x. */
  public static void addScaled(float factor, float[] x, float[] y) {
    addScaled(factor, x, y, x.length);
  }

  /** y += factor · x, on the first {@code length} entries. */
  public static void addScaled(float factor, float[] x, float[] y, int length) {
    for (int i = 0; i < length; i++) {
      y[i] += factor * x[i];
    }
  }

  /** sums += weight · x ⊙ x. */
  public static void addSquares(float weight, float[] x, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weight * x[i] * x[i];
    }
  }

  /** sum += x ⊙ y. */
  public static void addProducts(float[] x, float[] y, float[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += x[i] * y[i];
    }
  }

  /** Adds the first {@code count} entries of x to y, from {@code offset} on. */
  public static void add(float[] x, float[] y, int offset, int count) {
    for (int i = 0; i < count; i++) {
      y[offset + i] += x[i];
    }
  }

  /** Adds the first entries of x to those of y. With one index for both, it becomes vector code. */
  public static void add(float[] x, float[] y, int count) {
    for (int i = 0; i < count; i++) {
      y[i] += x[i];
    }
  }

  static void add(float[] x, double[] y, int count) {
    for (int i = 0; i < count; i++) {
      y[i] += x[i];
    }
  }

  public static float[] toFloats(double[] x) {
    float[] single = new float[x.length];
    for (int i = 0; i < x.length; i++) {
      single[i] = (float) x[i];
    }
    return single;
  }

  /** Rounds the first values into an array, from a place on, and tells whether one is negative. */
  public static boolean round(double[] values, int count, float[] into, int start) {
    boolean negative = false;
    for (int i = 0; i < count; i++) {
      into[start + i] = (float) values[i];
      negative |= values[i] < 0;
    }
    return negative;
  }

  public static float[][] toFloats(double[][] matrix) {
    float[][] single = new float[matrix.length][];
    Arrays.setAll(single, p -> toFloats(matrix[p]));
    return single;
  }

  public static double[] toDoubles(float[] x) {
    double[] wide = new double[x.length];
    add(x, wide, x.length);
    return wide;
  }

  public static float[][] copy(float[][] matrix) {
    return Arrays.stream(matrix).map(float[]::clone).toArray(float[][]::new);
  }

  /** Columns [from, from + count) of a matrix, each times its weight, in scratch space. */
  public static float[][] weighted(
      float[][] matrix, float[] weights, int from, int count, Scratch scratch) {
    float[][] result = scratch.factors(matrix.length + 1, count);
    float[] shiftedWeights = result[matrix.length];
    System.arraycopy(weights, from, shiftedWeights, 0, count);
    for (int j = 0; j < matrix.length; j++) {
      float[] row = result[j];
      System.arraycopy(matrix[j], from, row, 0, count);
      for (int i = 0; i < count; i++) {
        row[i] *= shiftedWeights[i];
      }
    }
    return result;
  }

  /**
   * {@code out[i][offset + j] = in[j][from + i]} for all j, and i below {@code count}. Eight arrays
   * go at once, so that each row of the result is fetched and checked less often.
   */
  public static void transpose(float[][] in, int from, int count, float[][] out, int offset) {
    int j = 0;
    for (; j + 8 <= in.length; j += 8) {
      float[] a = in[j];
      float[] b = in[j + 1];
      float[] c = in[j + 2];
      float[] d = in[j + 3];
      float[] e = in[j + 4];
      float[] f = in[j + 5];
      float[] g = in[j + 6];
      float[] h = in[j + 7];
      int place = offset + j;
      for (int i = from; i < from + count; i++) {
        float[] row = out[i - from];
        row[place + 7] = h[i];
        row[place] = a[i];
        row[place + 1] = b[i];
        row[place + 2] = c[i];
        row[place + 3] = d[i];
        row[place + 4] = e[i];
        row[place + 5] = f[i];
        row[place + 6] = g[i];
      }
    }
    for (; j < in.length; j++) {
      for (int i = 0; i < count; i++) {
        out[i][offset + j] = in[j][from + i];
      }
    }
  }

  /** The positions of the values, from the largest to the smallest; ties keep their order. */
  public static int[] descendingOrder(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted((a, b) -> Double.compare(values[b], values[a]))
        .mapToInt(i -> i)
        .toArray();
  }

  /** The position of the first of the largest values. */
  public static int largest(double[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      if (values[i] > values[best]) {
        best = i;
      }
    }
    return best;
  }

  /** The place of each number in a list of distinct ones. */
  public static int[] inverse(int[] order) {
    int[] place = new int[Arrays.stream(order).max().orElse(0) + 1];
    for (int j = 0; j < order.length; j++) {
      place[order[j]] = j;
    }
    return place;
  }

  /**
   * Scales an atom to unit length, or makes it uniform if it is zero, and returns the length that
   * it had.
   */
  public static double normaliseAtom(float[] atom) {
    double length = normalise(atom);
    if (length == 0) {
      Arrays.fill(atom, (float) (1 / Math.sqrt(atom.length)));
    }
    return length;
  }

  /**
   * Pushes x on along its last step, x ← x + β(x − previous), and makes the old x the previous one.
   */
  public static void extrapolate(float[] x, float[] previous, float beta) {
    for (int i = 0; i < x.length; i++) {
      float value = x[i];
      x[i] = value + beta * (value - previous[i]);
      previous[i] = value;
    }
  }

  /** A scaled copy of a matrix. */
  public static double[][] times(double factor, double[][] matrix) {
    return Arrays.stream(matrix).map(row -> MathArrays.scale(factor, row)).toArray(double[][]::new);
  }

  /**
   * The largest of the first entries; NaN if one is NaN or has a minus sign. The bits of doubles
   * without that sign are in the order of their values, and compare without a branch.
   */
  public static double largestIfNonnegative(double[] x, int length) {
    long signs = 0;
    long largest = 0;
    for (int i = 0; i < length; i++) {
      long bits = Double.doubleToRawLongBits(x[i]);
      signs |= bits;
      largest = Math.max(largest, bits);
    }
    return signs < 0 ? Double.NaN : Double.longBitsToDouble(largest);
  }

  /** sums[l] += x·rows[l] for so many rows. Four at a time share the loads of x. */
  public static void addDots(double[] x, double[][] rows, int count, int length, double[] sums) {
    int l = 0;
    for (; l + 4 <= count; l += 4) {
      double[] a = rows[l];
      double[] b = rows[l + 1];
      double[] c = rows[l + 2];
      double[] d = rows[l + 3];
      double s = 0;
      double t = 0;
      double u = 0;
      double v = 0;
      for (int i = 0; i < length; i++) {
        s += x[i] * a[i];
        t += x[i] * b[i];
        u += x[i] * c[i];
        v += x[i] * d[i];
      }
      sums[l] += s;
      sums[l + 1] += t;
      sums[l + 2] += u;
      sums[l + 3] += v;
    }
    for (; l < count; l++) {
      sums[l] += dot(x, rows[l], length);
    }
  }

  /**
   * y += factor · x for a dozen entries or so. HotSpot unrolls each loop for the lengths that it
   * has seen.
   */
  public static void addScaledShort(float factor, float[] x, float[] y, int length) {
    for (int i = 0; i < length; i++) {
      y[i] += factor * x[i];
    }
  }
}
