package cnsc.internal.task.classify;

import cnsc.Options.Scale;
import cnsc.internal.fit.Sample;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Survey;
import cnsc.internal.prepare.TableView;
import cnsc.internal.support.Heap;
import cnsc.internal.support.WarmUp;
import cnsc.internal.task.classify.Calibration.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Trains a classifier. It changes one part of the recipe at a time, and keeps a change that lowers
 * the Brier score on held-out rows. Those rows also calibrate the probabilities.
 */
public final class Search {
  private static final int USUAL_ATOMS = 60;

  /** The joint code needs a Gram matrix of all atoms, at 12 bytes an entry. */
  private static final int MOST_ATOMS = 3000;

  /** From many atoms in a code to the nearest few. */
  private static final double[] SPARSITIES = {0.02, 0.1, 0.3};

  /** Up to this width, the scale range is cheap enough to try on any dense table. */
  private static final int MOST_RANGED = 200;

  /** A recipe, and how it did on the held-out rows. */
  private record Trial(
      Recipe recipe,
      Features features,
      Calibration calibration,
      double brier,
      double accuracy,
      int rows) {}

  private final Table table;
  private final int[] labels;
  private final List<String> classes;
  private final Settings given;
  private final DoubleConsumer progress;
  private final Workers workers;
  private final float[] weights;
  private final Folds folds;
  private @Nullable Features loaded;
  private @Nullable Block block;

  private Search(
      Table table,
      int[] labels,
      List<String> classes,
      Settings given,
      DoubleConsumer progress,
      Workers workers) {
    this.table = table;
    this.classes = classes;
    this.given = given;
    this.progress = progress;
    this.workers = workers;
    this.labels =
        IntStream.range(0, labels.length)
            .map(i -> table.checkedWeight(i) > 0 ? labels[i] : -1)
            .toArray();
    double mean =
        IntStream.range(0, labels.length)
            .filter(i -> this.labels[i] >= 0)
            .mapToDouble(table::weight)
            .average()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "There is nothing to learn from: no row has a class and a positive"
                            + " weight."));
    weights = new float[labels.length];
    for (int i = 0; i < weights.length; i++) {
      weights[i] =
          this.labels[i] < 0 ? 0 : (float) Math.max(Float.MIN_NORMAL, table.weight(i) / mean);
    }
    folds = new Folds(this.labels, classes.size(), given.get(Setting.SEED));
  }

  /**
   * Chooses what the settings leave open, and fits all rows.
   *
   * @param labels each row's class, or −1
   * @param progress hears the Brier score of each recipe
   */
  public static FittedClassifier train(
      Table table, int[] labels, List<String> classes, Settings given, DoubleConsumer progress) {
    WarmUp.start((double) USUAL_ATOMS * table.size() * table.width());
    try (Workers workers = new Workers(given.get(Setting.THREADS))) {
      return new Search(table, labels, classes, given, progress, workers).train();
    }
  }

  private FittedClassifier train() {
    Survey survey =
        Sample.whole(labelled()).survey(given.with(ScaleGoal.SETTING, ScaleGoal.DIRECTIONS));
    Trial best = search(survey);
    ClassDictionaries dictionaries =
        ClassDictionaries.fit(
            block(best.features()), folds.all(), best.recipe(), given.get(Setting.SEED), workers);
    String verdict =
        best.rows() == 0
            ? "no class has a row to spare, so the probabilities are not calibrated"
            : String.format(
                Locale.ROOT,
                "%.1f%% right on %d rows, which made the choice and calibrate the probabilities",
                100 * best.accuracy(),
                best.rows());
    return new FittedClassifier(
        classes,
        best.features(),
        dictionaries,
        best.calibration(),
        Donors.sample(table, folds.all()),
        List.of("Chosen:   " + best.recipe(), "Held out: " + verdict));
  }

  private Trial search(Survey survey) {
    Scale scale = survey.scale();
    int mostAtoms =
        Math.max(
            1,
            MOST_ATOMS / (int) Arrays.stream(folds.all()).filter(rows -> rows.length > 0).count());
    Trial best =
        attempt(
            new Recipe(
                scale,
                false,
                given.has(Setting.ATOMS)
                    ? given.get(Setting.ATOMS)
                    : Math.min(USUAL_ATOMS, mostAtoms),
                given.has(Setting.SPARSITY)
                    ? given.get(Setting.SPARSITY)
                    : SPARSITIES[scale == Scale.RANGE ? 1 : 0]),
            null);
    if (!given.has(Setting.SCALE) || given.get(Setting.SCALE) == Scale.AUTO) {
      if (!survey.isSparse() && survey.width() <= MOST_RANGED) {
        best =
            better(best, best.recipe().withScale(scale == Scale.RANGE ? Scale.ROWS : Scale.RANGE));
      }
      // Logarithms have already done what square roots would.
      best = scale == Scale.TFIDF ? best : better(best, best.recipe().withRoots());
    }
    best = given.has(Setting.SPARSITY) ? best : searchSparsity(best);
    return given.has(Setting.ATOMS) ? best : searchAtoms(best, mostAtoms);
  }

  /** Goes up the ladder while that helps, or else one step down. */
  private Trial searchSparsity(Trial start) {
    int first = Arrays.binarySearch(SPARSITIES, start.recipe().sparsity());
    Trial best = start;
    for (int s = first + 1;
        s < SPARSITIES.length && best.recipe().sparsity() == SPARSITIES[s - 1];
        s++) {
      best = better(best, best.recipe().withSparsity(SPARSITIES[s]));
    }
    return best.recipe().equals(start.recipe()) && first > 0
        ? better(best, best.recipe().withSparsity(SPARSITIES[first - 1]))
        : best;
  }

  /** Tries twice the atoms if some class has the rows for them, and failing that a third. */
  private Trial searchAtoms(Trial start, int most) {
    int atoms = start.recipe().atoms();
    int rows = Arrays.stream(folds.without(0)).mapToInt(own -> own.length).max().orElse(0);
    Trial best =
        rows > atoms && most > atoms
            ? better(start, start.recipe().withAtoms(Math.min(most, 2 * atoms)))
            : start;
    int fewer = Math.min(atoms, rows) / 3;
    return best.recipe().equals(start.recipe()) && fewer > 1
        ? better(start, start.recipe().withAtoms(fewer))
        : best;
  }

  private Trial better(Trial best, Recipe other) {
    Trial trial = attempt(other, best);
    return trial.brier() < best.brier() ? trial : best;
  }

  private Trial attempt(Recipe recipe, @Nullable Trial earlier) {
    boolean same =
        earlier != null
            && earlier.recipe().scale() == recipe.scale()
            && earlier.recipe().roots() == recipe.roots();
    Features features =
        earlier != null && same
            ? earlier.features()
            : Features.learn(labelled(), recipe.scale(), recipe.roots(), workers.threads());
    requireRoom(recipe, features);
    List<Example> examples = new ArrayList<>();
    for (int fold = 0; fold < folds.used(); fold++) {
      Block all = block(features);
      int[] held = folds.heldOut(fold);
      double[][][] clues =
          new Evidence(
                  ClassDictionaries.fit(
                      all, folds.without(fold), recipe, given.get(Setting.SEED), workers),
                  workers)
              .of(all.select(held), workers);
      for (int t = 0; t < held.length; t++) {
        examples.add(new Example(clues[t], labels[held[t]], weights[held[t]]));
      }
    }
    Trial trial = score(recipe, features, examples);

    progress.accept(trial.brier());
    return trial;
  }

  private static Trial score(Recipe recipe, Features features, List<Example> examples) {
    Calibration calibration = Calibration.fit(examples);
    double weight = examples.stream().mapToDouble(Example::weight).sum();
    double brier = 0;
    double accuracy = 0;
    for (Example example : examples) {
      double[] errors = calibration.probabilities(example.clues());
      accuracy += Vectors.largest(errors) == example.label() ? example.weight() / weight : 0;
      errors[example.label()] -= 1;
      brier += Vectors.dot(errors, errors) * example.weight() / weight;
    }
    return new Trial(recipe, features, calibration, brier, accuracy, examples.size());
  }

  /** The rows under some features. Only one such copy is held at a time. */
  @SuppressWarnings("ReferenceEquality") // Features hold arrays, and are told apart by identity.
  private Block block(Features features) {
    if (block == null || features != loaded) {
      if (block != null) {
        block.release();
      }
      block = null;
      block = features.load(table, weights, workers);
      loaded = features;
    }
    return block;
  }

  /**
   * The heap holds the rows, three copies of the atoms, their Gram matrix, and each thread's fit.
   */
  private void requireRoom(Recipe recipe, Features features) {
    int width = features.preparation().width();
    double atoms =
        Arrays.stream(folds.all()).mapToDouble(rows -> Math.min(rows.length, recipe.atoms())).sum();
    double largestClass = Arrays.stream(folds.all()).mapToInt(rows -> rows.length).max().orElse(0);
    double rows =
        block == null
            ? table.size() * features.layout().bytesPerRow(width, Layout.nonzerosPerRow(table))
            : 0;
    double fit = 40 * Math.min(largestClass, recipe.atoms()) * (largestClass + width);
    Heap.require(
        rows + 12 * atoms * (width + 2 * atoms) + Math.min(classes.size(), workers.threads()) * fit,
        "lower ",
        Setting.ATOMS,
        ", or use fewer rows or attributes");
  }

  /** The rows that have a class, which alone may shape the scale. */
  private Table labelled() {
    return TableView.chosen(
        table, IntStream.range(0, labels.length).filter(i -> labels[i] >= 0).toArray());
  }
}
