package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Deviance;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Gaps;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.TableView;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Fits counts under the loss kl, at r multiply-adds a nonzero and step. It starts from a
 * squared-error fit of their square roots, whose noise is about even.
 */
final class PoissonFit {
  private static final int FIRST_ITERATIONS = 8;

  /** Steps that fit the first codes, before any atom moves. */
  private static final int FIRST_CODE_STEPS = 3;

  /**
   * The share of a starting atom that is the attributes' usual shares, since a zero could never
   * grow.
   */
  private static final double BLUR = 0.1;

  /**
   * An iteration takes as many steps as fit in so many multiply-adds, up to the most: small tables
   * have the slowest descents.
   */
  private static final double CHEAP = 2e6;

  private static final int MOST_STEPS = 10;

  private static final float FIRST_MOMENTUM = 0.7f;
  private static final float MOST_MOMENTUM = 0.9f;
  private static final float GROWTH = 1.05f;
  private static final float BACK_OFF = 1.5f;

  private final Run run;
  private final PoissonSide codes;
  private final PoissonSide columns;
  private final float floor;
  private final int steps;
  private final double backgroundDeviance;
  private float momentum = FIRST_MOMENTUM;
  private double loss = Double.POSITIVE_INFINITY;
  private boolean rose;

  PoissonFit(Training training, float[][] given, double[] background, Run run) {
    this.run = run;
    Block block = training.block();
    boolean[] fixed = run.settings.fixedAtoms(given.length);
    SparseVector[] rows =
        new Gaps(training.table(), training.preparation(), block.layout(), block.weights())
            .nonzerosAndGaps();
    float[][] start = start(training, given, fixed, background, run);
    float[][] amounts = new float[rows.length][fixed.length];
    double total = 0;
    double deviance = 0;
    for (int i = 0; i < rows.length; i++) {
      double counts = total(rows[i]);
      Arrays.fill(amounts[i], (float) (counts / fixed.length));
      total += block.weights()[i] * counts;
      deviance += block.weights()[i] * fromBackground(rows[i], counts, background);
    }
    backgroundDeviance = Math.max(deviance, Deviance.FLOOR * total);
    floor = (float) (Deviance.FLOOR * total / block.totalWeight() / block.width());
    steps =
        (int)
            Math.max(
                1,
                Math.min(
                    MOST_STEPS,
                    CHEAP
                        / fixed.length
                        / Arrays.stream(rows).mapToDouble(row -> row.columns().length).sum()));
    boolean hasGaps = training.gaps() != null;
    codes = new PoissonSide(rows, block.weights(), amounts, new boolean[fixed.length], hasGaps);
    columns =
        new PoissonSide(
            SparseVector.transposed(rows, block.width()),
            Vectors.toFloats(Vectors.ones(block.width())),
            new Transposed(start, 0, run.workers).all(),
            fixed,
            hasGaps);
  }

  /** Iterates until the deviance settles or the budget is spent, and tells if it settled. */
  boolean descend() {
    if (run.left() == 0 || backgroundDeviance == 0) {
      return true;
    }
    for (int step = 0; step < FIRST_CODE_STEPS; step++) {
      codes.improve(columns, floor, 0, false, run.workers);
    }
    StoppingRule stopping = new StoppingRule(0);
    while (run.left() > 0 && !stopping.isSettled(run.tolerance())) {
      for (int step = 0; step < steps; step++) {
        step();
      }
      stopping.add(loss);
      run.record(new Iteration(loss, true), new float[0][], new float[0][]);
    }
    return stopping.isSettled(run.tolerance());
  }

  /**
   * As in {@link Momentum}, it extrapolates further while the loss falls, and not at all just after
   * it has risen.
   */
  private void step() {
    double before = loss;
    loss =
        Math.max(
            0,
            codes.improve(columns, floor, rose ? 0 : momentum, true, run.workers)
                / backgroundDeviance);
    rose = loss > before;
    momentum = rose ? momentum / BACK_OFF : Math.min(MOST_MOMENTUM, GROWTH * momentum);
    columns.improve(codes, floor, rose ? 0 : momentum, false, run.workers);
  }

  /** Of unit length. */
  float[][] atoms() {
    float[][] atoms = new Transposed(columns.vectors, 0, run.workers).all();
    for (float[] atom : atoms) {
      if (Vectors.normalise(atom) == 0) {
        Arrays.fill(atom, (float) (1 / Math.sqrt(atom.length)));
      }
    }
    return atoms;
  }

  private static double total(SparseVector row) {
    double total = 0;
    for (float count : row.values()) {
      total += count > 0 ? count : 0;
    }
    return total;
  }

  private static double fromBackground(SparseVector row, double total, double[] background) {
    double observed = 1;
    double sum = 0;
    for (int t = 0; t < row.columns().length; t++) {
      double share = background[row.columns()[t]];
      observed -= Float.isNaN(row.values()[t]) ? share : 0;
      sum +=
          row.values()[t] > 0
              ? row.values()[t] * Deviance.roughLog((float) (row.values()[t] / total / share))
              : 0;
    }
    return total > 0 ? sum + total * Math.log(Math.max(Deviance.FLOOR, observed)) : 0;
  }

  /**
   * Atoms that sum to 1: the given ones, then those of the squared-error fit that are least like
   * them.
   */
  private static float[][] start(
      Training training, float[][] given, boolean[] fixed, double[] background, Run run) {
    float[][] atoms = Arrays.copyOf(Vectors.copy(given), fixed.length);
    if (given.length < atoms.length) {
      Settings settings =
          Settings.DEFAULTS
              .with(Setting.ATOMS, atoms.length)
              .with(Setting.SPARSITY, 0.0)
              .with(Setting.ITERATIONS, FIRST_ITERATIONS)
              .with(Setting.SEED, run.seed());
      Block roots = roots(training.block(), run.workers);
      float[][] found = BareFit.atoms(roots, settings, run.isFirstStart, run.workers);
      Arrays.sort(
          found,
          Comparator.comparingDouble(
              atom ->
                  Arrays.stream(given)
                      .mapToDouble(other -> Vectors.dot(atom, other))
                      .max()
                      .orElse(0)));
      System.arraycopy(found, 0, atoms, given.length, atoms.length - given.length);
    }
    for (int j = 0; j < atoms.length; j++) {

      double blur = fixed[j] || (j < given.length && run.left() == 0) ? 0 : BLUR;
      Vectors.scale(atoms[j], (float) ((1 - blur) / Vectors.absoluteSum(atoms[j], null)));
      Vectors.addScaled((float) blur, Vectors.toFloats(background), atoms[j]);
    }
    return atoms;
  }

  private static Block roots(Block counts, Workers workers) {
    Table rows = TableView.rooted(counts.asTable());
    return counts.layout().load(rows, Preparation.none(rows), counts.weights(), workers);
  }
}
