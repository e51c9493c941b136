package cnsc.internal.loss;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, or a sketch that stands in for them, with codes that last from one iteration to the
 * next.
 */
public interface Batch {
  /** Improves the codes for the problem's present atoms, and gathers what the atoms' step needs. */
  Statistics improveCodes();

  /**
   * Hears that the atoms were scaled back to unit length, so that each one's codes must grow by a
   * factor.
   */
  default void rescale(double[] factors) {}

  /**
   * Hears how far the loop extrapolates, as a share of the last step, and which atoms it leaves
   * still.
   */
  default void extrapolate(float momentum, BitSet still) {}

  /** The share of an atom's entry that survives extrapolation, for a step that cannot leave 0. */
  default float leastShare() {
    return 0;
  }

  /** The steps that count as one iteration. */
  default int steps() {
    return 1;
  }

  /**
   * Whether some atoms are of so little use that they should be replaced before the loss settles.
   */
  default boolean hasUselessAtoms(Statistics statistics) {
    return false;
  }

  /**
   * Gives atoms that earn little to parts that no atom explains, where that promises to lower the
   * error by {@code worthwhile}, and returns those atoms.
   */
  default BitSet replaceAtoms(Statistics statistics, double worthwhile) {
    return new BitSet();
  }

  /** The batch's own codes by atom, which the loop may restore; none if it holds them otherwise. */
  default float[][] codesByAtom() {
    return new float[0][];
  }

  /** The codes' moments, if encoding these rows needs them. */
  default @Nullable Prior prior() {
    return null;
  }
}
