package cnsc.internal.refine;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Learns how often each known atom is in a row, by empirical Bayes: rows are encoded under the
 * present probabilities, and their use of the atoms gives the next.
 */
final class Inclusion {
  /**
   * Before any row is seen, a row is expected to hold about so many atoms, and at most half of all.
   */
  private static final double USUAL_ATOMS = 4;

  /** No atom is taken for surer than this, so that a row without it can still say so. */
  private static final double SUREST = 0.9;

  /** A third round changes few rows' atoms. */
  private static final int ROUNDS = 2;

  private Inclusion() {}

  /** The dictionary with each atom's probability. */
  static Dictionary learn(Dictionary dictionary, PreparedRows all, Workers workers) {
    int[] places = HashSample.places(all.table(), HashSample.MOST_ROWS);
    PreparedRows rows = all.chosen(places, all.block().select(places));
    double[] chances = new double[dictionary.size()];
    Arrays.fill(chances, Math.min(0.5, USUAL_ATOMS / dictionary.size()));
    for (int round = 0; round < ROUNDS && places.length > 0; round++) {
      Encoder encoder = new Encoder(dictionary.withInclusion(chances), workers.threads());
      chances = shrunk(encoder.encodeBlock(rows, workers).totals().usage(), places.length);
    }
    return dictionary.withInclusion(chances);
  }

  /**
   * The posterior probabilities, given each atom's share of n rows. Their prior is a beta
   * distribution with the mean m and the variance ρ·m(1 − m), which is worth 1/ρ − 1 rows. The
   * shares' variance then exceeds the binomial one by about the factor 1 + nρ, which r atoms show
   * only within √(2/r). The prior counts as at least one row, so that an atom which no training row
   * holds stays possible.
   */
  private static double[] shrunk(double[] usage, int rows) {
    double mean = Math.min(SUREST, Math.max(StatUtils.mean(usage), 1.0 / usage.length));
    double excess = rows * StatUtils.populationVariance(usage) / (mean * (1 - mean)) - 1;
    double worth = Math.max(1, rows / Math.max(excess, Math.sqrt(2.0 / usage.length)) - 1);
    return Arrays.stream(usage)
        .map(share -> Math.min(SUREST, mean + (share - mean) * rows / (rows + worth)))
        .toArray();
  }
}
