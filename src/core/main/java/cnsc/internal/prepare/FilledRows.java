package cnsc.internal.prepare;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;

/** A dense copy of some rows, whose gaps are filled anew as a fit goes on. */
public final class FilledRows {
  /** The rebuilt rows of a tile stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  private final DenseBlock block;
  private final int[][] gaps;

  /** The gaps start with their columns' means. */
  public FilledRows(PreparedRows rows, Workers workers) {
    Block given = rows.block();
    block =
        DenseBlock.load(
            given.asTable(), Preparation.none(given.asTable()), given.weights(), workers);
    gaps = new int[given.size()][];
    Arrays.setAll(gaps, i -> rows.mask(i).gaps(given.width()));
    float[][] ones = {Vectors.toFloats(Vectors.ones(given.size()))};
    float[][] means = new float[1][given.width()];
    given.combine(ones, means, workers);
    double[] missing = new double[given.width()];
    for (int i = 0; i < gaps.length; i++) {
      for (int c : gaps[i]) {
        missing[c] += given.weights()[i];
      }
    }
    for (int c = 0; c < missing.length; c++) {
      means[0][c] /= (float) Math.max(Float.MIN_NORMAL, given.totalWeight() - missing[c]);
    }
    fill(ones, means, workers);
  }

  /** The rows, for their products only: its lengths are those of the observed values. */
  public Block block() {
    return block;
  }

  /** Sets each gap to its value in G·F, and returns the weighted sum of their squares. */
  public double fill(float[][] codesByAtom, float[][] atoms, Workers workers) {
    double[] squares = new double[gaps.length];
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, gaps.length),
        (double) atoms.length * block.stored(),
        (from, to, scratch) -> {
          float[][] codes = scratch.factors(to - from, atoms.length);
          float[][] rebuilt = scratch.zeroSums(to - from, block.width());
          Vectors.transpose(codesByAtom, from, to - from, codes, 0);
          Products.multiplyRows(codes, to - from, atoms, rebuilt, block.width(), scratch);
          for (int i = from; i < to; i++) {
            squares[i] = block.weights()[i] * block.overwrite(i, gaps[i], rebuilt[i - from]);
          }
        });
    return Vectors.sum(squares);
  }
}
