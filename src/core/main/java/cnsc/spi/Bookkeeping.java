package cnsc.spi;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognises the parts of a table that keep its books and are no measurements: a column of ids, and
 * a last row of totals. Hosts leave both out of a fit, and say so.
 */
public final class Bookkeeping {
  /**
   * The names of ids: a word for them alone, or none; id, uid or key as the last word; id as the
   * first word; and Id or ID behind a small letter, as in sampleId.
   */
  private static final Pattern ID_NAME =
      Pattern.compile(
          "(?i:(|#|idx|index|no|nr|serial|unnamed: 0|\\.\\.\\.1|row([ _.]?(id|names?|number))?"
              + "|(.*[ _.#-])?(id|uid|key)|id[ _.#-].*)\\.?)"
              + "|.*\\p{Ll}I[dD]");

  /** A first column that counts 1, 2, 3 through this many rows does not do so by chance. */
  public static final int FEWEST_COUNTED = 20;

  /** Of two rows, a third is their sum too often by design, as in exact mixtures. */
  private static final int FEWEST_SUMMED = 3;

  /** Sheets round their cells and their totals apart, so the sums may differ by this share. */
  private static final double ROUNDING = 1e-3;

  private Bookkeeping() {}

  /**
   * Whether a numeric column holds ids: distinct whole numbers under a name such as id or
   * sample_id, or the row numbers in a first column of any name.
   *
   * @param values those of the first rows, or of all
   */
  public static boolean isId(String name, boolean isFirstColumn, double[] values) {
    if (values.length < 2 || !Arrays.stream(values).allMatch(value -> value == Math.rint(value))) {
      return false;
    }
    boolean numbersRows =
        isFirstColumn
            && values.length >= FEWEST_COUNTED
            && (values[0] == 0 || values[0] == 1)
            && IntStream.range(0, values.length).allMatch(i -> values[i] == values[0] + i);
    return numbersRows
        || (isIdName(name) && Arrays.stream(values).distinct().count() == values.length);
  }

  /** Whether a column's name says that it holds ids. */
  public static boolean isIdName(String name) {
    return ID_NAME.matcher(name.strip()).matches();
  }

  /** Whether a row holds, in every column, the sum of the observed values in the rows above it. */
  public static boolean isTotals(double[] row, double[] sumsAbove, long rowsAbove) {
    return rowsAbove >= FEWEST_SUMMED
        && Arrays.stream(row).anyMatch(value -> Math.abs(value) > 0)
        && IntStream.range(0, row.length)
            .noneMatch(c -> Math.abs(row[c] - sumsAbove[c]) > ROUNDING * Math.abs(sumsAbove[c]));
  }

  /** Whether the last row of a table in memory holds the totals of the others. */
  public static boolean endsInTotals(Table table) {
    int above = table.size() - 1;
    if (above < FEWEST_SUMMED) {
      return false;
    }
    double[] last = table.values(above);
    double[] sums = new double[last.length];
    Row row = new Row();
    boolean signed = false;
    for (int i = 0; i < above; i++) {
      table.read(i, row);
      for (int t = 0; t < row.count(); t++) {
        int c = row.column(t);
        sums[c] += Double.isNaN(row.value(t)) ? 0 : row.value(t);
        signed |= row.value(t) < 0 || last[c] < 0;
      }
      // Sums without negative terms only grow, so most tables are ruled out after a few rows.
      if (i == FEWEST_COUNTED && !signed && exceeds(sums, last)) {
        return false;
      }
    }
    return isTotals(last, sums, above);
  }

  private static boolean exceeds(double[] sums, double[] totals) {
    return IntStream.range(0, sums.length).anyMatch(c -> (1 - ROUNDING) * sums[c] > totals[c]);
  }
}
