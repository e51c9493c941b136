package cnsc.internal.fit;

import cnsc.internal.descent.Footprint;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Shape;
import cnsc.internal.descent.TrainingRows;
import cnsc.internal.guess.AutoScale;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Setting;
import cnsc.spi.Source;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a fit holds in memory: all of them, or an importance sample of a source.
 *
 * @param origin null if these are all the rows, under their own weights
 */
public record Sample(Table rows, @Nullable Origin origin) {
  /** Where a sample was drawn from, and what is known of all rows there. */
  public record Origin(Source source, Survey survey) {}

  public static Sample whole(Table table) {
    return new Sample(table, null);
  }

  /** The number of rows in the data. */
  public long standsFor() {
    return origin == null ? rows.size() : origin.survey().rows();
  }

  /** The rows under weights that sum to those of all rows, which a sample's do only on average. */
  public Table rowsAtFullWeight() {
    if (origin == null) {
      return rows;
    }
    double[] weights = IntStream.range(0, rows.size()).mapToDouble(rows::weight).toArray();
    return TableView.weighted(rows, MathArrays.normalizeArray(weights, origin.survey().weight()));
  }

  /** The survey of all rows in the data. */
  public Survey survey(Settings settings) {
    return survey(settings, false);
  }

  /** The survey as far as one fit needs it: unscaled rows under the squared error need little. */
  Survey surveyForFit(Settings settings) {
    return survey(settings, settings.get(Setting.SCALE) == Scale.NONE && settings.allowsScaling());
  }

  private Survey survey(Settings settings, boolean skims) {
    Survey survey =
        origin == null
            ? Survey.of(rows, rules(settings, skims), settings.get(Setting.THREADS))
            : origin.survey();
    requireData(survey.rows(), survey.width(), survey.weight());
    return survey;
  }

  /** Converts the rows for a new model, unless its fit would not have room. */
  public TrainingRows prepare(
      Survey survey, Preparation preparation, Method method, Workers workers) {
    // The scale range gives each numeric attribute two values, of which at most one is zero.
    double filled = preparation.scale() == Scale.RANGE ? 2.0 * preparation.split().length : 0;
    Layout layout =
        Layout.suiting(
            filled > 0 ? preparation.width() : rows.width(), filled + Layout.nonzerosPerRow(rows));
    return prepare(survey, preparation, layout, survey.foundGaps(), method, workers);
  }

  /**
   * Converts the rows in a given layout, and with or without masks, unless the fit would not have
   * room.
   */
  public TrainingRows prepare(
      Survey survey,
      Preparation preparation,
      Layout layout,
      boolean hasGaps,
      Method method,
      Workers workers) {
    Shape shape =
        new Shape(
            rows.size(), preparation.width(), layout, Layout.nonzerosPerRow(rows), hasGaps, false);
    new Footprint(method, shape, rows.outputBytes()).require(0);
    return TrainingRows.prepare(
        rows, origin == null ? null : origin.source(), survey, shape, preparation, workers);
  }

  /** What the options say of preparing rows. */
  static Survey.Rules rules(Settings settings, boolean skims) {
    return new Survey.Rules(
        settings.get(Setting.SCALE),
        settings.negative(),
        settings.get(Setting.COMPRESSION) != Compression.GAUSSIAN,
        settings.zerosAreMissing(),
        new AutoScale(ScaleGoal.of(settings)),
        skims);
  }

  static void requireData(long rows, int width, double weight) {
    if (rows == 0 || width == 0 || weight == 0) {
      throw new IllegalArgumentException(
          "There is nothing to learn from: the data has no "
              + (rows == 0 ? "rows." : width == 0 ? "attributes." : "row of positive weight."));
    }
  }
}
