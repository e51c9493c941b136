package cnsc.internal.refine;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.prepare.EvenSample;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Learns how often each known atom is in a row, by empirical Bayes: rows are encoded under the
 * present probabilities, and their use of the atoms gives the next.
 */
final class Inclusion {
  /**
   * Before any row is seen, a row is expected to hold about so many atoms, and at most half of all.
   */
  private static final double USUAL_ATOMS = 4;

  /**
   * Each probability is shrunk toward the mean of all as if by so many more rows, so that an atom
   * which no training row holds stays possible.
   */
  private static final double PSEUDO_ROWS = 5;

  /** No atom is taken for surer than this, so that a row without it can still say so. */
  private static final double SUREST = 0.9;

  /** So many rows tell a common atom from a rare one. */
  private static final int ROWS = 300;

  /** A third round changes few rows' atoms. */
  private static final int ROUNDS = 2;

  private Inclusion() {}

  /** The dictionary with each atom's probability. */
  static Dictionary learn(Dictionary dictionary, PreparedRows all, Workers workers) {
    int[] places = EvenSample.of(all.table(), ROWS);
    int count = places.length;
    PreparedRows rows = all.chosen(places, all.block().select(places));
    double[] chances =
        MathArrays.scale(
            Math.min(0.5, USUAL_ATOMS / dictionary.size()), Vectors.ones(dictionary.size()));
    for (int round = 0; round < ROUNDS && count > 0; round++) {
      double[] usage =
          new Encoder(dictionary.withInclusion(chances), workers.threads())
              .encodeBlock(rows, workers)
              .totals()
              .usage();
      double mean = Math.max(StatUtils.mean(usage), 1.0 / usage.length);
      chances =
          Arrays.stream(usage)
              .map(
                  share ->
                      Math.min(
                          SUREST, (count * share + PSEUDO_ROWS * mean) / (count + PSEUDO_ROWS)))
              .toArray();
    }
    return dictionary.withInclusion(chances);
  }
}
