package cnsc.internal.loss.observed;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.loss.squared.MaskedSolver;
import cnsc.internal.loss.squared.SquaredStatistics;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.util.MathArrays;

/**
 * Rows with gaps. Each code is solved on its row's observed values, and the codes' prior is learnt
 * along the way, unless the dictionary brings one.
 */
final class ObservedBatch implements Batch {
  /**
   * The first σ², as a share of a value's mean square. A larger one would switch weak atoms off for
   * good.
   */
  private static final double FIRST_NOISE = 1e-2;

  /** A tile's products with the atoms stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  private final Problem problem;
  private final Block block;
  private final int r;
  private final SparseVector[] codes;

  /** The rows' weights, and 0 for a row without a value. */
  private final double[] weights;

  /** The weighted number of observed values. */
  private final double values;

  private final Columns columns;
  private Prior prior;
  private boolean certain;
  private boolean solved;
  private Posterior ofColumns;

  ObservedBatch(Problem problem) {
    this.problem = problem;
    block = problem.block();
    r = problem.size();
    codes = new SparseVector[block.size()];
    Arrays.fill(codes, SparseVector.EMPTY);
    weights =
        IntStream.range(0, codes.length)
            .mapToDouble(i -> observed(i) > 0 ? block.weights()[i] : 0)
            .toArray();
    values =
        Math.max(
            Double.MIN_NORMAL,
            problem.rows().observedShare() * block.totalWeight() * block.width());
    columns = new Columns(problem.rows());
    ofColumns = new Posterior(r);
    // Before there are codes, a code is taken to be as long as a whole row.
    double meanSquare = block.energy() / values;
    double[] variances = MathArrays.scale(meanSquare * block.width() / r, Vectors.ones(r));
    prior =
        Objects.requireNonNullElseGet(
            problem.dictionary().prior(),
            () ->
                new Prior(
                    0,
                    new double[r],
                    Dictionary.isLarge(r)
                        ? new double[0][]
                        : new DiagonalMatrix(variances).getData(),
                    variances,
                    FIRST_NOISE * meanSquare,
                    new double[0]));
  }

  /** Says whether to ignore the codes' posterior covariance, and returns this batch. */
  Batch takingCodesAsCertain(boolean ignores) {
    certain = ignores;
    return this;
  }

  @Override
  public Statistics improveCodes() {
    Dictionary dictionary =
        problem.dictionary().prior() == null
            ? problem.dictionary().withPrior(prior)
            : problem.dictionary();
    AtomViews views = new AtomViews(dictionary, problem.workers().threads());
    Ranges ranges = Posterior.parts(codes.length);
    Posterior[] parts = new Posterior[ranges.count()];
    double[] errors = new double[codes.length];
    problem
        .workers()
        .run(
            parts.length,
            50.0 * r * r * codes.length,
            (part, scratch) ->
                parts[part] = solve(views, ranges.from(part), ranges.to(part), errors, scratch));
    Posterior ofCodes = new Posterior(r).addAll(parts);
    SquaredStatistics sums = SquaredStatistics.of(block, codes, r, true, problem.workers());
    double error = Vectors.dot(weights, errors);
    double squaredError = error - problem.constraint().lambda() * Vectors.sum(sums.codeSums);
    // A large dictionary's prior pulls codes toward 0, so a σ² that rose would raise the error, and
    // itself.
    double noise =
        certain || Dictionary.isLarge(r)
            ? Math.min(prior.noise(), Prior.noise(squaredError, block.energy(), values, 0))
            : Prior.noise(
                squaredError, block.energy(), values, ofCodes.fitted() + ofColumns.fitted());
    prior =
        Vectors.sum(weights) > 0
            ? Prior.of(Arrays.asList(codes), weights, r, noise)
                .widened(ofCodes.meanCovariance(noise))
            : prior;
    solved = true;
    if (ObservedLoss.fillsGaps(dictionary)) {
      return columns.filled(sums, codes, problem, error);
    }
    Posterior earlier = ofColumns;
    ofColumns = new Posterior(r);
    return new ObservedStatistics(
        error,
        sums,
        columns.grams(codes, ofCodes.covarianceByValue(noise), r),
        columns.weights,
        block.totalWeight(),
        new ObservedStatistics.Shrinkage(noise, earlier, certain ? null : ofColumns));
  }

  private Posterior solve(AtomViews views, int first, int end, double[] errors, Scratch scratch) {
    MaskedSolver solver = new MaskedSolver(views);
    Posterior posterior = new Posterior(r);
    double[][] precision =
        Dictionary.isLarge(r) || certain
            ? new double[0][]
            : requireNonNull(views.dictionary().prior()).precision();
    float[][] products = new float[ROWS_PER_TILE][r];
    for (int i = first; i < end; i++) {
      if ((i - first) % ROWS_PER_TILE == 0) {
        problem.workers().stopIfCallerInterrupted();
        block.correlateRows(
            i, Math.min(end, i + ROWS_PER_TILE), views.byColumn(), products, scratch);
      }
      Solution solution =
          solver.solve(
              Vectors.toDoubles(products[(i - first) % ROWS_PER_TILE]),
              block.squaredLength(i),
              problem.rows().mask(i),
              codes[i]);
      codes[i] = SparseVector.of(Vectors.toFloats(solution.code().toArray(r)));
      errors[i] = solution.error();
      if (precision.length == 0 || observed(i) == block.width()) {
        posterior.addCertain(weights[i], observed(i), codes[i].columns().length);
      } else if (Posterior.probes(i, codes.length) > 0) {
        posterior.add(
            weights[i] * Posterior.probes(i, codes.length),
            observed(i),
            solver.covariance(),
            precision);
      }
    }
    return posterior;
  }

  private int observed(int row) {
    return problem.rows().mask(row).observed(block.width());
  }

  @Override
  public void rescale(double[] factors) {
    for (SparseVector code : codes) {
      code.scale(factors);
    }
    prior =
        prior.mapped(
            IntStream.range(0, r)
                .mapToObj(j -> new SparseVector(new int[] {j}, new float[] {(float) factors[j]}))
                .toArray(SparseVector[]::new));
  }

  @Override
  public Prior prior() {
    if (!solved) {
      improveCodes();
    }
    return prior;
  }
}
