package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import cnsc.internal.host.Table;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Totals;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.report.Report;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.sketch.Uncompressed;
import cnsc.internal.store.FittedModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Improves a model with more rows, and without the earlier ones. Atoms keep their places, and the
 * preparation and λ stay.
 */
public final class Update {
  /** The summary gives the movement of at most so many atoms, the largest first. */
  private static final int LISTED = 100;

  /** A row is not out of scale unless it is this many times as long as the typical one. */
  private static final double LONG_ROW = 10;

  private final FittedModel model;
  private final Settings settings;
  private final double kept;

  /** Refuses a model that its moments cannot stand for. */
  public Update(FittedModel model, double forget, int threads) {
    this.model = model;
    kept = 1 - Setting.FORGET.require(forget);
    Dictionary dictionary = model.dictionary();
    Prior prior = dictionary.prior();
    refuse(
        dictionary.background() != null,
        "the moments of its codes stand for squared errors, and its loss is kl");
    refuse(
        dictionary.preparation().zerosAreMissing()
            || (prior != null && prior.unobserved().length > 0),
        "the moments of its codes do not tell which values were observed");
    Settings saved = Settings.DEFAULTS;
    for (Setting<?> setting :
        List.of(
            Setting.SIGNED,
            Setting.ATOM_SPARSITY,
            Setting.SEED,
            Setting.FIXED,
            Setting.SAMPLE_ROWS)) {
      saved = saved.withText(setting, setting.textIn(model.options()));
    }
    settings =
        saved
            .with(Setting.ATOMS, dictionary.size())
            .with(Setting.THREADS, threads)
            .with(Setting.SCALE, dictionary.preparation().scale());
    refuse(
        IntStream.range(0, dictionary.size()).allMatch(j -> fixed()[j]),
        "all of its atoms are known or fixed");
  }

  /** Those under which rows in passes are sampled. */
  public Settings settings() {
    return settings;
  }

  /** Takes rows that have the model's attributes, in its order. */
  public FittedModel with(Sample sample, Listener listener) {
    Dictionary old = model.dictionary();
    old.preparation().requireWidth(sample.rows());
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Training training = Training.prepared(sample, old, settings, workers);
      refuse(
          requireNonNull(training.survey()).foundGaps(),
          "the new rows have gaps, whose guesses would count as values from then on");
      Prior moments =
          requireNonNullElseGet(old.prior(), () -> EarlierRows.estimated(model, workers));
      requireInScale(training, moments.weight());
      moments = moments.about(kept * moments.weight(), new int[0]);
      EarlierRows earlier =
          new EarlierRows(model, moments, moments.weight() / training.weightUnit(), workers);
      Dictionary dictionary = old.withAtoms(Vectors.copy(old.atoms()));
      double allEnergy =
          training.energy()
              + moments.weight() / training.weightUnit() * Math.pow(old.typicalLength(), 2);
      Objective objective =
          new Objective(
              old.lambda(),
              settings.get(Setting.ATOM_SPARSITY)
                  * allEnergy
                  / (old.size() * Math.sqrt(training.block().width())),
              old.signedCodes(),
              settings.signedAtoms(),
              fixed());
      Run run = new Run(settings, old.size(), false, listener, workers);
      Descended descended = descend(training, dictionary, objective, earlier, run);
      Sample.Origin origin = sample.origin();
      Passes passes =
          origin == null
              ? null
              : new Passes(origin.source(), dictionary, objective, training.weightUnit(), false);
      if (passes != null) {
        passes.polish(sample, fresh -> earlier.addTo(fresh, dictionary.atoms(), workers), run);
      }
      CodedRows coded =
          new Encoder(dictionary, workers)
              .encode(training.table(), training.block(), null, workers);
      Prior fresh = Priors.of(training, dictionary, training.block(), coded);
      Prior all =
          earlier.on(dictionary.atoms(), workers).about(moments.weight(), new int[0]).plus(fresh);
      Report report =
          report(
              passes == null ? coded.totals() : passes.measure(run),
              fresh.weight() / all.weight(),
              sample.standsFor(),
              descended.settled(),
              run);
      return new FittedModel(
          dictionary.with(all),
          model.readout(),
          model.options(),
          report.withNotes(notes(sample.standsFor(), dictionary, descended.takenOver())),
          model.extras());
    }
  }

  /**
   * Refuses a row that outweighs all earlier rows together, since the atoms would leave those for
   * it.
   */
  private static void requireInScale(Training training, double earlierWeight) {
    Table table = training.table();
    for (int i = 0; i < table.size(); i++) {
      double ratio = training.block().squaredLength(i) / Math.pow(training.typicalLength(), 2);
      if (training.typicalLength() > 0
          && ratio > LONG_ROW * LONG_ROW
          && table.weight(i) * ratio > earlierWeight) {
        double[] row = table.values(i);
        int c =
            Vectors.largest(
                IntStream.range(0, row.length)
                    .mapToDouble(a -> Math.abs(row[a]) / training.preparation().atomDivisor(a))
                    .toArray());
        throw new IllegalArgumentException(
            "The value "
                + row[c]
                + " in "
                + table.describeCell(i, c)
                + " outweighs all rows that the model has seen, and would ruin it: mend it, or fit"
                + " all rows anew.");
      }
    }
  }

  private record Descended(boolean settled, BitSet takenOver) {}

  private Descended descend(
      Training training, Dictionary dictionary, Objective objective, EarlierRows earlier, Run run) {
    Block block = training.block();
    int r = dictionary.size();
    if (block.energy() == 0) {
      return new Descended(true, new BitSet());
    }
    Method method = Method.of(settings, block);
    Plan plan = Dictionary.isLarge(r) ? null : Plan.of(settings, block, method, objective);
    boolean sketched = plan != null && plan.directions() > 0;
    Supplier<HeldCodes> exact =
        () ->
            Dictionary.isLarge(r)
                ? new SparseCodes(block, null, null, objective)
                : new DenseCodes(new Uncompressed(block, r, run.workers), null, method, objective);
    UpdateLoop loop =
        new UpdateLoop(method, objective, earlier, dictionary.atoms(), run.beforePolish());
    boolean settled =
        loop.descend(
            plan != null && sketched
                ? new DenseCodes(
                    new AdaptiveSketch(
                        block.sample(plan.rows(), run.seed()),
                        r,
                        plan.directions(),
                        run.seed(),
                        run.workers),
                    null,
                    method,
                    objective)
                : exact.get());
    if (sketched) {
      new UpdateLoop(method, objective, earlier, dictionary.atoms(), run).polish(exact.get());
    }
    return new Descended(settled, loop.takenOver);
  }

  /** Shares and usage are of all rows, by their weight; the loss is of the new ones. */
  private Report report(Totals totals, double newShare, long rows, boolean settled, Run run) {
    Report old = model.report();
    return new Report(
        old.rows() + rows,
        totals.loss(),
        Double.NaN,
        (1 - newShare) * old.density() + newShare * totals.density(),
        Vectors.between(old.shares(), totals.shares(), newShare),
        Vectors.between(old.usage(), totals.usage(), newShare),
        new double[0],
        "the earlier rows as the moments of their codes",
        settled ? "the loss had stopped falling" : "the limit was reached",
        run.history(),
        List.of(),
        old.notes().stream().filter(note -> note.startsWith("Scale:")).toList());
  }

  private List<String> notes(long rows, Dictionary updated, BitSet takenOver) {
    List<String> names = model.readout().names(updated.size());
    double[] degrees = new double[updated.size()];
    Arrays.setAll(
        degrees,
        j ->
            Math.toDegrees(
                Math.acos(
                    Math.min(1, Vectors.dot(updated.atoms()[j], model.dictionary().atoms()[j])))));
    List<String> notes =
        new ArrayList<>(
            List.of(
                "Updated:       with "
                    + rows
                    + " rows, which the loss is of"
                    + (model.dictionary().prior() == null
                        ? "; the earlier rows' moments are estimated from the atoms' shares and"
                            + " usage"
                        : "")));
    if (!takenOver.isEmpty()) {
      notes.add(
          "Taken over:    "
              + takenOver.stream().mapToObj(names::get).collect(Collectors.joining(", "))
              + ", by parts of the new rows");
    }
    notes.add(
        Arrays.stream(Vectors.descendingOrder(degrees))
            .limit(LISTED)
            .mapToObj(j -> String.format(Locale.ROOT, "%s %.0f", names.get(j), degrees[j]))
            .collect(Collectors.joining(", ", "Degrees moved: ", "")));
    return notes;
  }

  private boolean[] fixed() {
    int known = model.readout().knownNames().size();
    return settings.fixedAtoms(known > 0 ? known : model.dictionary().size());
  }

  private static void refuse(boolean wrong, String cause) {
    if (wrong) {
      throw new IllegalArgumentException(
          "The model cannot be updated, as " + cause + ": fit all rows anew.");
    }
  }
}
