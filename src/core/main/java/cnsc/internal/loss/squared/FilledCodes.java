package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.prepare.FilledRows;
import cnsc.internal.sketch.Surrogate;
import cnsc.internal.sketch.Uncompressed;

/**
 * The codes of dense rows with gaps, by EM: each iteration fills the gaps from G·F, and is then one
 * on complete rows. A gap so filled has no error, so the loss is that of the observed values.
 */
public final class FilledCodes implements Batch {
  /** Before the atoms first move, codes and fills take turns until they gain under this share. */
  private static final double SETTLED = 2e-3;

  /** With half of the cells missing, each turn still halves what is left to gain. */
  private static final int MOST_TURNS = 12;

  private final Problem problem;
  private final FilledRows rows;
  private final DenseCodes codes;
  private double fills;
  private boolean started;

  public FilledCodes(Problem problem) {
    this.problem = problem;
    rows = new FilledRows(problem.rows(), problem.workers());
    codes = new DenseCodes(problem, new Filling());
  }

  @Override
  public Statistics improveCodes() {
    Statistics sums = step();
    for (int turn = 1; !started && turn < MOST_TURNS; turn++) {
      double before = sums.error();
      sums = step();
      started = before - sums.error() < SETTLED * before;
    }
    started = true;
    return sums;
  }

  private Statistics step() {
    SquaredStatistics sums = codes.improved();
    return sums.withFills(fills, sums.error() + fills);
  }

  @Override
  public void follow(double[] growth, float momentum) {
    codes.follow(growth, momentum);
  }

  @Override
  public Factors factors() {
    return codes.factors();
  }

  /** The filled rows, which are filled anew between the codes' step and the atoms'. */
  private final class Filling implements Surrogate {
    @Override
    public double[][] forCodes(float[][] atoms, float[][] rhs, Workers workers) {
      return new Uncompressed(rows.block()).forCodes(atoms, rhs, workers);
    }

    @Override
    public double[][] forAtoms(float[][] byAtom, float[][] rhs, Workers workers) {
      fills = rows.fill(byAtom, problem.atoms(), workers);
      return new Uncompressed(rows.block()).forAtoms(byAtom, rhs, workers);
    }

    @Override
    public double energy() {
      return problem.block().energy();
    }

    @Override
    public boolean estimates() {
      return true;
    }
  }
}
