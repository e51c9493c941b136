package cnsc.internal.fit;

import cnsc.Description;
import cnsc.internal.descent.Codes;
import cnsc.internal.descent.Descent;
import cnsc.internal.descent.Filler;
import cnsc.internal.descent.Listener;
import cnsc.internal.descent.Loop;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Passes;
import cnsc.internal.descent.Schedule;
import cnsc.internal.descent.Start;
import cnsc.internal.descent.Starts;
import cnsc.internal.descent.TrainingRows;
import cnsc.internal.guess.LossGuess;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Survey;
import cnsc.internal.refine.Refinements;
import cnsc.internal.report.Note;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The one fit, as a pipeline in which each step returns a value and changes none of the earlier
 * ones. Rows that come in passes go through it as a sample, and differ only in that the polish and
 * the measuring then read them all.
 */
public final class Trainer {
  /** So many rows tell the variance of a code to about a twentieth. */
  private static final int ROWS_FOR_PRIOR = 1000;

  /**
   * What a fit gives.
   *
   * @param codes those of the sample's rows
   */
  public record Result(FittedModel model, Code[] codes) {
    public Result withNotes(List<Note> notes) {
      return new Result(model.withNotes(notes), codes);
    }
  }

  /** The steps from the starts to the codes. */
  public record Steps(Starts starts, Descent polished, Refinements refined, Codes codes) {
    /** Takes the atoms that the user gave, as unit vectors over the prepared columns. */
    public static Steps of(Schedule schedule, float[][] given) {
      Method method = schedule.method();
      Start start = new Start(schedule, schedule.rows().dictionary(method, given));
      Starts starts = Starts.descend(schedule, start);
      Descent agreed = Refinements.agreed(starts, method, schedule.loop().workers());
      Descent polished =
          Passes.polish(schedule, starts.onSketch() ? schedule.polish(agreed) : agreed);
      Refinements refined = Refinements.of(schedule, polished.factors());
      return new Steps(starts, polished, refined, Codes.of(schedule, refined.factors()));
    }
  }

  private Trainer() {}

  /** If the sample holds every row of a source, the model is that of a table, bit for bit. */
  public static Result fit(Sample sample, Settings options, Given given, Listener listener) {
    LossGuess loss = Methods.guessLoss(options, given, sample.rows());
    if (loss != null) {
      Result result = fit(sample, options.with(Setting.LOSS, loss.loss()), given, listener);
      return result.withNotes(List.of(Note.Topic.LOSS.of(loss.loss(), loss.evidence())));
    }
    Settings settings = Methods.resolve(options, given, sample);
    Survey survey = sample.surveyForFit(settings);
    Request request =
        Request.of(sample.rows(), survey, settings, given, options.has(Setting.ATOMS));
    Method method = request.method();
    try (Workers workers = new Workers(request.threads())) {
      TrainingRows rows =
          given.clipped(sample, settings).prepare(survey, request.preparation(), method, workers);
      Loop loop = new Loop(listener, null, workers);
      Schedule schedule = Schedule.of(rows, Filler.addedTo(method, rows, workers), loop);
      Steps steps = Steps.of(schedule, request.atoms());
      Codes used = steps.codes();
      while (method.wants(Method.Refinement.PRUNING)) {
        used = steps.codes().withoutUnusedAtoms(schedule).sorted();
        float[][] distinct = distinctAtoms(used, sample.rows());
        if (distinct.length == used.dictionary().size()) {
          break;
        }
        // Restarts must begin apart, to show which atoms recur.
        schedule = Schedule.of(rows, method.withAtoms(distinct.length), loop);
        steps = Steps.of(schedule, method.starts() > 1 ? new float[0][] : distinct);
      }
      Codes measured = used.ofAllRows(schedule);
      Codes sorted = request.atoms().length == 0 ? measured.sorted() : measured;
      Report report =
          Reports.of(
                  schedule,
                  steps.polished(),
                  sorted,
                  sorted.totals(),
                  rows.count(),
                  request.checks())
              .withStability(Reports.stability(sorted, steps.starts(), method))
              .with(steps.refined().warnings(), List.of());
      return new Result(
          request.model(sorted.dictionary(), Reports.traits(sorted, sample.rows()), report),
          sorted.codes());
    }
  }

  /** The atoms without those whose leading traits in a table are an earlier atom's. */
  private static float[][] distinctAtoms(Codes codes, Table rows) {
    List<Description> traits = Reports.traits(codes, rows);
    float[][] atoms = codes.dictionary().atoms();
    Set<Set<String>> said = new HashSet<>();
    return IntStream.range(0, atoms.length)
        .filter(j -> traits.isEmpty() || said.add(Readout.gist(traits.get(j))))
        .mapToObj(j -> atoms[j])
        .toArray(float[][]::new);
  }

  /**
   * The dictionary of a sweep's candidate, from shuffled rows. It is not polished if its sketch
   * shows all columns, and it learns its prior, which counts do not need, from the first rows.
   */
  public static Dictionary candidate(Schedule schedule) {
    Method method = schedule.method();
    TrainingRows rows = schedule.rows();
    Start start = new Start(schedule, rows.dictionary(method, new float[0][]));
    Factors descended = Starts.descend(schedule, start).best().factors();
    Dictionary dictionary =
        schedule.withPrior(Refinements.of(schedule, descended).factors().dictionary());
    if (method.loss() instanceof PoissonLoss) {
      return dictionary;
    }
    int first = (int) Math.min(rows.count(), Math.max(ROWS_FOR_PRIOR, 10L * method.atoms()));
    Schedule few =
        new Schedule(
            rows.chosen(MathArrays.natural(first)), schedule.sketch(), method, schedule.loop());
    return Codes.of(few, descended.with(dictionary)).dictionary();
  }

  /** The atoms of one descent on prepared rows, without the steps that lead to codes. */
  public static float[][] atoms(Block block, Settings settings) {
    Method method = Methods.of(settings, new double[0], block.hasNegatives(), 0);
    TrainingRows rows = TrainingRows.of(PreparedRows.of(block));
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Schedule schedule = Schedule.of(rows, method, new Loop(Listener.NONE, null, workers));
      // Any start but the first is from drawn rows, near which few iterations leave the atoms.
      return schedule.atomsFrom(1).atoms();
    }
  }
}
