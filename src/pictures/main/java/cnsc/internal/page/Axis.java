package cnsc.internal.page;

import cnsc.Model;
import cnsc.internal.picture.Profiles;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.MathArrays.OrderDirection;
import org.jfree.chart.axis.NumberAxis;

/**
 * The attributes along the horizontal axis of a chart. Only attributes that have an order get one:
 * the channels of a spectrum, and the kinds of mutation.
 *
 * @param unit what the numbers on the axis measure
 * @param places each attribute's place, from 0 at the left to 1 at the right
 * @param labels what a peak at each attribute is called in the chart
 * @param bars whether the attributes are separate kinds, which no line may join
 */
record Axis(String unit, double[] places, List<String> labels, List<Tick> ticks, boolean bars) {
  /** A name with one number in it, as in 620, nm620, X620.5 or 620 nm. */
  private static final Pattern NUMBERED =
      Pattern.compile("(\\D*?)((?<!\\w)-?\\d+(?:\\.\\d+)?|\\d+(?:\\.\\d+)?)(.*)");

  /** With fewer attributes, a list of their names says more than a line. */
  private static final int FEWEST_CHANNELS = 10;

  /** So many numbers fit under a chart on a phone. */
  private static final int MOST_TICKS = 6;

  /** A label under the axis, at a place from 0 to 1. */
  record Tick(String text, double place) {
    String left() {
      return PageText.number(100 * place, 1);
    }
  }

  /**
   * The axis of a model's attributes, if they have an order.
   *
   * @param table whether the atoms are described as those of a table, whose columns may be alike by
   *     chance, so that their names must show the order too
   */
  static Optional<Axis> of(Model model, boolean table) {
    List<String> names = model.attributeNames();
    if (Profiles.areMutations(names)) {
      return Optional.of(ofMutations(names));
    }
    if (names.size() < FEWEST_CHANNELS || !model.hasCurves()) {
      return Optional.empty();
    }
    double[] positions = IntStream.rangeClosed(1, names.size()).asDoubleStream().toArray();
    return ofNumberedNames(names)
        .or(() -> table ? Optional.empty() : Optional.of(ofNumbers("attribute", positions)));
  }

  /** The names must differ only in their numbers, and those must all rise or all fall. */
  private static Optional<Axis> ofNumberedNames(List<String> names) {
    List<MatchResult> parts =
        names.stream().flatMap(name -> NUMBERED.matcher(name).results().limit(1)).toList();
    List<String> units = parts.stream().map(p -> p.group(1) + " " + p.group(3)).distinct().toList();
    double[] numbers = parts.stream().mapToDouble(p -> Double.parseDouble(p.group(2))).toArray();
    if (parts.size() < names.size()
        || units.size() > 1
        || !(MathArrays.isMonotonic(numbers, OrderDirection.INCREASING, true)
            || MathArrays.isMonotonic(numbers, OrderDirection.DECREASING, true))) {
      return Optional.empty();
    }
    return Optional.of(ofNumbers(PageText.brief(units.get(0).replace('_', ' ').strip()), numbers));
  }

  private static Axis ofNumbers(String unit, double[] numbers) {
    double first = numbers[0];
    double last = numbers[numbers.length - 1];
    double[] places = new double[numbers.length];
    List<String> labels = new ArrayList<>();
    for (int a = 0; a < numbers.length; a++) {
      places[a] = (numbers[a] - first) / (last - first);
      labels.add(plain(BigDecimal.valueOf(numbers[a])));
    }
    double step =
        NumberAxis.createStandardTickUnits()
            .getCeilingTickUnit(Math.abs(last - first) / MOST_TICKS)
            .getSize();
    List<Tick> ticks = new ArrayList<>();
    for (double k = Math.ceil(Math.min(first, last) / step);
        k * step <= Math.max(first, last) && ticks.size() <= MOST_TICKS;
        k++) {
      BigDecimal value = BigDecimal.valueOf(step).multiply(BigDecimal.valueOf(k));
      ticks.add(new Tick(plain(value), (k * step - first) / (last - first)));
    }
    return new Axis(unit, places, labels, ticks, false);
  }

  /** The kinds stand in the usual order: by their substitution, and then by its neighbours. */
  private static Axis ofMutations(List<String> names) {
    List<String> sorted =
        names.stream().sorted().sorted(Comparator.comparing(Profiles::substitution)).toList();
    double[] places =
        names.stream().mapToDouble(name -> (sorted.indexOf(name) + 0.5) / names.size()).toArray();
    List<String> kinds = sorted.stream().map(Profiles::substitution).toList();
    List<Tick> ticks =
        kinds.stream()
            .distinct()
            .map(
                k ->
                    new Tick(k, (kinds.indexOf(k) + kinds.lastIndexOf(k) + 1.0) / 2 / kinds.size()))
            .toList();
    return new Axis("kind of mutation", places, List.of(), ticks, true);
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
