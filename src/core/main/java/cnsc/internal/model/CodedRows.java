package cnsc.internal.model;

/**
 * The codes of many rows.
 *
 * @param codes n × r, in the user's unit
 * @param totals weighted sums over the rows, in the preparation's unit
 */
public record CodedRows(double[][] codes, Totals totals) {
  /** Moves atom {@code order[j]} to place j. The codes are changed in place. */
  public CodedRows reordered(int[] order) {
    double[] old = new double[order.length];
    for (double[] code : codes) {
      System.arraycopy(code, 0, old, 0, old.length);
      for (int j = 0; j < order.length; j++) {
        code[j] = old[order[j]];
      }
    }
    return new CodedRows(codes, totals.reordered(order));
  }
}
