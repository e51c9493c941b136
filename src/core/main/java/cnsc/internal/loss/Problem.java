package cnsc.internal.loss;

import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Setting;

/**
 * What one descent works on.
 *
 * @param dictionary its atoms change in place
 * @param given the number of atoms, first in the dictionary, that are no mere start
 * @param origin where the rows come from
 */
public record Problem(
    PreparedRows rows,
    Dictionary dictionary,
    Settings settings,
    int given,
    Origin origin,
    Workers workers) {
  /** Where a problem comes from. */
  public enum Origin {
    /** A fit's first start, which may be the best that the loss knows. */
    FIRST_START,
    /** A start that must stay random, so that starts show which atoms recur. */
    RANDOM_START,
    /** New rows for a fitted model. */
    UPDATE,
    /** One block of a pass, whose codes get a single step. */
    PASS
  }

  public Block block() {
    return rows.block();
  }

  public float[][] atoms() {
    return dictionary.atoms();
  }

  public int size() {
    return dictionary.size();
  }

  public Constraint constraint() {
    return dictionary.constraint();
  }

  public long seed() {
    return settings.get(Setting.SEED);
  }

  /**
   * Whether a solver runs as in its paper: from uniform random atoms, with neither extrapolation
   * nor replaced atoms.
   */
  public boolean isPublished() {
    return settings.get(Setting.SOLVER) != Solver.COORDINATE && origin != Origin.PASS;
  }

  /** This problem on other rows, or under another loss or constraint. */
  public Problem with(PreparedRows others, Dictionary changed, Settings options) {
    return new Problem(others, changed, options, given, origin, workers);
  }
}
