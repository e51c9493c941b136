package cnsc.internal.task.classify;

import cnsc.internal.prepare.Interval;
import cnsc.internal.report.Note;
import cnsc.spi.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A numeric class without the few values that lie far beyond all others, such as typing errors. One
 * of them would outweigh all other rows in a squared error.
 *
 * @param values with NaN for the strays
 * @param notes name the rows that are left out
 */
record StrayTargets(double[] values, List<Note> notes) {
  static StrayTargets in(Table table, double[] values) {
    Interval usual = Interval.withoutStrays(values);
    IntPredicate isStray = i -> values[i] < usual.least() || values[i] > usual.most();
    String rows =
        IntStream.range(0, values.length)
            .filter(isStray)
            .limit(2 * Interval.MOST_STRAYS)
            .mapToObj(
                i ->
                    table.describeRow(i)
                        + " ("
                        + BigDecimal.valueOf(values[i]).stripTrailingZeros().toPlainString()
                        + ")")
            .collect(Collectors.joining(", "));
    return new StrayTargets(
        IntStream.range(0, values.length)
            .mapToDouble(i -> isStray.test(i) ? Double.NaN : values[i])
            .toArray(),
        rows.isEmpty()
            ? List.of()
            : List.of(
                Note.Topic.GUESS.of(
                    "the class of "
                        + rows
                        + " lies far beyond all others, so it is taken for a mistake and left"
                        + " out")));
  }
}
