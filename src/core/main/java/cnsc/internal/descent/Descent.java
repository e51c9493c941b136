package cnsc.internal.descent;

import cnsc.Iteration;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Factors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Where one start stands.
 *
 * @param loss the relative loss that its last stage reached
 * @param settled whether the stopping rule ended its stages, and not the limit on iterations
 * @param replaced the atoms that were given to other parts of the data
 */
public record Descent(
    Factors factors, double loss, List<Iteration> history, boolean settled, BitSet replaced) {
  /** A start that has not moved yet. */
  public static Descent from(Dictionary start) {
    return new Descent(new Factors(start), Double.POSITIVE_INFINITY, List.of(), true, new BitSet());
  }

  public Dictionary dictionary() {
    return factors.dictionary();
  }

  /** This descent at another dictionary of as many atoms. */
  public Descent at(Dictionary other) {
    return new Descent(factors.with(other), loss, history, settled, replaced);
  }

  /** This descent with each atom replaced by a function of it. */
  Descent withAtoms(UnaryOperator<float[]> change) {
    return at(
        dictionary()
            .withAtoms(Arrays.stream(dictionary().atoms()).map(change).toArray(float[][]::new)));
  }

  Descent withSettled(boolean other) {
    return new Descent(factors, loss, history, other, replaced);
  }
}
