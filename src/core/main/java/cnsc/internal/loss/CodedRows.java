package cnsc.internal.loss;

/**
 * The codes of many rows.
 *
 * @param codes in the user's unit
 * @param totals weighted sums over the rows, in the preparation's unit
 */
public record CodedRows(Code[] codes, Totals totals) {
  /** Moves atom {@code order[j]} to place j. The codes are changed in place. */
  public CodedRows reordered(int[] order) {
    int[] place = new int[order.length];
    for (int j = 0; j < order.length; j++) {
      place[order[j]] = j;
    }
    for (Code code : codes) {
      int[] atoms = code.atoms();
      for (int t = 0; t < atoms.length; t++) {
        atoms[t] = place[atoms[t]];
      }
    }
    return new CodedRows(codes, totals.reordered(order));
  }
}
