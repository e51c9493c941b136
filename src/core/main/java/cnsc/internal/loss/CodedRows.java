package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;

/**
 * The codes of many rows.
 *
 * @param codes in the user's unit
 * @param totals weighted sums over the rows, in the preparation's unit
 */
public record CodedRows(Code[] codes, Totals totals) {

  /**
   * Moves atom {@code order[j]} to place j. The codes change in place, as a copy of them all would
   * cost more than many an iteration. None may use an atom that the order leaves out.
   */
  public CodedRows reordered(int[] order) {
    int[] place = Vectors.inverse(order);
    for (Code code : codes) {
      code.renumber(place);
    }
    return new CodedRows(codes, totals.reordered(order));
  }
}
