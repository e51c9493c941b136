package cnsc.internal.loss.squared;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.util.MathArrays;

/**
 * The codes of rows with gaps, each solved on its row's observed values. Few values would allow
 * wild codes and atoms, so both get Gaussian priors, which are learned with the noise by
 * variational Bayes (after Lim and Teh, 2007). There is no ridge to tune. An update keeps the
 * model's prior.
 */
public final class MaskedCodes implements Batch {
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

  private final MaskedColumns columns;
  private Prior prior;
  private final boolean certain;
  private Posterior ofColumns;
  private boolean started;

  /** With {@code certain}, the codes' posterior covariance is ignored. */
  public MaskedCodes(Problem problem, boolean certain) {
    this.certain = certain;
    this.problem = problem;
    block = problem.block();
    r = problem.size();
    codes = problem.start().codesOf(block.size());
    weights =
        IntStream.range(0, codes.length)
            .mapToDouble(i -> observed(i) > 0 ? block.weights()[i] : 0)
            .toArray();
    values =
        Math.max(
            Double.MIN_NORMAL,
            problem.rows().observedShare() * block.totalWeight() * block.width());
    columns = new MaskedColumns(problem.rows());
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
                    problem.dictionary().needsCovariance()
                        ? new DiagonalMatrix(variances).getData()
                        : new double[0][],
                    variances,
                    FIRST_NOISE * meanSquare,
                    new double[0]));
  }

  @Override
  public Statistics improveCodes() {
    EarlierRows earlierRows = problem.earlier();
    Prior used = earlierRows == null ? prior : earlierRows.prior();
    Dictionary dictionary = problem.dictionary().withPrior(used);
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
    // A prior without covariance pulls codes toward 0, so a σ² that rose would raise the error, and
    // itself.
    double noise =
        certain || !used.hasCovariance()
            ? Math.min(prior.noise(), Prior.noise(squaredError, block.energy(), values, 0))
            : Prior.noise(
                squaredError, block.energy(), values, ofCodes.fitted() + ofColumns.fitted());
    prior =
        Vectors.sum(weights) > 0
            ? Prior.of(Arrays.asList(codes), weights, dictionary, noise)
                .widened(ofCodes.meanCovariance(noise))
            : prior;

    if (fillsGaps(dictionary)) {
      return columns.filled(sums, codes, problem, error);
    }
    MaskedColumns.ColumnGrams grams = columns.grams(codes, ofCodes.covarianceByValue(noise), r);
    // An update's columns, and those of one block in a pass, also answer to rows that are not here.
    boolean countsColumns = !certain && earlierRows == null && !problem.solvers().singleStep();
    if (countsColumns && !started) {
      // The columns' cost comes from the atoms' last step, so the first loss needs a step on a
      // copy.
      Factors copy = new Factors(dictionary.withAtoms(Vectors.copy(problem.atoms())));
      statistics(error, sums, grams, noise)
          .improveAtoms(
              new Problem(problem.rows(), copy, problem.solvers(), null, problem.workers()), 0);
    }
    started = true;
    double loss = ofCodes.marginalLoss(error, values, countsColumns ? ofColumns : new Posterior(0));
    return statistics(error, sums, grams, noise).withMarginalLoss(loss);
  }

  /** Statistics whose step leaves the columns' posteriors in {@link #ofColumns}. */
  private MaskedStatistics statistics(
      double error, SquaredStatistics sums, MaskedColumns.ColumnGrams grams, double noise) {
    Posterior earlier = ofColumns;
    ofColumns = new Posterior(r);
    return new MaskedStatistics(
        error,
        sums,
        grams,
        columns.weights,
        block.totalWeight(),
        new MaskedStatistics.Shrinkage(noise, earlier, certain ? null : ofColumns));
  }

  private Posterior solve(AtomViews views, int first, int end, double[] errors, Scratch scratch) {
    MaskedSolver solver = new MaskedSolver(views);
    Posterior posterior = new Posterior(r);
    Prior used = requireNonNull(views.dictionary().prior());
    double[][] precision = certain || !used.hasCovariance() ? new double[0][] : used.precision();
    double logOfPrior = Cholesky.logDeterminant(precision);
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
        continue;
      }
      posterior.addPenalty(weights[i], solution.code().toArray(r), used.mean(), precision);
      double probed = weights[i] * Posterior.probes(i, codes.length);
      if (probed > 0) {
        posterior.add(probed, observed(i), solver.covariance(), precision);
        posterior.addInformation(probed, solver.logDeterminant() - logOfPrior);
      }
    }
    return posterior;
  }

  private int observed(int row) {
    return problem.rows().mask(row).observed(block.width());
  }

  @Override
  public void follow(double[] growth, float momentum) {
    for (SparseVector code : codes) {
      code.scale(growth);
    }
    prior =
        prior.mapped(
            IntStream.range(0, r)
                .mapToObj(j -> new SparseVector(new int[] {j}, new float[] {(float) growth[j]}))
                .toArray(SparseVector[]::new));
  }

  @Override
  public Factors factors() {
    return new Factors(problem.dictionary().withPrior(prior), codes);
  }

  /**
   * A large dictionary without a filler cannot afford a Gram matrix for each column. Its atoms'
   * step fills the gaps from G·F instead, which bounds the loss from above (EM).
   */
  static boolean fillsGaps(Dictionary dictionary) {
    return !dictionary.needsCovariance();
  }
}
