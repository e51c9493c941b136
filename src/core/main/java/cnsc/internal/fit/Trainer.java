package cnsc.internal.fit;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Problem;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.pure.PureAtoms;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Message;
import cnsc.spi.NumberList;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.Arrays;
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

  private final Training training;
  private final Settings settings;
  private final Listener listener;
  private final Workers workers;

  private Trainer(Sample sample, Settings settings, Listener listener, Workers workers) {
    training = Training.load(sample, settings, workers);
    this.settings = settings;
    this.listener = listener;
    this.workers = workers;
  }

  /** If the sample holds every row of a source, the model is that of a table, bit for bit. */
  public static Result fit(Sample sample, Settings options, Given given, Listener listener) {
    Settings settings =
        given
            .settings(
                Losses.resolve(options, given.dictionary(), sample.rows()),
                sample.rows().names(),
                sample.rows().width(),
                sample.standsFor())
            .withImplied();
    if (settings.get(Setting.PURE)) {
      Readout.requireLinear(settings.get(Setting.SCALE), Setting.PURE);
    }
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      return new Trainer(sample, settings, listener, workers)
          .fit(given, !options.has(Setting.ATOMS));
    }
  }

  private Result fit(Given brought, boolean atomsAreOpen) {
    List<Message> warnings = new ArrayList<>();
    float[][] given = brought.atoms(training, settings, warnings::add);
    List<Consensus.Candidate> others = new ArrayList<>();
    Attempt best = bestStart(given, others);
    if (settings.get(Setting.CONSENSUS)) {
      others.add(candidate(best));
      best.adopt(Consensus.of(others, best.problem().constraint()));
    }
    if (atomsAreOpen && given.length == 0) {
      best.dropUnused();
    }
    if (settings.get(Setting.PURE)) {
      purify(best, warnings);
    }
    if (Inclusion.isWanted(settings)) {
      best.select();
    }
    best.finishInPasses();

    if (given.length == 0) {
      best.sort();
    }
    Dictionary dictionary = best.problem().dictionary();
    long rows = training.sample().standsFor();
    List<String> notes = new ArrayList<>(training.notes(settings));
    if (atomsAreOpen) {
      notes.add(
          0,
          "Atoms:         "
              + dictionary.size()
              + ", as "
              + brought.reasonFor(dictionary.size(), dictionary.preparation().attributes(), rows));
    }
    // The fixed atoms are saved by number, as a later update does not know which was the last.
    Settings saved =
        settings
            .with(Setting.ATOMS, dictionary.size())
            .with(Setting.FIXED, NumberList.format(dictionary.constraint().fixed()));
    Report report =
        best.report(best.coded().totals(), rows, stability(dictionary.atoms(), others))
            .with(warnings, notes);
    return new Result(
        new FittedModel(
            dictionary,
            brought.readout(training, dictionary, settings),
            saved.toMap(),
            report,
            Map.of()),
        best.coded().codes());
  }

  /**
   * Starts are compared at one λ, which the first finds if a density is wanted. The atoms of those
   * that lose go to {@code others}.
   */
  private Attempt bestStart(float[][] given, List<Consensus.Candidate> others) {
    boolean searches =
        settings.get(Setting.SPARSITY_AS) == SparsityAs.DENSITY && training.energy() > 0;
    Attempt first =
        attempt(
            given,
            training.constraint(settings, given.length),
            settings,
            Problem.Origin.FIRST_START);
    finish(first, searches);
    Attempt best = first;
    for (int start = 1; start < settings.get(Setting.RESTARTS); start++) {
      long seed = Randomness.RESTART.generator(settings.get(Setting.SEED), start).nextLong();
      Attempt next =
          attempt(
              given,
              first.problem().constraint(),
              settings.with(Setting.SEED, seed),
              Problem.Origin.RANDOM_START);
      finish(next, false);
      others.add(candidate(next.loss() < best.loss() ? best : next));
      best = next.loss() < best.loss() ? next : best;
    }
    if (searches && !best.equals(first)) {
      best.setLambda(best.problem().constraint().lambda());
      finish(best, true);
    }
    return best;
  }

  /** Moves the free atoms as close around the rows as the noise allows, or warns that it cannot. */
  private void purify(Attempt attempt, List<Message> warnings) {
    Problem problem = attempt.problem();
    if (problem.constraint().fixed().cardinality() == problem.size()
        || settings.get(Setting.ITERATIONS) == 0) {
      return;
    }
    float[][] atoms = PureAtoms.of(problem, attempt.coded().codes());
    if (atoms.length > 0) {
      attempt.adopt(atoms);
    } else {
      warnings.add(
          Message.of(
              "The option ",
              Setting.PURE,
              " had no effect, as the rows do not mix "
                  + problem.size()
                  + " different materials: lower ",
              Setting.ATOMS,
              "."));
    }
  }

  private static Consensus.Candidate candidate(Attempt attempt) {
    return new Consensus.Candidate(attempt.problem().atoms(), attempt.loss());
  }

  private Attempt attempt(
      float[][] given, Constraint constraint, Settings seeded, Problem.Origin origin) {
    PreparedRows rows = training.rows();
    Dictionary dictionary =
        new Dictionary(
            rows.preparation(),
            rows.block().layout(),
            training.typicalLength(),
            training.loss(),
            constraint,
            Arrays.copyOf(Vectors.copy(given), settings.get(Setting.ATOMS)),
            null);
    Problem problem = new Problem(rows, dictionary, seeded, given.length, origin, workers);
    Start.fill(problem);
    return new Attempt(training, problem, listener, UnaryOperator.identity());
  }

  private static void finish(Attempt attempt, boolean searches) {
    if (searches) {
      new DensitySearch(attempt).run();
    } else {
      attempt.descend(1);
    }
    attempt.encode();
  }

  /** Each atom's cosine with the nearest atom of another start, as a mean over those starts. */
  private static double[] stability(float[][] kept, List<Consensus.Candidate> others) {
    return Arrays.stream(kept)
        .limit(others.isEmpty() ? 0 : kept.length)
        .mapToDouble(
            atom ->
                others.stream()
                    .mapToDouble(
                        start ->
                            Arrays.stream(start.atoms())
                                .mapToDouble(other -> Math.abs(Vectors.dot(atom, other)))
                                .max()
                                .orElse(0))
                    .average()
                    .orElse(0))
        .toArray();
  }
}
