package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.nnls.WorkingSet;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.RowProjection;
import org.jspecify.annotations.Nullable;

/** The codes of a large dictionary, each held as its support and improved on a working set. */
public final class SparseCodes implements Batch {
  /** A tile's products with the atoms stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  /**
   * A row without a code widens its working set this often, to find a first support; in a pass
   * twice as often, as it gets no second step.
   */
  private static final int COLD_ROUNDS = 4;

  /**
   * A code only has to follow atoms that still move, so its sweeps may stop well before they end.
   */
  private static final double SETTLED = 0.1;

  private final Problem problem;
  private final Block block;
  private final @Nullable RowProjection projection;
  private final SparseVector[] codes;

  /** Takes a projection of the problem's rows, or null for exact products. */
  public SparseCodes(Problem problem, @Nullable RowProjection projection) {
    this.problem = problem;
    this.projection = projection;
    block = problem.block();
    codes = problem.start().codesOf(block.size());
  }

  /**
   * Under a projection, the Gram matrix is that of the projected atoms. A gradient then lacks only
   * the residual's product with the atom outside the directions, and not the whole row's.
   */
  @Override
  public Statistics improveCodes() {
    Workers workers = problem.workers();
    float[][] byColumn = Products.transposed(problem.atoms(), workers);
    float[][] cosines = Grams.single(problem.atoms(), byColumn, workers);
    float[][] seen = projection == null ? byColumn : projection.project(byColumn, workers);
    float[][] gram =
        projection == null
            ? cosines
            : Grams.single(Products.transposed(seen, workers), seen, workers);
    int coldRounds = problem.solvers().singleStep() ? 2 * COLD_ROUNDS : COLD_ROUNDS;
    workers.run(
        Ranges.ofAtMost(5 * ROWS_PER_TILE, codes.length),
        100.0 * gram.length * codes.length,
        (first, end, scratch) -> {
          WorkingSet set =
              new WorkingSet(
                  gram, problem.constraint().lambda(), problem.constraint().signedCodes(), SETTLED);
          float[][] products = scratch.inputs(ROWS_PER_TILE, gram.length);
          for (int from = first; from < end; from += ROWS_PER_TILE) {
            workers.stopIfCallerInterrupted();
            int to = Math.min(end, from + ROWS_PER_TILE);
            if (projection == null) {
              block.correlateRows(from, to, seen, products, scratch);
            } else {
              projection.correlateRows(from, to, seen, products, scratch);
            }
            for (int i = from; i < to; i++) {
              codes[i] =
                  set.improve(
                      products[i - from],
                      codes[i],
                      codes[i].columns().length == 0 ? coldRounds : 1);
            }
          }
        });

    return SquaredStatistics.of(
            block, codes, gram.length, block.isEstimate() || projection != null, workers)
        .measured(problem, cosines);
  }

  @Override
  public void follow(double[] growth, float momentum) {
    for (SparseVector code : codes) {
      code.scale(growth);
    }
  }

  @Override
  public Factors factors() {
    return new Factors(problem.dictionary(), codes);
  }
}
