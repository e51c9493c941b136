package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;

import cnsc.Iteration;
import cnsc.Options.Solver;
import cnsc.Options.SparsityAs;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.nnls.Signs;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Gaps;
import cnsc.internal.prepare.Means;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * Fits a table that is mostly gaps, by alternating solves on the observed values alone, at r² for
 * each. Codes and atoms get Gaussian priors, which are learnt with the noise by variational Bayes
 * (after Lim and Teh, 2007), so that there is no ridge to tune.
 */
final class ObservedFit {
  /** With less than this share observed, refilling the gaps converges too slowly. */
  private static final double MOSTLY_GAPS = 0.5;

  /** A table of fewer cells times r² takes no time either way, and gets the faster convergence. */
  private static final double TRIFLING = 1000;

  /**
   * The first σ², as a share of a value's mean square. A larger one would switch weak atoms off for
   * good.
   */
  private static final double FIRST_NOISE = 1e-2;

  /**
   * Iterations in which each side takes the other as certain, until the atoms have found their
   * parts.
   */
  private static final int BOLD = 10;

  private static final int SHORTEST_WINDOW = 3;

  /** The share of the observed values that the residual keeps as degrees of freedom, at least. */
  private static final double LEAST_FREEDOM = 0.1;

  private final Objective objective;
  private final Run run;
  private final double energy;
  private final double observed;
  private final ObservedSide codes;
  private final ObservedSide columns;
  private final float[][] start;
  private double noise;

  /** The papers' solvers and the search for a density need whole rows, and so refill. */
  static boolean suits(Training training, Settings settings) {
    return training.energy() > 0
        && (settings.zerosAreMissing()
            || (training.gaps() != null
                && (training.observedShare() < MOSTLY_GAPS
                    || training.block().stored() * Math.pow(settings.get(Setting.ATOMS), 2)
                        < TRIFLING)
                && !Dictionary.isLarge(settings.get(Setting.ATOMS))
                && settings.get(Setting.SOLVER) == Solver.COORDINATE
                && settings.get(Setting.SPARSITY_AS) != SparsityAs.DENSITY));
  }

  ObservedFit(Training training, float[][] given, Objective objective, Run run) {
    this.objective = objective;
    this.run = run;
    int r = objective.fixed().length;
    Gaps gaps = requireNonNull(training.gaps());
    SparseVector[] rows = gaps.observed();
    double[] weights = Vectors.toDoubles(gaps.weights());
    energy =
        IntStream.range(0, rows.length)
            .mapToDouble(i -> weights[i] * rows[i].squaredLength())
            .sum();
    observed =
        IntStream.range(0, rows.length)
            .mapToDouble(i -> weights[i] * rows[i].columns().length)
            .sum();
    int width = training.preparation().width();
    codes = new ObservedSide(rows, weights, r);
    columns = new ObservedSide(SparseVector.transposed(rows, width), Vectors.ones(width), r);
    noise = FIRST_NOISE * energy / observed;
    start =
        Start.aroundMeans(
            given, Means.of(training.table(), training.preparation()), objective, run.seed());
    for (int c = 0; c < width; c++) {
      for (int j = 0; j < r; j++) {
        columns.vectors[c][j] = start[j][c];
      }
    }
  }

  /** Iterates until the loss stands still, which it may reach from below, and tells if it did. */
  boolean descend() {
    List<Double> losses = new ArrayList<>();
    solveCodes(true);
    while (run.left() > 0) {
      boolean bold = losses.size() < BOLD;
      solveAtoms(bold);
      solveCodes(bold);
      double error = codes.error(columns, run.workers);
      noise =
          Math.max(
              Priors.LEAST_NOISE * energy / observed,
              bold ? Math.min(noise, error / observed) : error / freedom());
      double penalties =
          objective.lambda() * Vectors.sum(codes.sums(Math::abs))
              + objective.mu() * Vectors.sum(columns.sums(Math::abs));
      losses.add((error + penalties) / energy);
      run.record(new Iteration((error + penalties) / energy, true), atoms(), new float[0][]);
      int first = losses.size() - 1 - Math.max(SHORTEST_WINDOW, losses.size() / 3);
      if (first >= BOLD
          && Collections.max(losses.subList(first, losses.size()))
                  - Collections.min(losses.subList(first, losses.size()))
              < run.tolerance() * StoppingRule.scale(run.lastLoss())) {
        return true;
      }
    }
    return losses.isEmpty();
  }

  float[][] atoms() {
    double[][] byColumn = columns.vectors;
    float[][] atoms = new float[start.length][byColumn.length];
    for (int c = 0; c < byColumn.length; c++) {
      for (int j = 0; j < atoms.length; j++) {
        atoms[j][c] = (float) byColumn[c][j];
      }
    }
    return atoms;
  }

  Prior prior() {
    return codes.prior(noise);
  }

  private double freedom() {
    return Math.max(LEAST_FREEDOM * observed, observed - codes.fitted() - columns.fitted());
  }

  private void solveCodes(boolean bold) {
    Prior prior = codes.prior(noise);
    int r = start.length;
    // Before there are codes, a code is taken to be as long as a whole row.
    boolean first = Vectors.sum(prior.usedSquares()) == 0;
    double ridge = noise * observed / energy / columns.vectors.length * r;
    double[][] precision =
        first
            ? MatrixUtils.createRealIdentityMatrix(r).scalarMultiply(ridge).getData()
            : prior.precision();
    double[] mean = prior.centre();
    codes.solve(
        columns,
        bold ? 0 : noise,
        new Signs(r, objective.lambda(), objective.signedCodes()),
        (problem, row) -> problem.penalise(1, precision, mean),
        run.workers);
  }

  private void solveAtoms(boolean bold) {
    ColumnPenalties penalties =
        new ColumnPenalties(columns.prior(noise), codes.sums(Math::abs), start, objective);
    columns.solve(codes, bold ? 0 : noise, penalties.signs(), penalties::addTo, run.workers);
    double[] lengths = penalties.lengths(columns.vectors);
    columns.scale(Arrays.stream(lengths).map(length -> 1 / length).toArray());
    codes.scale(lengths);
  }
}
