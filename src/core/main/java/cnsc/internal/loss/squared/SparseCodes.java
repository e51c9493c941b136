package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.nnls.WorkingSet;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.RowProjection;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Setting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** The codes of a large dictionary, each held as its support and improved on a working set. */
final class SparseCodes implements Batch {
  /** A tile's products with the atoms stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  /**
   * A row without a code widens its working set this often, to find a first support; in a pass
   * twice as often, as it gets no second step.
   */
  private static final int COLD_ROUNDS = 4;

  /**
   * Drawn rows crowd where the data is dense, and the loop moves atoms out of there only slowly. So
   * in the first few steps, a falling share of the drawn atoms starts anew.
   */
  private static final int TURNOVERS = 5;

  private static final double FIRST_TURNOVER = 0.1;
  private static final double TURNOVER_DECAY = 0.75;

  /**
   * A code only has to follow atoms that still move, so its sweeps may stop well before they end.
   */
  private static final double SETTLED = 0.1;

  /** A new atom is the row with the largest residual among so many. */
  private static final int CANDIDATES = 16;

  private final Problem problem;
  private final Block block;
  private final @Nullable RowProjection projection;
  private final SparseVector[] codes;
  private float[][] cosines = {};
  private int steps;

  /**
   * Creates the codes of a block.
   *
   * @param projection of these rows, or null for exact products
   * @param earlier codes to go on from, of these rows or of a sample of them
   */
  SparseCodes(
      Problem problem,
      Block block,
      @Nullable RowProjection projection,
      @Nullable SparseCodes earlier) {
    this.problem = problem;
    this.block = block;
    this.projection = projection;
    steps = earlier == null ? 0 : earlier.steps;
    codes = new SparseVector[block.size()];
    Arrays.fill(codes, SparseVector.EMPTY);
    for (int i = 0; earlier != null && i < earlier.codes.length; i++) {
      codes[earlier.block == block ? i : earlier.block.placeInWhole(i)] = earlier.codes[i];
    }
  }

  /** Whether these options are fitted with sparse codes. The papers' methods run as published. */
  static boolean suit(Settings settings) {
    return Dictionary.isLarge(settings.get(Setting.ATOMS))
        && settings.get(Setting.SOLVER) == Solver.COORDINATE
        && settings.get(Setting.COMPRESSION) != Compression.GAUSSIAN;
  }

  /**
   * Under a projection, the Gram matrix is that of the projected atoms. A gradient then lacks only
   * the residual's product with the atom outside the directions, and not the whole row's.
   */
  @Override
  public Statistics improveCodes() {
    Workers workers = problem.workers();
    float[][] byColumn = new Transposed(problem.atoms(), 0, workers).all();
    cosines = Grams.single(problem.atoms(), byColumn, workers);
    float[][] seen = projection == null ? byColumn : projection.project(byColumn, workers);
    float[][] gram =
        projection == null
            ? cosines
            : Grams.single(new Transposed(seen, 0, workers).all(), seen, workers);
    int coldRounds = problem.origin() == Problem.Origin.PASS ? 2 * COLD_ROUNDS : COLD_ROUNDS;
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
    steps++;
    return SquaredStatistics.of(
            block, codes, gram.length, block.isEstimate() || projection != null, workers)
        .measured(problem, cosines);
  }

  @Override
  public void rescale(double[] factors) {
    for (SparseVector code : codes) {
      code.scale(factors);
    }
  }

  @Override
  public boolean hasUselessAtoms(Statistics statistics) {
    return turnover() > 0
        || (Integer.bitCount(steps) == 1
            && !((SquaredStatistics) statistics).unused(problem.constraint()).isEmpty());
  }

  private int turnover() {
    return steps > TURNOVERS
        ? 0
        : (int)
            ((problem.size() - problem.given())
                * FIRST_TURNOVER
                * Math.pow(TURNOVER_DECAY, steps - 1.0));
  }

  /**
   * The cheapest atoms go to poorly explained rows: in the turnover, and then as long as such a
   * row's error outweighs an atom's cost. The whole row is taken, as the penalty would keep so
   * small a part as its residual out of use.
   */
  @Override
  public BitSet replaceAtoms(Statistics statistics, double worthwhile) {
    double[] costs = costs(((SquaredStatistics) statistics).gram);
    int turnover = turnover();
    int[] cheapest =
        Arrays.stream(Vectors.descendingOrder(MathArrays.scale(-1, costs)))
            .filter(
                j ->
                    !problem.constraint().fixed().get(j) && (turnover == 0 || j >= problem.given()))
            .toArray();
    SplittableRandom random = Randomness.RESEED.generator(problem.seed(), steps);
    Map<Integer, float[]> seeds = new TreeMap<>();
    double gain = 0;
    for (int j : cheapest) {
      int[] rows = random.ints(CANDIDATES, 0, codes.length).toArray();
      double[] errors = Arrays.stream(rows).mapToDouble(this::error).toArray();
      int worst = Vectors.largest(errors);
      float[] seed = problem.constraint().admit(block.row(rows[worst]));
      if ((seeds.size() >= turnover && errors[worst] <= costs[j]) || Vectors.normalise(seed) == 0) {
        break;
      }
      seeds.put(j, seed);
      gain += seeds.size() <= turnover ? Double.POSITIVE_INFINITY : errors[worst] - costs[j];
    }
    BitSet replaced = new BitSet();
    if (gain > worthwhile) {
      seeds.forEach((j, seed) -> problem.atoms()[j] = seed);
      seeds.keySet().forEach(replaced::set);
      int[] places = IntStream.range(0, costs.length).map(j -> replaced.get(j) ? -1 : j).toArray();
      Arrays.setAll(codes, i -> codes[i].moved(places));
    }
    return replaced;
  }

  /** Without atom j, J rises by about Σ w·gⱼ² times its squared distance from its nearest other. */
  private double[] costs(double[][] codeGram) {
    double[] costs = new double[cosines.length];
    problem
        .workers()
        .run(
            costs.length,
            8.0 * costs.length * costs.length,
            (j, scratch) -> {
              float nearest = 0;
              for (int l = 0; l < costs.length; l++) {
                nearest =
                    l != j && Math.abs(cosines[j][l]) > nearest ? Math.abs(cosines[j][l]) : nearest;
              }
              costs[j] = codeGram[j][j] * Math.max(0, 1 - nearest * nearest);
            });
    return costs;
  }

  /** A row's weighted squared error, as far as an atom could mend it. */
  private double error(int row) {
    float[] residual = block.row(row);
    for (int t = 0; t < codes[row].values().length; t++) {
      Vectors.addScaled(
          -codes[row].values()[t], problem.atoms()[codes[row].columns()[t]], residual);
    }
    return block.weights()[row] * Vectors.dot(problem.constraint().admit(residual), residual);
  }
}
