package cnsc.internal.task.classify;

import cnsc.internal.options.Settings;
import cnsc.spi.Choices;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Setting;
import java.util.List;

/** A way to compare rows, with its name in the summary. */
record Space(Embedding embedding, Metric metric, String name) {
  /** The spaces to try on a sample. Only a given scale narrows them, and never the data. */
  static List<Space> candidates(Examples sample, Settings settings) {
    Scale given = settings.get(Setting.SCALE);
    int threads = settings.get(Setting.THREADS);
    return switch (given) {
      case AUTO ->
          List.of(
              ranks(sample),
              standardised(sample),
              directions(sample, Scale.LOG_ROWS, false, threads),
              directions(sample, Scale.ROWS, true, threads),
              directions(sample, Scale.ROWS, false, threads),
              directions(sample, Scale.TFIDF, false, threads));
      case RANGE -> List.of(ranks(sample), standardised(sample));
      default -> List.of(directions(sample, given, false, threads));
    };
  }

  private static Space ranks(Examples sample) {
    return new Space(
        Embedding.byAttribute(sample, true), Metric.MANHATTAN, "each attribute's ranks");
  }

  private static Space standardised(Examples sample) {
    return new Space(
        Embedding.byAttribute(sample, false), Metric.SQUARED_EUCLIDEAN, "standardised attributes");
  }

  private static Space directions(Examples sample, Scale scale, boolean roots, int threads) {
    return new Space(
        Embedding.directions(sample, scale, roots, threads),
        Metric.SQUARED_EUCLIDEAN,
        "directions under the scale " + Choices.word(scale) + (roots ? " after square roots" : ""));
  }

  /** What is scaled before directions are taken. */
  Scale scale() {
    return embedding.features().preparation().scale();
  }

  boolean isByAttribute() {
    return embedding.isByAttribute();
  }

  /** A space of directions takes its scale from all rows, where rare words have their counts. */
  Space forAll(Examples all, int threads) {
    return isByAttribute() ? this : directions(all, scale(), embedding.features().roots(), threads);
  }
}
