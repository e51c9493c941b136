package cnsc.internal.guess;

import cnsc.internal.options.ScaleGoal;
import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.ScaleChoice;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices.Scale;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Chooses the scale that auto stands for. It judges the numeric attributes that vary, by the bulk
 * of a sample of the rows, and never by the number of attributes or of rows.
 */
public record AutoScale(ScaleGoal goal) implements ScaleChoice.Rule {
  private static final String ONE_KIND = "the attributes are all of one kind";

  @Override
  public boolean readsRows() {
    return goal != ScaleGoal.UNCHANGED;
  }

  @Override
  public ScaleChoice choose(Survey survey) {
    if (goal == ScaleGoal.UNCHANGED) {
      Interval ratings = survey.bounds();
      return unscaled(
          "the given options need the data in its own units",
          Math.max(-ratings.least(), ratings.most()),
          survey.peak(IntStream.range(0, survey.width()).toArray()));
    }
    int[] varying = survey.varying();
    if (SparseCounts.areIn(survey, varying)) {
      return goal == ScaleGoal.SUMS
          ? new ScaleChoice(Scale.ROWS, "the rows are sparse counts, and their atoms must add up")
          : new ScaleChoice(Scale.TFIDF, "the rows are sparse counts, such as words or genes");
    }
    Bulk bulk = new Bulk(survey.sample().rows(varying), varying.length);
    int[] columns = bulk.bySize();
    if (columns.length == 0) {
      return new ScaleChoice(Scale.NONE, "no numeric attribute varies");
    }
    MixedUnits units = new MixedUnits(bulk, columns);
    Optional<String> mixed = signOfMixedUnits(survey, varying, units);
    if (mixed.isPresent()) {
      // The scale range would fill the zeros of sparse rows.
      boolean linear = goal == ScaleGoal.SUMS || survey.isSparse(varying);
      return new ScaleChoice(linear ? Scale.ATTRIBUTES : Scale.RANGE, mixed.get());
    }
    if (goal != ScaleGoal.DIRECTIONS) {
      return unscaled(ONE_KIND, bulk.peak(), survey.peak(varying));
    }
    if (!survey.isSparse(varying) && !units.repeatEachOther()) {
      return new ScaleChoice(Scale.RANGE, "the attributes vary independently of each other");
    }
    return !survey.isSparse(varying) && Levels.areGrouped(bulk)
        ? new ScaleChoice(Scale.RANGE, "the rows fall into groups by their size")
        : new ScaleChoice(Scale.ROWS, ONE_KIND);
  }

  /** The other scales tame a stray value by themselves. */
  private static ScaleChoice unscaled(String reason, double usualPeak, double peak) {
    return peak - usualPeak > Interval.STRAY_GAP * usualPeak
        ? new ScaleChoice(
            Scale.NONE,
            String.format(
                Locale.ROOT,
                "%s; rows with a stray value above %.3g are shortened for the fit",
                reason,
                usualPeak),
            usualPeak)
        : new ScaleChoice(Scale.NONE, reason);
  }

  private Optional<String> signOfMixedUnits(Survey survey, int[] varying, MixedUnits units) {
    if (units.haveStep()) {
      return Optional.of("a few attributes outweigh all others");
    }
    boolean dense = !survey.isSparse(varying);
    double nominal = survey.nominalAttributes();
    if (varying.length < Bulk.SHARE * (varying.length + nominal)
        || (nominal > 0 && dense && !units.repeatEachOther())) {
      return Optional.of("the table mixes numeric and nominal attributes");
    }
    return dense
        ? signOfMeasurements(survey, varying, units).filter(sign -> !units.areMixtures())
        : Optional.empty();
  }

  /** The weaker signs, which exact mixtures of a few parts may show too. */
  private Optional<String> signOfMeasurements(Survey survey, int[] varying, MixedUnits units) {
    if (units.differInSize() && !Counts.of(survey.sample().rows(varying)).found()) {
      return Optional.of("the attributes differ greatly in size");
    }
    if (units.differInLevel()) {
      return Optional.of("the attributes vary around different levels");
    }
    return goal != ScaleGoal.SUMS && units.varyLittle()
        ? Optional.of("the attributes vary little around their levels")
        : Optional.empty();
  }
}
