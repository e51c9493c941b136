package cnsc.internal.prepare;

import cnsc.internal.linalg.Vectors;
import cnsc.spi.Choices.Negative;
import cnsc.spi.Choices.Scale;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Derives from a finished survey how its rows are prepared, and what they are like then. */
final class Preparer {
  /** Rows beyond the ranges are pulled toward a centre, which must lie well inside them. */
  private static final Interval CENTRES = new Interval(0.1, 0.9);

  private final Survey survey;
  private final Scale scale;
  private final Trimming trimming;

  /** The attributes that are not trimmed away. */
  private final int[] kept;

  private final double unit;

  Preparer(Survey survey) {
    this.survey = survey;
    scale = survey.scale();
    int[] constant = constant(survey);
    trimming =
        new Trimming(
            constant,
            Arrays.stream(constant).mapToDouble(c -> survey.range(c).least()).toArray(),
            survey.rules().scale() == Scale.AUTO
                ? survey.autoScale().ceiling()
                : Double.POSITIVE_INFINITY);
    kept = IntStream.range(0, survey.width()).filter(c -> trimming.placeOf(c) < 0).toArray();
    double peak = Math.min(trimming.ceiling(), survey.peak(kept));
    unit = scale == Scale.NONE && peak > 0 ? Math.scalb(1.0, Math.getExponent(peak)) : 1;
  }

  /**
   * The attributes that auto leaves out, unless no other varies. One value alone shows no
   * constancy. An attribute that is all zeros adds nothing anyway, except under range.
   */
  private static int[] constant(Survey survey) {
    if (!survey.rules().guessesScale()) {
      return new int[0];
    }
    int[] constant = IntStream.range(0, survey.width()).filter(survey::isConstant).toArray();
    boolean ranged = survey.scale() == Scale.RANGE;
    return Arrays.stream(constant)
        .filter(c -> constant.length < survey.width() && survey.observedWeight(c) > survey.oneRow())
        .filter(c -> survey.nonzeroWeight(c) > 0 || (ranged && !survey.isIndicator(c)))
        .toArray();
  }

  Preparation preparation(List<String> names) {
    Scaling scaling =
        switch (scale) {
          case ATTRIBUTES ->
              Scaling.dividing(scale, byColumn(c -> survey.size(c) > 0 ? survey.size(c) : 1));
          case TFIDF -> Scaling.dividing(scale, byColumn(c -> 1 / inverseDocumentFrequency(c)));
          case RANGE -> ranging();
          case NONE, ROWS, LOG_ROWS, AUTO -> Scaling.dividing(scale, new double[0]);
        };
    boolean splitsSigns = survey.rules().negative() == Negative.SPLIT;
    int[] split =
        Arrays.stream(kept)
            .filter(c -> scale == Scale.RANGE ? !survey.isIndicator(c) : splitsSigns && isSigned(c))
            .toArray();
    boolean zerosAreMissing = survey.rules().zerosAreMissing();
    return Preparation.of(
            survey.width(), names, scaling, split, unit, zerosAreMissing, survey.bounds())
        .with(trimming);
  }

  double unit() {
    return unit;
  }

  boolean keepsNegatives() {
    return survey.rules().negative() == Negative.KEEP
        && scale != Scale.RANGE
        && Arrays.stream(kept).anyMatch(this::isSigned);
  }

  double energy() {
    IntStream used = Arrays.stream(kept).filter(c -> survey.size(c) > 0);
    return switch (scale) {
      case NONE ->
          used.mapToDouble(
                  c ->
                      survey.observedWeight(c)
                          * Math.pow(Math.min(survey.size(c), trimming.ceiling()) / unit, 2))
              .sum();
      case ATTRIBUTES -> used.mapToDouble(survey::observedWeight).sum();
      case RANGE ->
          used.mapToDouble(
                  c -> survey.isIndicator(c) ? survey.nonzeroWeight(c) : 0.75 * survey.weight())
              .sum();
      case ROWS, LOG_ROWS, TFIDF, AUTO -> survey.weight();
    };
  }

  private boolean isSigned(int column) {
    return survey.range(column).least() < 0;
  }

  private double inverseDocumentFrequency(int column) {
    return 1 + StrictMath.log((1 + survey.weight()) / (1 + survey.nonzeroWeight(column)));
  }

  /** Indicators stay as they are. A centre is the mean, unless strays have moved that. */
  private Scaling ranging() {
    int d = survey.width();
    Scaling scaling = new Scaling(Scale.RANGE, Vectors.ones(d), new double[d], new double[d]);
    for (int c : survey.numeric()) {
      Interval range = survey.usualRange(c);
      boolean hasMean = range.length() > 0 && range.length() == survey.range(c).length();
      scaling.divisors()[c] = range.length();
      scaling.offsets()[c] = range.least();
      double mean = (survey.mean(c) - range.least()) / range.length();
      scaling.centres()[c] = hasMean ? CENTRES.clamp(mean) : 0.5;
    }
    return scaling;
  }

  private double[] byColumn(IntToDoubleFunction value) {
    return IntStream.range(0, survey.width()).mapToDouble(value).toArray();
  }
}
