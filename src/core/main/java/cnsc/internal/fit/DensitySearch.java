package cnsc.internal.fit;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Setting;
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

  private final Attempt attempt;
  private final PreparedRows sample;
  private final double wanted;

  DensitySearch(Attempt attempt) {
    this.attempt = attempt;
    Problem problem = attempt.problem();
    PreparedRows rows = problem.rows();
    Block drawn = rows.block().sample(ROWS, problem.seed());
    int[] places =
        IntStream.range(0, drawn == rows.block() ? 0 : drawn.size())
            .map(drawn::placeInWhole)
            .toArray();
    sample = places.length == 0 ? rows : rows.chosen(places, drawn);
    wanted = problem.settings().get(Setting.SPARSITY);
  }

  /**
   * Atoms adapt to λ and change the density again, so descending and bisecting take turns. The last
   * turn is a bisection.
   */
  void run() {
    for (int refits = 0; ; refits++) {
      boolean mayGoOn = attempt.descend(0.5);
      double current = attempt.problem().constraint().lambda();
      double lambda = bisect();
      boolean belongs = lambda == current || Math.abs(density(current) - wanted) < SETTLED;
      attempt.setLambda(lambda);
      if (!mayGoOn || (attempt.settled() && (belongs || refits >= MOST_REFITS))) {
        return;
      }
    }
  }

  private double bisect() {
    double best = 0;
    double bestGap = density(0) - wanted;
    Block block = sample.block();
    double high =
        2
            * Math.sqrt(
                IntStream.range(0, block.size()).mapToDouble(block::squaredLength).max().orElse(0));
    double low = SMALLEST * block.typicalLength();
    for (int step = 0; step < BISECTIONS && bestGap > 0; step++) {
      double middle = Math.sqrt(low * high);
      double gap = density(middle) - wanted;
      low = gap > 0 ? middle : low;
      high = gap > 0 ? high : middle;
      if (Math.abs(gap) <= bestGap) {
        best = middle;
        bestGap = Math.abs(gap);
      }
    }
    return best;
  }

  private double density(double lambda) {
    Dictionary dictionary = attempt.dictionaryForRows();
    Workers workers = attempt.problem().workers();
    return new Encoder(
            dictionary.with(dictionary.loss(), dictionary.constraint().withLambda(lambda)),
            workers.threads())
        .encodeBlock(sample, new float[0][], workers)
        .totals()
        .density();
  }
}
