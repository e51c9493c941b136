package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Workers;
import cnsc.internal.nnls.WorkingSet;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.RowProjection;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The codes of a large dictionary, each held as its support and improved on a working set. */
final class SparseCodes implements HeldCodes {
  private static final int ROWS_PER_TILE = 48;
  private static final int ROWS_PER_TASK = 5 * ROWS_PER_TILE;

  /** A row without a code widens its working set this often, to find a first support. */
  private static final int COLD_ROUNDS = 4;

  /** Atoms with a larger cosine are the same, and the later one is freed for reseeding. */
  private static final float DUPLICATE = 0.9999f;

  /**
   * Drawn rows crowd where the data is dense, and the loop moves atoms out of there only slowly. So
   * in the first few iterations, a falling share of the atoms starts anew.
   */
  private static final int TURNOVERS = 5;

  private static final double FIRST_TURNOVER = 0.1;
  private static final double TURNOVER_DECAY = 0.75;

  private final Block block;
  private final @Nullable RowProjection projection;
  private final Objective objective;
  private final SparseVector[] codes;

  /** Each atom's largest cosine with another, in the last iteration. */
  private final float[] nearest;

  /**
   * Creates the codes of a block.
   *
   * @param projection of these rows, or null for exact products
   * @param earlier codes to go on from, of these rows or of a sample of them
   */
  SparseCodes(
      Block block,
      @Nullable RowProjection projection,
      @Nullable SparseCodes earlier,
      Objective objective) {
    this.block = block;
    this.projection = projection;
    this.objective = objective;
    nearest = new float[objective.fixed().length];
    codes = new SparseVector[block.size()];
    Arrays.fill(codes, SparseVector.EMPTY);
    for (int i = 0; earlier != null && i < earlier.codes.length; i++) {
      codes[earlier.block == block ? i : earlier.block.placeInWhole(i)] = earlier.codes[i];
    }
  }

  /**
   * Under a projection, the Gram matrix is that of the projected atoms. A gradient then lacks only
   * the residual's product with the atom outside the directions, and not the whole row's.
   */
  @Override
  public Statistics improve(float[][] atoms, Run run) {
    Workers workers = run.workers;

    float[][] byColumn = new Transposed(atoms, 0, workers).all();
    float[][] gram = Grams.single(atoms, byColumn, workers);
    BitSet duplicates = compare(gram, workers);
    drop(duplicates);

    if (projection == null) {
      improve(byColumn, gram, duplicates, workers);
    } else {
      float[][] projected = projection.project(byColumn, workers);
      improve(
          projected,
          Grams.single(new Transposed(projected, 0, workers).all(), projected, workers),
          duplicates,
          workers);
    }

    Statistics statistics = Statistics.of(block, codes, atoms.length, workers);
    run.record(
        new Iteration(
            statistics.loss(atoms, gram, objective, workers),
            block.isEstimate() || projection != null),
        atoms,
        byAtom());

    return statistics;
  }

  private void improve(float[][] byColumn, float[][] gram, BitSet barred, Workers workers) {
    int r = gram.length;
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TASK, codes.length),
        100.0 * r * codes.length,
        (first, end, scratch) -> {
          WorkingSet set =
              new WorkingSet(
                  gram, barred.stream().toArray(), objective.lambda(), objective.signedCodes());
          float[][] products = scratch.inputs(ROWS_PER_TILE, r);
          for (int from = first; from < end; from += ROWS_PER_TILE) {
            workers.stopIfCallerInterrupted();
            int to = Math.min(end, from + ROWS_PER_TILE);
            if (projection == null) {
              block.correlateRows(from, to, byColumn, products, scratch);
            } else {
              projection.correlateRows(from, to, byColumn, products, scratch);
            }
            for (int i = from; i < to; i++) {
              codes[i] =
                  set.improve(
                      products[i - from],
                      codes[i],
                      codes[i].columns().length == 0 ? COLD_ROUNDS : 1);
            }
          }
        });
  }

  /** Finds each atom's nearest other, and returns those that repeat an earlier or a fixed one. */
  private BitSet compare(float[][] gram, Workers workers) {
    workers.run(
        gram.length,
        8.0 * gram.length * gram.length,
        (j, scratch) -> {
          float largest = 0;
          for (int l = 0; l < gram.length; l++) {
            if (Math.abs(gram[j][l]) > largest && l != j) {
              largest = Math.abs(gram[j][l]);
            }
          }
          nearest[j] = largest;
        });
    BitSet duplicates = new BitSet();
    boolean[] fixed = objective.fixed();
    for (int j = 0; j < gram.length; j++) {
      for (int l = 0; l < gram.length && nearest[j] > DUPLICATE && !fixed[j]; l++) {
        if (Math.abs(gram[j][l]) > DUPLICATE && (l < j || fixed[l])) {
          duplicates.set(j);
        }
      }
    }
    return duplicates;
  }

  /** Without atom j, J rises by about Σ w·gⱼ² times its squared distance from its nearest other. */
  @Override
  public BitSet weakest(Statistics statistics, Run run) {
    int done = run.history().size();
    BitSet weakest = new BitSet();
    if (done <= TURNOVERS) {
      IntStream.range(run.givenAtoms, nearest.length)
          .boxed()
          .sorted(
              Comparator.comparingDouble(
                  j -> statistics.gram()[j][j] * (1 - nearest[j] * nearest[j])))
          .limit(
              (long)
                  ((nearest.length - run.givenAtoms)
                      * FIRST_TURNOVER
                      * Math.pow(TURNOVER_DECAY, done - 1.0)))
          .forEach(weakest::set);
    }
    return weakest;
  }

  @Override
  public void rescale(double[] factors, Workers workers) {
    for (SparseVector code : codes) {
      for (int t = 0; t < code.values().length; t++) {
        code.values()[t] *= (float) factors[code.columns()[t]];
      }
    }
  }

  @Override
  public Block block() {
    return block;
  }

  @Override
  public SparseVector code(int row) {
    return codes[row];
  }

  @Override
  public void drop(BitSet atoms) {
    if (!atoms.isEmpty()) {
      int[] places = IntStream.range(0, nearest.length).map(j -> atoms.get(j) ? -1 : j).toArray();
      Arrays.setAll(codes, i -> codes[i].moved(places));
    }
  }

  @Override
  public float[][] byAtom() {
    return new float[nearest.length][0];
  }
}
