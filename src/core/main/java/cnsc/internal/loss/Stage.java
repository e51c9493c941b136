package cnsc.internal.loss;

import java.util.function.Supplier;

/**
 * One part of a descent.
 *
 * @param batch makes the batch when the stage begins, and may adapt the atoms to it
 * @param looseness the stage's tolerance, as a multiple of the fit's
 * @param most the most iterations that it may spend
 * @param headStart the iterations that its start is worth, which widen the stopping rule's window
 * @param compression what stands in for the data, in words; empty for the rows themselves
 */
public record Stage(
    Role role,
    Supplier<Batch> batch,
    double looseness,
    int most,
    int headStart,
    String compression) {
  /** How the loop treats a stage. */
  public enum Role {
    /** It only prepares the next stage, and need not settle. */
    ROUGH,
    /** Extrapolated iterations until the loss settles. */
    MAIN,
    /** Plain iterations on all rows, until one step of the atoms gains little. */
    POLISH
  }

  /** A stage on the rows themselves, with no limit of its own. */
  public Stage(Role role, Supplier<Batch> batch, double looseness) {
    this(role, batch, looseness, Integer.MAX_VALUE, 0, "");
  }
}
