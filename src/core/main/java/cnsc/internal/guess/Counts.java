package cnsc.internal.guess;

import cnsc.internal.prepare.CountStep;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Whether values are counts: whole numbers, or whole multiples of a step that each row or each
 * column has for itself, as percentages and weighted counts are. The bulk of the values decides.
 *
 * @param evidence in words
 */
public record Counts(boolean found, String evidence) {
  /** Judges all rows of a small table. */
  static Counts of(Table sample) {
    List<Row> rows = Stream.generate(Row::new).limit(sample.size()).toList();
    for (int i = 0; i < rows.size(); i++) {
      sample.read(i, rows.get(i));
      rows.get(i).dropZeros();
    }
    return of(rows);
  }

  /** Judges sparse rows. */
  static Counts of(List<Row> rows) {
    List<double[]> byRow = rows.stream().map(Counts::observed).toList();
    double needed = Bulk.SHARE * byRow.stream().mapToLong(values -> values.length).sum();
    if (byRow.stream().mapToLong(values -> CountStep.multiples(values, 1)).sum() >= needed) {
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

  /** A step that is a power of ten is no evidence, as any rounded measurement has it. */
  private static long multiplesOfOwnStep(double[] values) {
    double step = CountStep.leastDifference(values);
    double digits = Math.log10(step);
    return digits < 0 && (float) digits == Math.rint(digits)
        ? 0
        : CountStep.multiples(values, step);
  }
}
