package cnsc.internal.descent;

import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Solvers;
import cnsc.internal.prepare.PreparedRows;
import java.util.function.Function;

/**
 * One part of a descent.
 *
 * @param batches makes the batch that the loop iterates on
 * @param window the fewest iterations by which the stopping rule judges it
 */
record Stage(
    Role role, PreparedRows rows, Solvers solvers, Function<Problem, Batch> batches, int window) {
  /** How the loop treats a stage. */
  enum Role {
    /** Extrapolated iterations that only prepare the next stage, and spend all that they get. */
    ROUGH,
    /** Extrapolated iterations until the loss settles, and then trials of other atoms. */
    MAIN,
    /** Plain iterations on all rows, until one step of the atoms gains little. */
    POLISH
  }
}
