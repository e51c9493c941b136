package cnsc.internal.linalg;

import java.util.Arrays;

/** A matrix held by column, as the fixed right side of many inner products. */
public final class Transposed {
  private final float[][] columns;
  private final int height;

  /** Copies a matrix, leaving room under each column for one of a matrix of {@code spare} rows. */
  public Transposed(float[][] matrix, int spare, Workers workers) {
    int length = matrix[0].length;
    columns = new float[length][];
    height = matrix.length;

    workers.run(
        Ranges.ofAtMost(Products.TILE, length),
        16.0 * height * length,
        (from, to, scratch) -> {
          float[][] tile = new float[to - from][matrix.length + spare];
          Vectors.transpose(matrix, from, to - from, tile, 0);
          System.arraycopy(tile, 0, columns, from, to - from);
        });
  }

  int height() {
    return height;
  }

  /** The columns themselves, each followed by its spare room. */
  public float[][] all() {
    return columns;
  }

  float[][] range(int from, int count) {
    return Arrays.copyOfRange(columns, from, from + count);
  }
}
