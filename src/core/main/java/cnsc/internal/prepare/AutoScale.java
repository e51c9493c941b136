package cnsc.internal.prepare;

import cnsc.internal.options.ScaleGoal;
import cnsc.spi.Choices.Scale;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * The scale that auto chooses, from what the survey shows of the data.
 *
 * @param reason why, in words
 */
public record AutoScale(Scale scale, String reason) {
  /**
   * Up to so many attributes are usually different measurements, whereas more are one quantity at
   * many places, as pixels, wavelengths and genes are.
   */
  static final int NARROW = 50;

  /** An attribute with this share of ‖X‖² is in another unit than the rest. */
  private static final double DOMINANT = 0.5;

  /** Counts have long tails, so one of them must hold this share to be in another unit. */
  private static final double DOMINANT_COUNT = 0.9;

  /** The largest values of attributes of one kind are within this factor of each other. */
  private static final double ONE_ORDER = 10;

  /** An attribute reaches about 0 if it comes within this share of its largest value. */
  private static final double NEAR_ZERO = 0.1;

  /** Whole numbers that all stay below this are no pixels. */
  private static final int FEWEST_GREY_LEVELS = 15;

  /** Chooses a scale that meets the goal in the survey's rules. */
  static AutoScale of(Survey survey) {
    ScaleGoal goal = survey.rules().goal();
    int[] numeric = survey.numeric();
    if (goal == ScaleGoal.UNCHANGED) {
      return new AutoScale(Scale.NONE, "the other options speak of the values as they are");
    }
    if (numeric.length == 0) {
      return new AutoScale(Scale.NONE, "all attributes are nominal");
    }
    if (areSparseCounts(survey, numeric)) {
      return goal == ScaleGoal.SUMS
          ? new AutoScale(Scale.ROWS, "the rows are sparse counts, and their atoms must add up")
          : new AutoScale(Scale.TFIDF, "the rows are sparse counts, as of words or genes");
    }
    boolean sparse =
        Layout.suiting(numeric.length, survey.nonzerosPerRow(numeric)) == Layout.SPARSE;
    String mixed = signOfMixedUnits(survey, numeric, sparse);
    if (!mixed.isEmpty()) {
      boolean linear = goal == ScaleGoal.SUMS || (sparse && numeric.length > NARROW);
      return new AutoScale(linear ? Scale.ATTRIBUTES : Scale.RANGE, mixed);
    }
    if (goal == ScaleGoal.DIRECTIONS) {
      // A direction cannot tell a row from its double, which loses one of few dimensions.
      return numeric.length <= NARROW && !sparse
          ? new AutoScale(Scale.RANGE, "rows of so few attributes differ by their size too")
          : new AutoScale(Scale.ROWS, "the attributes are many, and of one kind");
    }
    if (largestShare(numeric, survey::size) > DOMINANT_COUNT
        && numeric.length > 1
        && largestShare(numeric, survey::usualSize) < DOMINANT) {
      return new AutoScale(
          sparse || goal == ScaleGoal.SUMS ? Scale.ROWS : Scale.RANGE,
          "a stray value outweighs all others");
    }
    return new AutoScale(Scale.NONE, "the attributes are of one kind");
  }

  /** Images can be mostly zeros too, but their other values are not mostly small. */
  private static boolean areSparseCounts(Survey survey, int[] numeric) {
    double nonzeros = survey.nonzerosPerRow(numeric);
    boolean mostlyZeros =
        Layout.suiting(numeric.length, nonzeros) == Layout.SPARSE
            || (numeric.length > NARROW
                && 2 * nonzeros < numeric.length
                && survey.nonzeroRange().most() > 1);
    return mostlyZeros
        && survey.holdsCounts()
        && (survey.hasLongTail() || survey.nonzeroRange().most() < FEWEST_GREY_LEVELS);
  }

  /** What shows that the attributes are in mixed units, or nothing. */
  private static String signOfMixedUnits(Survey survey, int[] numeric, boolean sparse) {
    if (numeric.length > NARROW) {
      double dominant = survey.holdsCounts() ? DOMINANT_COUNT : DOMINANT;
      boolean outweighs = largestShare(numeric, survey::usualSize) > dominant;
      return outweighs && standApart(survey, numeric) ? "one attribute outweighs all others" : "";
    }
    if (numeric.length < survey.width()) {
      return "numeric attributes stand beside nominal ones";
    }
    List<Interval> ranges =
        Arrays.stream(numeric)
            .mapToObj(survey::usualRange)
            .filter(range -> range.length() > 0)
            .toList();
    DoubleSummaryStatistics sizes = ranges.stream().mapToDouble(Interval::size).summaryStatistics();
    if (sizes.getMax() > ONE_ORDER * sizes.getMin()) {
      return survey.holdsMixtures() && sizes.getMax() < ONE_ORDER * ONE_ORDER * sizes.getMin()
          ? ""
          : "the attributes differ much in size";
    }
    // The least of n even draws lies at 1/n of their range, so few rows need not come as near to 0,
    // and by chance a third of the attributes may not.
    double near = NEAR_ZERO + 2.0 / survey.rows();
    long reaching = ranges.stream().filter(r -> Math.abs(r.clamp(0)) <= near * r.size()).count();
    boolean reachZero = ranges.isEmpty() || 3 * reaching > 2L * ranges.size();
    return sparse || reachZero || survey.holdsMixtures()
        ? ""
        : "the attributes vary around different levels";
  }

  /** The largest share of the squares of the attributes' sizes. */
  private static double largestShare(int[] attributes, IntToDoubleFunction size) {
    double[] sizes = Arrays.stream(attributes).mapToDouble(size).toArray();
    return Math.pow(StatUtils.max(sizes) / MathArrays.safeNorm(sizes), 2);
  }

  /**
   * Whether the sizes of the leading attributes end in a step, as between two units. Those of a
   * spectrum's peak or noisy band fall off gradually.
   */
  private static boolean standApart(Survey survey, int[] attributes) {
    double[] sizes = Arrays.stream(attributes).mapToDouble(survey::usualSize).sorted().toArray();
    return IntStream.range(sizes.length / 2, sizes.length)
        .anyMatch(t -> sizes[t] > ONE_ORDER / 2 * sizes[t - 1]);
  }
}
