package cnsc.internal.task.byclass;

import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The groups of rows that learn atoms of their own: classes, or the ranges of a numeric class.
 *
 * @param labels each row's group
 * @param names a range is named by its least and largest value, as in 12.5..20
 * @param knots where each range has its whole weight: its median, or the outer end of the first and
 *     the last. Classes have none
 */
public record Groups(int[] labels, List<String> names, double[] knots) {
  /** More ranges give a learner a finer number, and each of them fewer rows to learn from. */
  private static final int MOST = 8;

  private static final int ROWS_PER_RANGE = 10;

  /** Takes each row's place in the classes, or its number if there are none. */
  public static Groups of(double[] values, List<String> classes) {
    return classes.isEmpty()
        ? ofRanges(values)
        : new Groups(
            Arrays.stream(values).mapToInt(value -> (int) value).toArray(), classes, new double[0]);
  }

  /** Ranges of about equally many rows. Equal values share a range. */
  private static Groups ofRanges(double[] values) {
    double[] sorted = Arrays.stream(values).map(value -> value + 0.0).sorted().toArray();
    int count = Math.max(2, Math.min(MOST, sorted.length / ROWS_PER_RANGE));
    List<Double> tops = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<Double> knots = new ArrayList<>();
    // A common value fills its range, and the remaining rows are shared among the remaining ranges.
    for (int first = 0; first < sorted.length; ) {
      int last = first + (sorted.length - first - 1) / (count - tops.size());
      while (last + 1 < sorted.length && sorted[last + 1] == sorted[last]) {
        last++;
      }
      tops.add(sorted[last]);
      knots.add(sorted[first == 0 ? 0 : last == sorted.length - 1 ? last : (first + last) / 2]);
      names.add(
          sorted[first] == sorted[last]
              ? text(sorted[last], sorted)
              : text(sorted[first], sorted) + ".." + text(sorted[last], sorted));
      first = last + 1;
    }
    Set<String> taken = new HashSet<>();
    return new Groups(
        Arrays.stream(values)
            .mapToInt(value -> (int) tops.stream().filter(top -> top < value).count())
            .toArray(),
        names.stream().map(name -> Naming.unique(name, taken)).toList(),
        knots.stream().mapToDouble(Double::doubleValue).toArray());
  }

  /**
   * Each group's weight for a classifier's answer. Probabilities stay as they are. A number is
   * shared between the two knots around it, so that their mix gives it back.
   */
  public static double[] weights(double[] knots, double[] answer) {
    if (knots.length == 0) {
      return answer;
    }
    double number = answer[0];
    double[] weights = new double[knots.length];
    int above = (int) Arrays.stream(knots).filter(knot -> knot < number).count();
    if (above == 0 || above == knots.length) {
      weights[Math.max(0, above - 1)] = 1;
    } else {
      weights[above] = (number - knots[above - 1]) / (knots[above] - knots[above - 1]);
      weights[above - 1] = 1 - weights[above];
    }
    return weights;
  }

  public boolean areRanges() {
    return knots.length > 0;
  }

  private static String text(double value, double[] sorted) {
    double spread = sorted[sorted.length * 3 / 4] - sorted[sorted.length / 4];
    return Naming.rounded(value, spread).replace(",", "");
  }
}
