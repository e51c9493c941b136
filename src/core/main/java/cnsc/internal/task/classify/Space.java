package cnsc.internal.task.classify;

import cnsc.Comparison;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.spi.Choices.Scale;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.List;

/**
 * A way to compare rows.
 *
 * @param mixing a square matrix that embedded rows are multiplied by before they are compared, or
 *     none
 */
record Space(Embedding embedding, Metric metric, float[][] mixing) {
  private Space(Embedding embedding, Metric metric) {
    this(embedding, metric, new float[0][]);
  }

  /** The spaces that need no learning. Only the options narrow them, and never the data. */
  static List<Space> candidates(Examples sample, Settings settings) {
    Scale given = settings.get(Setting.SCALE);
    int threads = settings.get(Setting.THREADS);
    List<Space> spaces = new ArrayList<>();
    if (allows(settings, Comparison.RANKS)) {
      spaces.add(new Space(Embedding.byAttribute(sample, Knots::ofRanks), Metric.MANHATTAN));
    }
    // A learned metric starts from the standardised attributes, which stand in where it cannot.
    if (allows(settings, Comparison.STANDARDISED) || allows(settings, Comparison.LEARNED)) {
      spaces.add(
          new Space(Embedding.byAttribute(sample, Knots::ofDeviations), Metric.SQUARED_EUCLIDEAN));
    }
    boolean open = given == Scale.AUTO;
    if (allows(settings, Comparison.DIRECTIONS)) {
      spaces.add(directions(sample, open ? Scale.LOG_ROWS : given, false, threads));
    }
    if (allows(settings, Comparison.ROOTS)) {
      spaces.add(directions(sample, open ? Scale.ROWS : given, true, threads));
    }
    if (allows(settings, Comparison.DIRECTIONS) && open) {
      spaces.add(directions(sample, Scale.ROWS, false, threads));
      spaces.add(directions(sample, Scale.TFIDF, false, threads));
    }
    if (spaces.isEmpty()) {
      throw Refusal.format(
          "The option %s %s does not go with %s %s, because only directions are scaled: leave one"
              + " out.",
          ClassifierSettings.COMPARE,
          settings.get(ClassifierSettings.COMPARE),
          Setting.SCALE,
          given);
    }
    return spaces;
  }

  /** The scale range stands for the comparisons by attribute, and any other for directions. */
  static boolean allows(Settings settings, Comparison comparison) {
    Scale scale = settings.get(Setting.SCALE);
    Comparison given = settings.get(ClassifierSettings.COMPARE);
    boolean byDirection = comparison == Comparison.DIRECTIONS || comparison == Comparison.ROOTS;
    boolean suitsScale = scale == Scale.AUTO || byDirection == (scale != Scale.RANGE);
    boolean open =
        given == Comparison.AUTO && (comparison != Comparison.ROOTS || scale == Scale.AUTO);
    return suitsScale && (open || given == comparison);
  }

  private static Space directions(Examples sample, Scale scale, boolean roots, int threads) {
    return new Space(Embedding.directions(sample, scale, roots, threads), Metric.SQUARED_EUCLIDEAN);
  }

  /** What is scaled before directions are taken. */
  Scale scale() {
    return embedding.features().preparation().scale();
  }

  boolean isByAttribute() {
    return embedding.isByAttribute();
  }

  Comparison comparison() {
    if (!isByAttribute()) {
      return embedding.features().roots() ? Comparison.ROOTS : Comparison.DIRECTIONS;
    }
    return switch (metric) {
      case MATERN -> Comparison.LEARNED;
      case MANHATTAN -> Comparison.RANKS;
      default -> Comparison.STANDARDISED;
    };
  }

  /** A space of directions takes its scale from all rows, where rare words have their counts. */
  Space forAll(Examples all, int threads) {
    return isByAttribute() ? this : directions(all, scale(), embedding.features().roots(), threads);
  }

  /** Atoms, ready to be compared with. */
  Metric.Points points(float[][] atoms, Workers workers) {
    return Metric.Points.of(mixing.length == 0 ? atoms : mixed(atoms, workers), workers);
  }

  /** Each embedded row's distance from each of the {@link #points}. */
  float[][] distances(Block rows, Metric.Points points, Workers workers) {
    return metric.distances(
        mixing.length == 0 ? rows : embedding.block(mixed(rows.rows(), workers), workers),
        points,
        workers);
  }

  /** Each embedded row's similarity to each of the {@link #points}. */
  double[][] similarities(Block rows, Metric.Points points, double gamma, Workers workers) {
    float[][] distances = distances(rows, points, workers);
    double[][] similarities = new double[distances.length][];
    workers.run(
        distances.length,
        32.0 * distances.length * points.byRow().length,
        (i, scratch) -> similarities[i] = metric.similarities(distances[i], gamma));
    return similarities;
  }

  private float[][] mixed(float[][] rows, Workers workers) {
    float[][] mixed = new float[rows.length][mixing.length];
    Products.multiply(rows, mixing, mixed, workers);
    return mixed;
  }
}
