package cnsc.internal.linalg;

import java.util.Arrays;

/**
 * Buffers that one thread reuses from task to task. Their contents are arbitrary when handed out.
 */
public final class Scratch {
  private float[][] inputs = new float[0][];
  private float[][] sums = new float[0][];
  private float[][] factors = new float[0][];
  private float[] weights = new float[0];
  private int[] indices = new int[0];

  /** Room for the right operand of a product. */
  public float[][] inputs(int rows, int length) {
    inputs = atLeast(inputs, rows, length);
    return inputs;
  }

  /** Room for the left operand of a product. */
  public float[][] factors(int rows, int length) {
    factors = atLeast(factors, rows, length);
    return factors;
  }

  /** Room for a product, set to zero. */
  public float[][] zeroSums(int rows, int length) {
    sums = atLeast(sums, rows, length);
    for (int i = 0; i < rows; i++) {
      Arrays.fill(sums[i], 0, length, 0);
    }
    return sums;
  }

  float[] weights(int length) {
    if (weights.length < length) {
      weights = new float[length];
    }
    return weights;
  }

  int[] indices(int length) {
    if (indices.length < length) {
      indices = new int[length];
    }
    return indices;
  }

  private static float[][] atLeast(float[][] old, int rows, int length) {
    int oldLength = old.length == 0 ? 0 : old[0].length;
    return old.length >= rows && oldLength >= length
        ? old
        : new float[Math.max(rows, old.length)][aligned(Math.max(length, oldLength))];
  }

  /**
   * A length at which an array, with its header of 16 bytes, fills whole vectors of 32. Arrays made
   * together then start alike, so that a loop which aligns one of them aligns all.
   */
  private static int aligned(int length) {
    return (length + 3) / 8 * 8 + 4;
  }
}
