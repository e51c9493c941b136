package cnsc.internal.guess;

import cnsc.internal.prepare.HashSample;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Whether values are counts: whole numbers, or whole multiples of a step that each row or each
 * column has for itself, as percentages and weighted counts are. The bulk of the values decides.
 *
 * @param evidence in words
 */
public record Counts(boolean found, String evidence) {
  /** A value within this share of a step is a multiple of it. One in ten is so by chance. */
  private static final double NEAR = 0.05;

  public static Counts of(Table table) {
    return of(HashSample.of(table).rows(IntStream.range(0, table.width()).toArray()));
  }

  /** Judges sparse rows. */
  static Counts of(List<Row> rows) {
    List<double[]> byRow = rows.stream().map(Counts::observed).toList();
    double needed = Bulk.SHARE * byRow.stream().mapToLong(values -> values.length).sum();
    if (byRow.stream().mapToLong(values -> multiples(values, 1)).sum() >= needed) {
      return new Counts(true, "the values are whole numbers");
    }
    if (byRow.stream().mapToLong(Counts::multiplesOfOwnStep).sum() >= needed) {
      return new Counts(true, "each row's values are whole multiples of one step");
    }
    return byColumn(rows).stream().mapToLong(Counts::multiplesOfOwnStep).sum() >= needed
        ? new Counts(true, "each attribute's values are whole multiples of one step")
        : new Counts(false, "many values are negative or fractional");
  }

  /** The values of a sparse row, without its gaps. */
  static double[] observed(Row row) {
    return Arrays.stream(row.values(), 0, row.count()).filter(Double::isFinite).toArray();
  }

  /** Leaves out the columns with one value, which is a multiple of itself in any data. */
  private static List<double[]> byColumn(List<Row> rows) {
    Map<Integer, DoubleStream.Builder> columns = new TreeMap<>();
    for (Row row : rows) {
      for (int t = 0; t < row.count(); t++) {
        columns.computeIfAbsent(row.column(t), c -> DoubleStream.builder()).add(row.value(t));
      }
    }
    return columns.values().stream()
        .map(column -> column.build().filter(Double::isFinite).toArray())
        .filter(values -> values.length > 1)
        .toList();
  }

  /**
   * The step is the least difference between the values and 0. A power of ten is no evidence, as
   * any rounded measurement has it.
   */
  private static long multiplesOfOwnStep(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double step = Double.POSITIVE_INFINITY;
    double previous = 0;
    for (double value : sorted) {
      if ((float) value > (float) previous) {
        step = Math.min(step, value - previous);
        previous = value;
      }
    }
    double digits = Math.log10(step);
    return digits < 0 && (float) digits == Math.rint(digits) ? 0 : multiples(values, step);
  }

  private static long multiples(double[] values, double step) {
    long count = 0;
    for (double value : values) {
      double whole = Math.rint(value / step);
      count += whole >= 1 && Math.abs(value / step - whole) < NEAR ? 1 : 0;
    }
    return count;
  }
}
