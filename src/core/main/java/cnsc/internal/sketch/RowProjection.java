package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;

/** X·Fᵀ ≈ (X·Qᵀ)·(Q·Fᵀ) for k orthonormal directions Q, which costs k·r a row in place of d·r. */
public record RowProjection(float[][] directions, float[][] coordinates) {
  /** The strong directions show in a sample that is only some times larger than their number. */
  private static final int ROWS_PER_DIRECTION = 16;

  /** The directions of one task, whose sums stay in the cache together. */
  private static final int BAND = 24;

  /**
   * Projects a block that is not all zero, on at most so many directions that a sample of it shows.
   */
  public static RowProjection of(Block block, int width, long seed, Workers workers) {
    float[][] directions =
        new RangeFinder(block.sample(ROWS_PER_DIRECTION * width, seed), workers)
            .directions(width, seed);
    float[][] coordinates = new float[directions.length][block.size()];
    block.correlate(directions, coordinates, workers);
    return new RowProjection(directions, Products.transposed(coordinates, workers));
  }

  /** Q·Fᵀ, given Fᵀ. */
  public float[][] project(float[][] atomsByColumn, Workers workers) {
    int r = atomsByColumn[0].length;
    float[][] projected = new float[directions.length][r];
    workers.run(
        Ranges.ofAtMost(BAND, directions.length),
        (double) r * directions.length * atomsByColumn.length,
        (from, to, scratch) ->
            Products.multiplyRows(
                Arrays.copyOfRange(directions, from, to),
                to - from,
                atomsByColumn,
                Arrays.copyOfRange(projected, from, to),
                r,
                scratch));
    return projected;
  }

  /** As {@link Block#correlateRows}, given the projected atoms. */
  public void correlateRows(int from, int to, float[][] projected, float[][] out, Scratch scratch) {
    int r = projected[0].length;
    for (int i = from; i < to; i++) {
      Arrays.fill(out[i - from], 0, r, 0);
    }
    Products.multiplyRows(
        Arrays.copyOfRange(coordinates, from, to), to - from, projected, out, r, scratch);
  }
}
