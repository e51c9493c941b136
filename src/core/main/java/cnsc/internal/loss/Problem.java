package cnsc.internal.loss;

import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import org.jspecify.annotations.Nullable;

/**
 * What a batch works on.
 *
 * @param start the codes to go on from, and the atoms, which each step changes in place
 * @param earlier in an update, the rows that the model has seen before
 */
public record Problem(
    PreparedRows rows,
    Factors start,
    Solvers solvers,
    @Nullable EarlierRows earlier,
    Workers workers) {

  public Block block() {
    return rows.block();
  }

  public Dictionary dictionary() {
    return start.dictionary();
  }

  public float[][] atoms() {
    return dictionary().atoms();
  }

  /** The number of atoms. */
  public int size() {
    return dictionary().size();
  }

  public Constraint constraint() {
    return dictionary().constraint();
  }
}
