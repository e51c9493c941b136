package cnsc.internal.task;

import cnsc.internal.descent.Codes;
import cnsc.internal.descent.Descent;
import cnsc.internal.descent.Filler;
import cnsc.internal.descent.Listener;
import cnsc.internal.descent.Loop;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Passes;
import cnsc.internal.descent.Penalty;
import cnsc.internal.descent.Schedule;
import cnsc.internal.descent.Start;
import cnsc.internal.descent.TrainingRows;
import cnsc.internal.fit.Methods;
import cnsc.internal.fit.Reports;
import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Totals;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Survey;
import cnsc.internal.refine.Refinements;
import cnsc.internal.report.Note;
import cnsc.internal.report.Report;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Choices;
import cnsc.spi.Naming;
import cnsc.spi.NumberList;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Improves a model with more rows, and without the earlier ones, whose statistics join those of the
 * new. Atoms keep their places, and the preparation and λ stay.
 */
public final class Update {
  /** The summary gives the movement of at most so many atoms, the largest first. */
  private static final int LISTED = 100;

  /** A row is not out of scale unless it is this many times as long as the typical one. */
  private static final double LONG_ROW = 10;

  private final FittedModel model;
  private final Dictionary old;
  private final Settings settings;
  private final double kept;

  /** Refuses a model with nothing to improve. */
  public Update(FittedModel model, double forget, int threads) {
    this.model = model;
    old = model.dictionary();
    kept = 1 - Setting.FORGET.require(forget);
    Settings saved = Settings.DEFAULTS;
    for (Setting<?> setting :
        List.of(
            Setting.SIGNED,
            Setting.ATOM_SPARSITY,
            Setting.SEED,
            Setting.FIXED,
            Setting.SAMPLE_ROWS,
            Setting.LOSS,
            Setting.PURE,
            Setting.ZEROS,
            Setting.SCALE)) {
      saved = saved.withText(setting, setting.textIn(model.options()));
    }
    int known = model.readout().knownNames().size();
    Settings own =
        saved
            .with(Setting.ATOMS, old.size())
            .with(Setting.THREADS, threads)
            .with(Setting.SELECT, Choices.Select.NONE)
            .with(Setting.DICTIONARY, known > 0 ? "given" : "auto");
    refuse(
        known == 0 && own.get(Setting.FIXED).contains("last"),
        "it does not say which of its atoms was the last of the fixed ones");
    BitSet fixed = own.fixedAtoms(known > 0 ? known : old.size());
    refuse(fixed.cardinality() == old.size(), "all of its atoms are known or fixed");
    settings = own.with(Setting.FIXED, NumberList.format(fixed));
  }

  /** The options under which rows in passes are sampled. */
  public Settings settings() {
    return settings.with(Setting.SCALE, old.preparation().scale());
  }

  /** Takes rows that have the model's attributes, in its order. */
  public FittedModel with(Sample sample, Listener listener) {
    old.preparation().requireWidth(sample.rows());
    Report before = model.report();
    Prior prior =
        Objects.requireNonNullElseGet(
            old.prior(),
            () ->
                EarlierRows.estimatedPrior(
                    old, before.rows(), before.loss(), before.shares(), before.usage()));
    Survey survey = sample.survey(settings());
    Method method = Methods.of(settings, survey, old.size()).withLoss(old.loss());
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      boolean hasGaps = survey.foundGaps() || prior.observed().length > 0;
      TrainingRows rows =
          sample.prepare(survey, old.preparation(), old.layout(), hasGaps, method, workers);
      requireInScale(rows.prepared(), prior.weight());
      EarlierRows earlier =
          new EarlierRows(old, prior, before.usage(), kept * prior.weight() / rows.weightUnit());
      Method filling = Filler.updatedIn(method, rows, kept * prior.weight(), workers);
      Schedule schedule = Schedule.of(rows, filling, new Loop(listener, earlier, workers));
      Dictionary given = old.with(filling.loss(), constraint(method, rows, earlier));
      Dictionary start = new Start(schedule, given.withPrior(null)).atoms(0, workers);
      Descent descent = Passes.polish(schedule, schedule.descend(Descent.from(start)));
      Refinements refined = Refinements.of(schedule, descent.factors());
      Codes updated =
          Codes.of(schedule, refined.factors()).ofAllRows(schedule).after(earlier, schedule);
      double earlierShare = 1 - rows.weight() / (rows.weight() + kept * prior.weight());
      Totals totals = updated.totals().mixedWith(before.shares(), before.usage(), earlierShare);
      Report report =
          Reports.of(
                  schedule,
                  descent,
                  updated,
                  totals,
                  before.rows() + rows.count(),
                  Methods.checks(settings))
              .with(
                  refined.warnings(),
                  notes(rows.count(), updated.dictionary(), descent.replaced()));
      return new FittedModel(
          updated.dictionary(),
          model.readout().withTraits(Reports.traits(updated, sample.rows())),
          model.options(),
          report,
          model.extras());
    }
  }

  /** λ stays, and the penalty on the atoms follows the ‖X‖² of all rows. */
  private Constraint constraint(Method method, TrainingRows rows, EarlierRows earlier) {
    Penalty penalty = method.penalty();
    double energy = rows.energy() + earlier.weight() * Math.pow(old.typicalLength(), 2);
    return new Constraint(
        old.constraint().lambda(),
        old.constraint().lambdaFollowsRows(),
        penalty.mu(energy, old.size(), old.preparation().width()),
        penalty.signedCodes(),
        penalty.signedAtoms(),
        penalty.fixed());
  }

  /**
   * Refuses a row that outweighs all earlier rows together, since the atoms would leave those for
   * it.
   */
  private void requireInScale(PreparedRows rows, double earlierWeight) {
    Table table = rows.table();
    for (int i = 0; i < table.size() && old.typicalLength() > 0; i++) {
      double ratio = rows.block().squaredLength(i) / Math.pow(old.typicalLength(), 2);
      if (ratio > LONG_ROW * LONG_ROW && table.weight(i) * ratio > earlierWeight) {
        double[] row = table.values(i);
        int c =
            Naming.strongest(
                IntStream.range(0, row.length)
                    .mapToDouble(a -> row[a] / rows.preparation().atomDivisor(a))
                    .toArray(),
                1)[0];
        throw Refusal.format(
            "The value %s in %s outweighs all rows that the model has seen, and would ruin it:"
                + " correct it, or fit all rows anew.",
            row[c], table.describeCell(i, c));
      }
    }
  }

  private List<Note> notes(long rows, Dictionary updated, BitSet takenOver) {
    List<String> names = model.readout().names(updated.size());
    double[] degrees = new double[updated.size()];
    Arrays.setAll(
        degrees,
        j ->
            Math.toDegrees(
                Math.acos(Math.min(1, Vectors.dot(updated.atoms()[j], old.atoms()[j])))));
    List<Note> notes =
        new ArrayList<>(model.report().notes().stream().filter(Note::outlastsUpdates).toList());
    notes.add(Note.Topic.UPDATE.of(rows));
    if (old.prior() == null) {
      notes.add(Note.Topic.ESTIMATED_MOMENTS.of());
    }
    if (!takenOver.isEmpty()) {
      notes.add(
          Note.Topic.TAKEN_OVER.of(
              takenOver.stream().mapToObj(names::get).collect(Collectors.joining(", "))));
    }
    notes.add(
        Note.Topic.DEGREES_MOVED.of(
            Arrays.stream(Vectors.descendingOrder(degrees))
                .limit(LISTED)
                .mapToObj(j -> String.format(Locale.ROOT, "%s %.0f", names.get(j), degrees[j]))
                .collect(Collectors.joining(", "))));
    return notes;
  }

  private static void refuse(boolean wrong, String cause) {
    if (wrong) {
      throw new IllegalArgumentException(
          "The model cannot be updated, because " + cause + ": fit all rows anew.");
    }
  }
}
