package cnsc.internal.descent;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import java.util.stream.IntStream;

/** Finds the λ at which the wanted share of the codes is nonzero. */
final class DensitySearch {
  /** A refit that moves the density by less than this has left λ where it belongs. */
  private static final double SETTLED = 0.005;

  /** Each refit gets half of the iterations that are left, so later ones would have none. */
  private static final int MOST_REFITS = 6;

  /** The smallest λ that is tried beside 0, as a share of a row's length. */
  private static final double SMALLEST = 1e-6;

  /** So many halvings of the logarithm's range find λ to a fifth of a percent. */
  private static final int BISECTIONS = 13;

  /** A sample of this many rows estimates a density to about 0.002. */
  private static final int ROWS = 3000;

  private final Schedule schedule;
  private final PreparedRows sample;
  private final double wanted;

  DensitySearch(Schedule schedule) {
    this.schedule = schedule;
    sample = schedule.rows().prepared().sample(ROWS, schedule.method().seed());
    wanted = schedule.method().penalty().density();
  }

  /**
   * Atoms adapt to λ and change the density again, so descending and bisecting take turns. The last
   * turn is a bisection.
   */
  Descent from(Descent start) {
    Descent descent = start;
    for (int refits = 0; ; refits++) {
      descent = schedule.descend(descent, (descent.history().size() + schedule.budget() + 1) / 2);
      Dictionary before = schedule.withPrior(descent.dictionary());
      double lambda = bisect(before);
      boolean belongs =
          lambda == before.constraint().lambda() || Math.abs(density(before) - wanted) < SETTLED;
      descent = descent.at(before.withLambda(lambda));
      if (descent.history().size() >= schedule.budget()
          || (descent.settled() && (belongs || refits >= MOST_REFITS))) {
        return descent;
      }
    }
  }

  private double bisect(Dictionary dictionary) {
    double best = 0;
    double bestGap = density(dictionary.withLambda(0)) - wanted;
    Block block = sample.block();
    double high =
        2
            * Math.sqrt(
                IntStream.range(0, block.size()).mapToDouble(block::squaredLength).max().orElse(0));
    double low = SMALLEST * block.typicalLength();
    for (int step = 0; step < BISECTIONS && bestGap > 0; step++) {
      double middle = Math.sqrt(low * high);
      double gap = density(dictionary.withLambda(middle)) - wanted;
      low = gap > 0 ? middle : low;
      high = gap > 0 ? high : middle;
      if (Math.abs(gap) <= bestGap) {
        best = middle;
        bestGap = Math.abs(gap);
      }
    }
    return best;
  }

  private double density(Dictionary dictionary) {
    Workers workers = schedule.loop().workers();
    return new Encoder(dictionary, workers.threads())
        .encodeBlock(sample, workers)
        .totals()
        .density();
  }
}
