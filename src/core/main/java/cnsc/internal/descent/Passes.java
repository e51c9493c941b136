package cnsc.internal.descent;

import static java.util.Objects.requireNonNull;

import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Solvers;
import cnsc.internal.loss.Statistics;
import cnsc.internal.loss.Totals;
import cnsc.spi.Source;

/** The steps of a fit that read all rows, where those in memory are only a sample. */
public final class Passes {
  /**
   * A pass costs as much as reading the data, and later ones gain less than a larger sample would.
   */
  public static final int MOST = 10;

  /**
   * Atoms fitted to m rows lose about r/m more than those fitted to all. A pass draws enough rows
   * to keep that at this share of the tolerance.
   */
  private static final double SAMPLING_ERROR = 0.1;

  /** A pass also draws at least this many times the rows that the atoms were fitted to. */
  private static final double ROWS_PER_SAMPLED = 4;

  private Passes() {}

  /** Polishes the atoms on all rows. If those are in memory, there is nothing left to do. */
  public static Descent polish(Schedule schedule, Descent from) {
    TrainingRows rows = schedule.rows();
    Source source = rows.source();
    if (source == null) {
      return from;
    }
    Method method = schedule.method();
    double wanted =
        Math.max(
            ROWS_PER_SAMPLED * rows.prepared().block().size(),
            method.atoms() / (SAMPLING_ERROR * method.tolerance()));
    double share = Math.min(1, wanted / rows.count());
    Stage stage =
        new Stage(
            Stage.Role.POLISH,
            rows.prepared(),
            Solvers.inPasses(method.atoms()),
            problem ->
                new AllRows(problem, source, new RowsPass(problem.dictionary(), rows, share)),
            1);
    int end = Math.min(method.iterations(), from.history().size() + MOST);
    Descent polished =
        schedule.loop().run(from.at(schedule.withPrior(from.dictionary())), stage, method, end);
    return polished.withSettled(from.settled() && polished.settled());
  }

  /** Encodes all rows of the source exactly, and sums what their codes explain. */
  static Totals measure(Dictionary dictionary, TrainingRows rows, Source source, int threads) {
    return source.run(new RowsPass(dictionary, rows, 0), threads).totals;
  }

  /** The rows of a source as one batch, which finds its codes anew in each pass and keeps none. */
  private record AllRows(Problem problem, Source source, RowsPass pass) implements Batch {
    @Override
    public Statistics improveCodes() {
      return requireNonNull(source.run(pass, problem.workers().threads()).statistics);
    }

    @Override
    public void follow(double[] growth, float momentum) {}

    @Override
    public Factors factors() {
      return problem.start();
    }
  }
}
