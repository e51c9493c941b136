package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * The codes of many rows.
 *
 * @param codes in the user's unit
 * @param totals weighted sums over the rows, in the preparation's unit
 */
public record CodedRows(Code[] codes, Totals totals) {

  /** Moves atom {@code order[j]} to place j. No code may use an atom that the order leaves out. */
  public CodedRows reordered(int[] order) {
    int[] place = Vectors.inverse(order);
    return new CodedRows(
        Arrays.stream(codes).map(code -> code.renumbered(place, 1)).toArray(Code[]::new),
        totals.reordered(order));
  }
}
