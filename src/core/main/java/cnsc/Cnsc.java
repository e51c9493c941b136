package cnsc;

import cnsc.internal.descent.Listener;
import cnsc.internal.fit.Given;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Trainer;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.report.Note;
import cnsc.internal.store.FittedModel;
import cnsc.internal.task.Update;
import cnsc.internal.task.classify.FittedClassifier;
import cnsc.internal.task.classify.LabelOrNumber;
import cnsc.internal.task.classify.Learner;
import cnsc.internal.task.cluster.ClusterCount;
import cnsc.internal.task.cluster.Points;
import cnsc.internal.task.cluster.Strategy;
import cnsc.internal.task.patches.Denoiser;
import cnsc.internal.task.patches.PatchCutter;
import cnsc.internal.task.sweep.BiCrossValidation;
import cnsc.internal.task.sweep.StrayRows;
import cnsc.spi.Choices;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Portion;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/**
 * Compressed Nonnegative Sparse Coding (Wang and Li, ICDM 2010). It finds atoms F ≥ 0 of unit
 * length and codes G ≥ 0 that minimise J = Σᵢ wᵢ (‖xᵢ − gᵢF‖² + λ Σⱼ |gᵢⱼ|).
 *
 * <p>One seed gives the same bits on any number of threads, and fits may run side by side. Every
 * method throws an {@link IllegalArgumentException} if the data cannot be used or the job cannot
 * fit in the heap, and a {@link java.util.concurrent.CancellationException} if the calling thread
 * is interrupted.
 */
public final class Cnsc {
  static final String CLUSTER_THE_CODES =
      "Clustering takes whole rows: encode the images by their patches first, and cluster those"
          + " codes.";

  private Cnsc() {}

  /** Learns a dictionary. */
  public static Model fit(Rows rows, Options options) {
    return fit(rows, options, Progress.NONE);
  }

  /** Learns a dictionary, and tells of each iteration. */
  public static Model fit(Rows rows, Options options, Progress progress) {
    return fit(Screening.of(rows, options.settings(), false), options, progress);
  }

  private static Model fit(Screening screening, Options options, Progress progress) {
    if (options.settings().get(Setting.PATCH) > 0) {
      return screening.noted(
          fitPatches(screening.rows(), options.settings(), options.given(), progress));
    }
    Sample sample = screening.rows().sample(withoutBest(options.settings()), options.given());
    Trainer.Result result = train(sample, options.settings(), options.given(), progress);
    return noted(screening, sample, result, options);
  }

  /** The model of a fit. A host whose rows were all in it is offered their codes. */
  private static Model noted(
      Screening screening, Sample sample, Trainer.Result result, Options options) {
    Model model = new Model(result.model(), sample.rows(), options.threads());
    if (sample.origin() == null && sample.rows() instanceof Portion rows) {
      rows.keepCodes(
          (from, to) ->
              model.encoder(options.threads()).bytes(Arrays.copyOfRange(result.codes(), from, to)));
    }
    return screening.noted(model, sample.rows());
  }

  /** Learns a dictionary from rows in memory, and keeps the codes that the fit found for them. */
  public static Encoding fitAndEncode(Rows rows, Options options, Progress progress) {
    Screening screening = Screening.of(rows, options.settings(), false);
    if (options.settings().get(Setting.PATCH) > 0 || screening.totals().isPresent()) {
      return fit(screening, options, progress).encoding(screening.all(), options.threads());
    }
    Table table = options.given().coded(screening.all().table(), options.settings());
    Trainer.Result result =
        train(Sample.whole(table), options.settings(), options.given(), progress);
    Model model = screening.noted(new Model(result.model(), table, options.threads()), table);
    return new Encoding(model, table, result.codes(), options.threads());
  }

  /**
   * Learns a dictionary, and clusters the rows by their codes. {@link Assignment#AUTO} and MIXTURE
   * choose the options that were not given. Under the other rules the sparsity is 0.05 unless it is
   * given, and each cluster gets one atom, three under SPECTRAL and up to 15 under GRAPH and
   * NEIGHBOURS. Rows in passes are clustered by their sample.
   *
   * @param clusters their number, or −1 to choose it from 1 to 20
   */
  public static Clusters cluster(
      Rows rows, int clusters, Assignment rule, Options options, Progress progress) {
    if (options.settings().get(Setting.PATCH) > 0) {
      throw new Refusal(CLUSTER_THE_CODES);
    }
    if (wantsBest(options.settings())) {
      throw new Refusal(
          "The option ",
          Setting.ATOMS,
          " cannot be best in clustering, where the rule decides how many it needs: use auto.");
    }
    Settings widest =
        Strategy.forSampling(options.settings(), ClusterSettings.CLUSTERS.require(clusters), rule);
    Screening screening = Screening.of(rows, options.settings(), false);
    Sample sample = screening.rows().sample(widest, options.given());
    try (Workers workers = new Workers(options.threads())) {
      long seed = options.settings().get(Setting.SEED);
      Supplier<Points> points =
          Points.whenNeeded(
              sample.rows(),
              () -> sample.survey(widest).preparation(sample.rows().names()),
              seed,
              workers);
      ClusterCount count =
          ClusterCount.of(clusters, rule, options.settings().get(Setting.ATOMS), points, seed);
      Strategy strategy =
          Strategy.of(options.settings(), count.clusters(), rule, sample.rows().size(), points);
      List<Note> notes = new ArrayList<>(count.notes());
      notes.addAll(strategy.notes());
      Trainer.Result result = train(sample, strategy.settings(), options.given(), progress);
      Model model = noted(screening, sample, result.withNotes(notes), options);
      return new Encoding(model, sample.rowsAtFullWeight(), result.codes(), options.threads())
          .cluster(count.clusters(), strategy.rule(), points, seed, workers);
    }
  }

  /**
   * Improves a model with more rows, and without the earlier ones, for which the moments of their
   * codes stand. Atoms keep their places and names, and the scale and λ stay. A model with clusters
   * is refused.
   *
   * @param forget the share of their weight that the earlier rows lose, from 0 to 1
   * @param threads how many to use; 0 means all cores
   */
  public static Model update(
      Model model, Rows rows, double forget, int threads, Progress progress) {
    if (!model.atomClasses().isEmpty()) {
      throw new Refusal(
          "The model cannot be updated, because its atoms were learned by class: fit all rows"
              + " anew.");
    }
    if (model.clusters().isPresent()) {
      throw new IllegalArgumentException(
          "The model cannot be updated, because its clusters would no longer suit its codes:"
              + " cluster all rows anew.");
    }
    Update update = new Update(model.fitted(), forget, threads);
    Screening screening = Screening.of(rows.matched(model), update.settings(), false);
    Sample sample = screening.rows().sample(update.settings(), Given.NOTHING);
    PatchCutter cutter = model.cutter();
    if (cutter != null) {
      cutter.input().requireWidth(sample.rows());
      sample =
          Sample.whole(
              cutter.sample(sample.rows(), model.size(), update.settings().get(Setting.SEED)));
    }
    return screening.noted(model.with(update.with(sample, listener(progress))));
  }

  /**
   * Learns to predict a class, from rows in memory, by a kernel ridge regression. Of the options it
   * reads the seed and the threads, and the scale, atoms (the most for a class) and sparsity if
   * they were given. It chooses how to compare rows by their leave-one-out error.
   *
   * @param labels each row's class as a place in {@code classes}, or −1 to leave the row out
   * @param progress hears once of each choice that is tried, with its held-out error as the loss
   */
  public static Classifier classifier(
      Rows rows, int[] labels, List<String> classes, Options options, Progress progress) {
    double[] places = places(rows, labels, classes);
    Screening screening = Screening.of(rows, options.settings(), true);
    return learn(screening, places, classes, List.of(), options, progress);
  }

  /**
   * Learns to predict a number, as {@link #classifier(Rows, int[], List, Options, Progress)} learns
   * a class.
   *
   * @param targets each row's number, or NaN to leave the row out
   */
  public static Classifier classifier(
      Rows rows, double[] targets, Options options, Progress progress) {
    Screening screening = Screening.of(rows, options.settings(), true);
    return learn(screening, checked(rows, targets), List.of(), List.of(), options, progress);
  }

  /**
   * Learns a class that is written as numbers either as labels or as a number, whichever predicts
   * held-out rows better. The summary says which, and {@link Classifier#classes} is empty for a
   * number.
   *
   * @param labels each row's class as a place in {@code classes}, or −1 to leave the row out
   * @param classes each the text of a finite number
   */
  public static Classifier classifierOfNumerals(
      Rows rows, int[] labels, List<String> classes, Options options, Progress progress) {
    double[] places = places(rows, labels, classes);
    double[] numbers = numerals(labels, classes);
    Screening screening = Screening.of(rows, options.settings(), true);
    LabelOrNumber reading =
        LabelOrNumber.of(screening.rows().table(), screening.learned(numbers), options.settings());
    List<Note> notes = List.of(reading.note());
    return reading.isNumber()
        ? learn(screening, numbers, List.of(), notes, options, progress)
        : learn(screening, places, classes, notes, options, progress);
  }

  /**
   * Learns a few atoms for each class, and a {@link #classifier}. A code is an atom's share in the
   * mix of its class's atoms, times that class's probability. The options atoms (for each class),
   * sparsity and scale are those of the atoms, and a patch is the classifier's.
   *
   * @param labels each row's class as a place in {@code classes}, or −1 if it has none
   * @return the model, and for each row with a class the code that it gets from a fit without it.
   *     So a learner can be trained and cross-validated on these codes
   */
  public static Encoding fitByClass(
      Rows rows, int[] labels, List<String> classes, Options options, Progress progress) {
    return learnByClass(rows, places(rows, labels, classes), classes, options, progress);
  }

  /**
   * Learns atoms by class for a number, which is cut into up to eight ranges of about equally many
   * rows, with one atom each unless the options say otherwise. A row's predicted number is shared
   * between the two nearest ranges.
   *
   * @param targets each row's number, or NaN if it has none
   */
  public static Encoding fitByClass(
      Rows rows, double[] targets, Options options, Progress progress) {
    return learnByClass(rows, checked(rows, targets), List.of(), options, progress);
  }

  private static Encoding learnByClass(
      Rows rows, double[] targets, List<String> classes, Options options, Progress progress) {
    if (!options.given().equals(Given.NOTHING)
        || wantsBest(options.settings())
        || options.settings().signedCodes()) {
      throw new Refusal(
          "Each class learns its own nonnegative atoms: give no atoms, no signs, and a number or"
              + " auto for ",
          Setting.ATOMS,
          ".");
    }
    Screening screening = Screening.of(rows, options.settings(), true);
    Settings ofClassifier =
        options.settings().without(Setting.ATOMS, Setting.SPARSITY, Setting.SCALE);
    Learner.Learned learned =
        learnScreened(
            screening.all(),
            screening.withoutTotals(targets),
            classes,
            ofClassifier,
            Given.NOTHING,
            true,
            progress);
    Classifier classifier = new Classifier(learned.fitted(), screening.rows().table());
    return ByClass.fit(screening, targets, classifier, learned.heldOut(), options);
  }

  /**
   * Learns atoms by class for a class that is written as numbers. It is taken for labels or for a
   * number as in {@link #classifierOfNumerals}, and the summary says which.
   */
  public static Encoding fitByClassOfNumerals(
      Rows rows, int[] labels, List<String> classes, Options options, Progress progress) {
    places(rows, labels, classes);
    double[] numbers = numerals(labels, classes);
    Screening screening = Screening.of(rows, options.settings(), true);
    LabelOrNumber reading =
        LabelOrNumber.of(
            screening.rows().table(),
            screening.learned(numbers),
            options.settings().without(Setting.ATOMS, Setting.SPARSITY, Setting.SCALE));
    List<String> guesses = new ArrayList<>(rows.guesses());
    guesses.addAll(reading.note().values());
    return reading.isNumber()
        ? fitByClass(rows.withGuesses(guesses), numbers, options, progress)
        : fitByClass(rows.withGuesses(guesses), labels, classes, options, progress);
  }

  private static double[] checked(Rows rows, double[] targets) {
    if (targets.length != rows.table().size()
        || Arrays.stream(targets).anyMatch(Double::isInfinite)) {
      throw Refusal.format(
          "The targets do not suit %s rows: give each row a finite number, or NaN.",
          rows.table().size());
    }
    return targets;
  }

  private static double[] numerals(int[] labels, List<String> classes) {
    double[] values = classes.stream().mapToDouble(Cnsc::numeral).toArray();
    return Arrays.stream(labels).mapToDouble(c -> c < 0 ? Double.NaN : values[c]).toArray();
  }

  private static double numeral(String label) {
    try {
      return new BigDecimal(label.strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw Refusal.format("The class '%s' is not a number: learn the classes as labels.", label);
    }
  }

  /** The labels as doubles, with NaN for a row that is left out. */
  private static double[] places(Rows rows, int[] labels, List<String> classes) {
    if (labels.length != rows.table().size()
        || Arrays.stream(labels).anyMatch(label -> label < -1 || label >= classes.size())) {
      throw Refusal.format(
          "The labels do not suit %s rows and %s classes: give each row a class from 0, or -1.",
          rows.table().size(), classes.size());
    }
    return Arrays.stream(labels).mapToDouble(label -> label < 0 ? Double.NaN : label).toArray();
  }

  private static Classifier learn(
      Screening screening,
      double[] targets,
      List<String> classes,
      List<Note> notes,
      Options options,
      Progress progress) {
    Rows learned = screening.rows();
    FittedClassifier fitted =
        learnScreened(
                learned,
                screening.learned(targets),
                classes,
                options.settings(),
                options.given(),
                false,
                progress)
            .fitted();
    return new Classifier(fitted.withNotes(notes).withNotes(screening.notes()), learned.table());
  }

  private static Learner.Learned learnScreened(
      Rows rows,
      double[] targets,
      List<String> classes,
      Settings options,
      Given given,
      boolean crossFits,
      Progress progress) {
    DoubleConsumer tried = loss -> progress.iterated(new Iteration(loss, true));
    if (options.get(Setting.PATCH) == 0) {
      return Learner.train(rows.table(), targets, List.copyOf(classes), options, crossFits, tried);
    }
    // The atoms and the sparsity that were given are the patches'. Pooled codes are of one kind, so
    // only their directions are compared.
    Model patches = fitPatches(rows, options, given, Progress.NONE);
    Settings settings =
        Settings.DEFAULTS
            .with(Setting.SCALE, Choices.Scale.ROWS)
            .with(Setting.SEED, options.get(Setting.SEED))
            .with(Setting.THREADS, options.get(Setting.THREADS));
    Learner.Learned learned =
        Learner.train(
            patches.encoding(rows, options.get(Setting.THREADS)).asTable(),
            targets,
            List.copyOf(classes),
            settings,
            crossFits,
            tried);
    return new Learner.Learned(learned.fitted().behind(patches.fitted()), learned.heldOut());
  }

  /** The one fit, on a sample of the images' patches. */
  private static Model fitPatches(Rows rows, Settings options, Given given, Progress progress) {
    if (given.dictionary() != null) {
      throw Refusal.format(
          "The option %s does not go with %s, because pooled codes are not amounts: give initial"
              + " atoms instead.",
          Setting.DICTIONARY, Setting.PATCH);
    }
    Settings settings = PatchCutter.settings(options);
    Table images = rows.sample(settings.with(Setting.ATOMS, 1), Given.NOTHING).rows();
    PatchCutter cutter = PatchCutter.of(images, settings);
    Table patches = cutter.sample(images, settings.get(Setting.ATOMS), settings.get(Setting.SEED));
    FittedModel model =
        cutter.addTo(train(Sample.whole(patches), settings, given, progress).model());
    return new Model(
        settings.has(Setting.NOISE)
            ? model
            : model.withNotes(List.of(Denoiser.noteOn(images, cutter.shape()))),
        images,
        options.get(Setting.THREADS));
  }

  /**
   * Fits each number of atoms several times, without initial atoms, and scores it on held-out
   * values. With no numbers it goes up from 1 until more atoms gain nothing.
   */
  public static Sweep sweep(Rows rows, Options options, int... atoms) {
    return sweep(rows, options, soFar -> {}, atoms);
  }

  /**
   * Sweeps the numbers of atoms, and reports the result so far after each fit. Rows in passes are
   * scored by their sample.
   */
  public static Sweep sweep(Rows rows, Options options, Consumer<Sweep> soFar, int... atoms) {
    if (options.settings().get(Setting.PATCH) > 0) {
      throw Refusal.format("A sweep scores whole rows: leave out %s.", Setting.PATCH);
    }
    Settings widest = options.settings().with(Setting.ATOMS, Arrays.stream(atoms).max().orElse(0));
    Screening screening = Screening.of(rows, widest, false);
    Sample sample = screening.rows().sample(widest, Given.NOTHING);
    try (Workers workers = new Workers(options.threads())) {
      return Sweep.run(new BiCrossValidation(sample, widest, workers), soFar, atoms)
          .withGuesses(screening.guesses());
    }
  }

  private static Trainer.Result train(
      Sample sample, Settings settings, Given given, Progress progress) {
    // Unmixing needs the number of materials, which initial atoms tell too.
    boolean countsMaterials =
        settings.get(Setting.PURE) && !settings.has(Setting.ATOMS) && given.initial() == null;
    return (wantsBest(settings) || countsMaterials) && given.dictionary() == null
        ? trainAfterSweep(sample, withoutBest(settings), given, progress)
        : Trainer.fit(sample, withoutBest(settings), given, listener(progress));
  }

  private static Trainer.Result trainAfterSweep(
      Sample sample, Settings settings, Given given, Progress progress) {
    Sweep sweep;
    StrayRows strays;
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      BiCrossValidation validation = new BiCrossValidation(sample, settings, workers);
      sweep =
          Sweep.run(
              validation,
              soFar ->
                  progress.iterated(new Iteration(Collections.min(soFar.errors().values()), true)));
      strays = validation.strays();
    }
    Table initial = given.initial();
    int atoms = Math.max(sweep.choice(), initial == null ? 0 : initial.size());
    Trainer.Result result =
        Trainer.fit(
            new Sample(strays.weighedDown(sample.rows()), sample.origin()),
            settings.with(Setting.ATOMS, atoms),
            given,
            listener(progress));
    Note.Topic topic =
        atoms > sweep.choice() ? Note.Topic.ATOMS_ABOVE_SWEEP : Note.Topic.ATOMS_BY_SWEEP;
    return result.withNotes(List.of(topic.of(atoms, sweep))).withNotes(strays.notes(sample.rows()));
  }

  private static boolean wantsBest(Settings settings) {
    return settings.get(Setting.ATOMS) == Setting.BEST_ATOMS;
  }

  /**
   * The settings with auto in place of best, for the steps that come before a sweep or need none.
   */
  private static Settings withoutBest(Settings settings) {
    return wantsBest(settings) ? settings.with(Setting.ATOMS, 0) : settings;
  }

  private static Listener listener(Progress progress) {
    return (step, factors) -> progress.iterated(step);
  }
}
