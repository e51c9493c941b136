package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.host.Source;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Totals;
import cnsc.internal.nnls.CoordinateDescent;
import java.util.function.UnaryOperator;

/** The steps of a fit that read all rows of a source. The atoms change in place. */
record Passes(
    Source source, Dictionary dictionary, Objective objective, double weightUnit, boolean hasGaps) {
  static final int MOST = 10;

  /** A pass costs far more than an atom step, which may therefore sweep this often. */
  private static final int SWEEPS = 10;

  /**
   * Atoms fitted to m rows lose about r/m more than those fitted to all. A polish draws enough rows
   * to keep that at this share of the tolerance.
   */
  private static final double SAMPLING_ERROR = 0.1;

  /** It also draws at least this many times the rows that the atoms were fitted to. */
  private static final double ROWS_PER_SAMPLED = 4;

  /**
   * Polishes until a pass gains less than the tolerance, and tells if one did.
   *
   * @param completion adds to the rows' statistics any that stand for other rows
   */
  boolean polish(Sample sample, UnaryOperator<Statistics> completion, Run run) {
    double share =
        Math.min(
            1,
            Math.max(
                    ROWS_PER_SAMPLED * sample.rows().size(),
                    dictionary.size() / (SAMPLING_ERROR * run.tolerance()))
                / sample.standsFor());
    CodeStep allRows =
        (atoms, stage) -> {
          Statistics statistics = completion.apply(encode(share, run).statistics());
          stage.record(
              new Iteration(statistics.loss(atoms, objective, run.workers), hasGaps || share < 1),
              atoms,
              new float[0][]);
          return statistics;
        };
    return Polish.run(
        dictionary.atoms(),
        allRows,
        new CoordinateDescent(SWEEPS, 0),
        objective,
        run.tolerance(),
        run.stage(MOST));
  }

  /** The same on observed values alone. */
  boolean polishObserved(Run run) {
    return Polish.run(
        dictionary.atoms(),
        () ->
            ObservedPass.improve(source, dictionary, objective, weightUnit, run.workers.threads()),
        run.stage(MOST));
  }

  /** The same under the loss kl. */
  boolean polishCounts(Run run) {
    return Polish.run(
        dictionary.atoms(),
        () -> PoissonPass.improve(source, dictionary, objective, weightUnit, run.workers.threads()),
        run.stage(MOST));
  }

  Totals measure(Run run) {
    return encode(0, run).totals();
  }

  private ExactPass.Sums encode(double polishedShare, Run run) {
    return source.run(
        new ExactPass(dictionary, objective, weightUnit, hasGaps, polishedShare),
        run.workers.threads());
  }
}
