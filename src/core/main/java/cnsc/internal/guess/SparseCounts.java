package cnsc.internal.guess;

import cnsc.internal.prepare.Survey;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Whether rows are mostly zeros and otherwise counts, as of words or genes. Counts show three
 * signs, of which two suffice: they are whole multiples of a step, they crowd at their least value,
 * and they have a long tail. Corrected counts lack the first, deep ones the second and short texts
 * the third. Pixels have only the first, and amounts of rare parts only the third.
 */
final class SparseCounts {
  /** The median of crowded counts is no more than that of the scale from 1 to 5. */
  private static final int FEW = 3;

  private SparseCounts() {}

  static boolean areIn(Survey survey, int[] columns) {
    return 2 * survey.nonzeroShare(columns) < 1
        && !areMeasurementsAndFlags(survey, columns)
        && showTwoSigns(survey.sample().rows(columns));
  }

  /** A table of measurements is mostly zeros too, once its labels have been coded as 0 and 1. */
  private static boolean areMeasurementsAndFlags(Survey survey, int[] columns) {
    int[] sparse =
        Arrays.stream(columns).filter(c -> survey.nonzeroShare(c) < Bulk.SHARE).toArray();
    return sparse.length < columns.length
        && share(sorted(survey.sample().rows(sparse)), x -> x[0] == x[x.length - 1]) >= Bulk.SHARE;
  }

  private static boolean showTwoSigns(List<Row> rows) {
    List<double[]> sorted = sorted(rows);
    boolean crowded = most(sorted, x -> x[0] > 0 && Math.rint(x[x.length / 2] / x[0]) <= FEW);
    // The mean of a density that falls in a straight line lies at a third of its range.
    boolean longTail =
        most(sorted, x -> x[0] > 0 && 3 * (StatUtils.mean(x) - x[0]) < x[x.length - 1] - x[0]);
    return (crowded && longTail) || ((crowded || longTail) && Counts.of(rows).found());
  }

  /** The ascending values of each row that has any. */
  private static List<double[]> sorted(List<Row> rows) {
    List<double[]> sorted = rows.stream().map(Counts::observed).filter(x -> x.length > 0).toList();
    sorted.forEach(Arrays::sort);
    return sorted;
  }

  private static boolean most(List<double[]> rows, Predicate<double[]> sign) {
    return 2 * share(rows, sign) > 1;
  }

  private static double share(List<double[]> rows, Predicate<double[]> sign) {
    return (double) rows.stream().filter(sign).count() / rows.size();
  }
}
