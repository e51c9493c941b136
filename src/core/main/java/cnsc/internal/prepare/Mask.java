package cnsc.internal.prepare;

import cnsc.spi.Row;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which columns of a prepared row are observed, in whichever form is the shorter.
 *
 * @param columns the gaps if {@code listsGaps}, and otherwise the observed columns
 */
public record Mask(int[] columns, boolean listsGaps) {
  public static final Mask COMPLETE = new Mask(new int[0], true);

  /** Takes the mask off a prepared row, whose gaps become zeros. */
  public static Mask takeFrom(Row row, Preparation preparation) {
    int[] listed = new int[row.count()];
    int count = 0;
    for (int t = 0; t < listed.length; t++) {
      if (preparation.zerosAreMissing() || Double.isNaN(row.value(t))) {
        listed[count++] = row.column(t);
        row.values()[t] = Double.isNaN(row.value(t)) ? 0 : row.value(t);
      }
    }
    int[] columns = Arrays.copyOf(listed, count);
    if (preparation.zerosAreMissing() || 2 * count <= preparation.width()) {
      return new Mask(columns, !preparation.zerosAreMissing());
    }
    return new Mask(others(columns, preparation.width()), false);
  }

  /**
   * A sum over the observed columns takes the listed terms with this sign: gaps come off a total.
   */
  public int sign() {
    return listsGaps ? -1 : 1;
  }

  /** The number of observed columns, in a row of this width. */
  public int observed(int width) {
    return listsGaps ? width - columns.length : columns.length;
  }

  /** The observed columns of a row of this width. */
  public int[] observedColumns(int width) {
    return listsGaps ? others(columns, width) : columns;
  }

  /** The gaps of a row of this width. */
  public int[] gaps(int width) {
    return listsGaps ? columns : others(columns, width);
  }

  /** The columns of a row of this width that an ascending list leaves out. */
  public static int[] others(int[] columns, int width) {
    return IntStream.range(0, width).filter(c -> Arrays.binarySearch(columns, c) < 0).toArray();
  }
}
