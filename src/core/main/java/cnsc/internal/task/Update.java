package cnsc.internal.task;

import static java.util.Objects.requireNonNull;

import cnsc.internal.fit.Attempt;
import cnsc.internal.fit.Listener;
import cnsc.internal.fit.Losses;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Training;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Totals;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Survey;
import cnsc.internal.report.Report;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Naming;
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
  private final BitSet fixed;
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
            Setting.ZEROS,
            Setting.SCALE)) {
      saved = saved.withText(setting, setting.textIn(model.options()));
    }
    int known = model.readout().knownNames().size();
    settings =
        saved
            .with(Setting.ATOMS, old.size())
            .with(Setting.THREADS, threads)
            .with(Setting.DICTIONARY, known > 0 ? "given" : "auto");
    refuse(
        known == 0 && settings.get(Setting.FIXED).contains("last"),
        "it does not say which of its atoms was the last of the fixed ones");
    fixed = settings.fixedAtoms(known > 0 ? known : old.size());
    refuse(fixed.cardinality() == old.size(), "all of its atoms are known or fixed");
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
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Survey survey = sample.survey(settings());
      boolean hasGaps = survey.foundGaps() || prior.observed().length > 0;
      Training training =
          Training.load(
              sample,
              survey,
              old.preparation(),
              old.layout(),
              Losses.withGaps(old.loss(), hasGaps),
              hasGaps,
              settings,
              workers);
      requireInScale(training.rows(), prior.weight());
      EarlierRows earlier =
          new EarlierRows(
              old, prior, before.usage(), kept * prior.weight() / training.weightUnit());
      Constraint constraint = constraint(training, earlier);
      Problem problem =
          new Problem(
              training.rows(),
              old.with(training.loss(), constraint)
                  .withAtoms(Vectors.copy(old.atoms()))
                  .withPrior(prior),
              settings,
              old.size(),
              Problem.Origin.UPDATE,
              workers);
      EarlierRows.StandIn standIn = training.loss().earlier(problem, earlier);
      Attempt attempt =
          new Attempt(training, problem, listener, fresh -> fresh.add(standIn.follow()));
      attempt.descend(1);
      attempt.encode();
      attempt.finishInPasses();

      Dictionary updated = attempt.problem().dictionary();
      // The atoms that the mapping last saw may be those of an undone trial.
      standIn.follow();
      Prior all =
          prior
              .mapped(earlier.mapping())
              .about(kept * prior.weight(), prior.observed())
              .plus(requireNonNull(updated.prior()));
      attempt.usePrior(all);
      Totals totals =
          attempt
              .coded()
              .totals()
              .mixedWith(before.shares(), before.usage(), kept * prior.weight() / all.weight());
      Report report =
          attempt
              .report(totals, before.rows() + sample.standsFor(), new double[0])
              .with(List.of(), notes(sample.standsFor(), updated, attempt.replaced()));
      return new FittedModel(
          updated.withPrior(all), model.readout(), model.options(), report, model.extras());
    }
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

  private List<String> notes(long rows, Dictionary updated, BitSet takenOver) {
    List<String> names = model.readout().names(updated.size());
    double[] degrees = new double[updated.size()];
    Arrays.setAll(
        degrees,
        j ->
            Math.toDegrees(
                Math.acos(Math.min(1, Vectors.dot(updated.atoms()[j], old.atoms()[j])))));
    List<String> notes =
        new ArrayList<>(
            model.report().notes().stream()
                .filter(note -> note.matches("(Scale|Zeros|Sparsity|Patches):.*"))
                .toList());
    notes.add(
        "Updated:       with "
            + rows
            + " rows, which the loss is of"
            + (old.prior() == null
                ? "; the earlier rows' moments are estimated from the atoms' shares and usage"
                : ""));
    if (!takenOver.isEmpty()) {
      notes.add(
          takenOver.stream()
              .mapToObj(names::get)
              .collect(Collectors.joining(", ", "Taken over:    ", ", by parts of the new rows")));
    }
    notes.add(
        Arrays.stream(Vectors.descendingOrder(degrees))
            .limit(LISTED)
            .mapToObj(j -> String.format(Locale.ROOT, "%s %.0f", names.get(j), degrees[j]))
            .collect(Collectors.joining(", ", "Degrees moved: ", "")));
    return notes;
  }

  private static void refuse(boolean wrong, String cause) {
    if (wrong) {
      throw new IllegalArgumentException(
          "The model cannot be updated, as " + cause + ": fit all rows anew.");
    }
  }

  /** λ stays, and the penalty on the atoms follows the ‖X‖² of all rows. */
  private Constraint constraint(Training training, EarlierRows earlier) {
    double energy =
        training.rows().block().energy() + earlier.weight() * Math.pow(old.typicalLength(), 2);
    return new Constraint(
        old.constraint().lambda(),
        old.constraint().lambdaFollowsRows(),
        training.mu(settings, energy),
        settings.signedCodes(),
        settings.signedAtoms(),
        fixed);
  }
}
