package cnsc.internal.task.byclass;

import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A numeric class as ranges of about equally many rows.
 *
 * @param labels each row's range, or −1 if it has no value
 * @param names each range's least and largest value, as in 12.5..20
 */
public record ClassRanges(int[] labels, List<String> names) {
  /** More ranges give a learner a finer number, and each of them fewer rows to learn from. */
  private static final int MOST = 8;

  private static final int ROWS_PER_RANGE = 10;

  /** Equal values share a range. */
  public static ClassRanges of(double[] values) {
    double[] sorted =
        Arrays.stream(values)
            .filter(value -> !Double.isNaN(value))
            .map(value -> value + 0.0)
            .sorted()
            .toArray();
    int count = Math.max(2, Math.min(MOST, sorted.length / ROWS_PER_RANGE));
    List<Double> tops = new ArrayList<>();
    List<String> names = new ArrayList<>();
    // A common value fills its range, and the remaining rows are shared among the remaining ranges.
    for (int first = 0; first < sorted.length; ) {
      int last = first + (sorted.length - first - 1) / (count - tops.size());
      while (last + 1 < sorted.length && sorted[last + 1] == sorted[last]) {
        last++;
      }
      tops.add(sorted[last]);
      names.add(
          sorted[first] == sorted[last]
              ? text(sorted[last], sorted)
              : text(sorted[first], sorted) + ".." + text(sorted[last], sorted));
      first = last + 1;
    }
    Set<String> taken = new HashSet<>();
    return new ClassRanges(
        Arrays.stream(values)
            .mapToInt(
                value ->
                    Double.isNaN(value)
                        ? -1
                        : (int) tops.stream().filter(top -> top < value).count())
            .toArray(),
        names.stream().map(name -> Naming.unique(name, taken)).toList());
  }

  private static String text(double value, double[] sorted) {
    double spread = sorted[sorted.length * 3 / 4] - sorted[sorted.length / 4];
    return Naming.rounded(value, spread).replace(",", "");
  }
}
