package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Totals;
import cnsc.internal.options.Message;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.report.Report;
import cnsc.internal.report.Warnings;
import cnsc.internal.store.FittedModel;
import cnsc.internal.support.WarmUp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The one fit: rows → survey → sketch → loop → polish → model → codes. Rows that come in passes go
 * through it as a sample, and differ only in that the polish and the measuring then read them all.
 */
public final class Trainer {

  /**
   * What a fit gives.
   *
   * @param codes those of the sample's rows; empty if it did not hold all rows
   */
  public record Result(FittedModel model, Code[] codes) {}

  private final Sample sample;
  private final Settings settings;
  private final boolean atomsAreOpen;
  private final Listener listener;
  private final Workers workers;
  private final List<Message> warnings = new ArrayList<>();

  private Trainer(
      Sample sample, Settings settings, boolean atomsAreOpen, Listener listener, Workers workers) {
    this.atomsAreOpen = atomsAreOpen;
    this.sample = sample;
    this.settings = settings;
    this.listener = listener;
    this.workers = workers;
  }

  /** If the sample holds every row of a source, the model is that of a table, bit for bit. */
  public static Result fit(Sample sample, Settings options, Given given, Listener listener) {
    Settings settings =
        given.settings(options, sample.rows().names(), sample.rows().width(), sample.standsFor());
    WarmUp.start(
        (double) settings.get(Setting.ATOMS) * sample.rows().size() * sample.rows().width());
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      return new Trainer(sample, settings, !options.has(Setting.ATOMS), listener, workers)
          .fit(given);
    }
  }

  private Result fit(Given brought) {
    Training training = Training.load(sample, settings, workers);
    float[][] given = brought.atoms(training, settings, warnings::add);
    Attempt best =
        Attempt.run(training, given, new Run(settings, given.length, true, listener, workers));
    List<Dictionary> others = new ArrayList<>();
    for (int start = 1; start < settings.get(Setting.RESTARTS); start++) {
      long seed = Randomness.RESTART.generator(settings.get(Setting.SEED), start).nextLong();
      Attempt next =
          Attempt.run(
              training,
              given,
              new Run(settings.with(Setting.SEED, seed), given.length, false, listener, workers));
      others.add((next.loss() < best.loss() ? best : next).dictionary());
      best = next.loss() < best.loss() ? next : best;
    }
    training.block().release();
    best = atomsAreOpen && given.length == 0 ? best.withoutUnused(training) : best;
    warnings.addAll(Warnings.unobserved(training.unobserved(), training.preparation()));
    Sample.Origin origin = sample.origin();
    best = origin == null ? best : finishInPasses(best, origin, training);
    best = given.length == 0 ? best.sorted() : best;
    int atoms = best.dictionary().size();
    List<String> notes = new ArrayList<>(training.notes(settings));
    if (atomsAreOpen) {
      notes.add(
          0,
          "Atoms:         "
              + atoms
              + ", as "
              + brought.reasonFor(atoms, training.table().width(), sample.standsFor()));
    }
    return new Result(
        new FittedModel(
            best.dictionary(),
            brought.readout(training, best.dictionary(), settings),
            settings.with(Setting.ATOMS, atoms).toMap(),
            report(best, others).withNotes(notes),
            Map.of()),
        best.coded().codes());
  }

  private Attempt finishInPasses(Attempt first, Sample.Origin origin, Training training) {
    Dictionary dictionary = first.dictionary();
    Objective objective = first.objective();
    Passes passes =
        new Passes(
            origin.source(),
            dictionary,
            objective,
            training.weightUnit(),
            origin.survey().foundGaps());
    Run run = first.run();
    boolean polished =
        run.left() == 0 || origin.survey().energy() == 0 || polish(passes, training, run);
    if (!polished && run.left() > 0 && run.tolerance() > 0) {
      warnings.add(
          Message.of(
              "The loss was still falling after " + Passes.MOST + " passes over the data: raise ",
              Setting.SAMPLE_ROWS,
              "."));
    }
    return new Attempt(
        run,
        objective,
        dictionary,
        new CodedRows(new Code[0], passes.measure(run)),
        Double.NaN,
        sample.rows().size() + " rows in memory; on those, " + first.compression(),
        first.settled() && (polished || run.left() > 0));
  }

  private boolean polish(Passes passes, Training training, Run run) {
    if (settings.isPoisson()) {
      return passes.polishCounts(run);
    }
    return ObservedFit.suits(training, settings)
        ? passes.polishObserved(run)
        : passes.polish(sample, UnaryOperator.identity(), run);
  }

  private Report report(Attempt attempt, List<Dictionary> others) {
    Totals totals = attempt.coded().totals();
    List<Iteration> history = attempt.run().history();
    String ending = attempt.settled() ? "the loss had stopped falling" : "the limit was reached";
    warnings.addAll(0, Warnings.of(attempt.dictionary(), totals, attempt.settled(), settings));
    return new Report(
        sample.standsFor(),
        attempt.loss(),
        attempt.ownLoss(),
        totals.density(),
        totals.shares(),
        totals.usage(),
        stability(attempt.dictionary(), others),
        attempt.compression(),
        history.isEmpty() ? "there was nothing to do" : ending,
        history,
        warnings,
        List.of());
  }

  /** Each atom's cosine with the nearest atom of another start, as a mean over those starts. */
  private static double[] stability(Dictionary kept, List<Dictionary> others) {
    double[] stability = new double[others.isEmpty() ? 0 : kept.size()];
    for (Dictionary other : others) {
      for (int j = 0; j < stability.length; j++) {
        double nearest = 0;
        for (float[] atom : other.atoms()) {
          nearest = Math.max(nearest, Math.abs(Vectors.dot(kept.atoms()[j], atom)));
        }
        stability[j] += nearest / others.size();
      }
    }
    return stability;
  }
}
