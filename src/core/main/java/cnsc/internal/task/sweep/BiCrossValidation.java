package cnsc.internal.task.sweep;

import static cnsc.internal.task.sweep.HoldOut.FOLDS;
import static java.util.Objects.requireNonNullElseGet;

import cnsc.internal.descent.Filler;
import cnsc.internal.descent.Footprint;
import cnsc.internal.descent.Listener;
import cnsc.internal.descent.Loop;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Schedule;
import cnsc.internal.descent.Sketch;
import cnsc.internal.descent.TrainingRows;
import cnsc.internal.fit.Given;
import cnsc.internal.fit.Methods;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Trainer;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Loss.Errors;
import cnsc.internal.options.Purpose;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Scores numbers of atoms on held-out entries (bi-cross-validation: Owen and Perry, 2009). Atoms
 * are fitted without some rows; each of those is encoded without some attributes, and must predict
 * them.
 */
public final class BiCrossValidation {

  /** So many held-out rows measure an error well, so a larger table needs fewer fits. */
  private static final int ENOUGH_ROWS = 600;

  /**
   * The tolerance unless one is given. Weak atoms are the ones in question, and the last to settle.
   */
  private static final double TOLERANCE = Setting.TOLERANCE.byDefault() / 4;

  /**
   * How one number of atoms did.
   *
   * @param rows the errors of each held-out row, which are the same rows for every number
   * @param stability the atoms' mean cosine with their nearest in a fit on other rows
   */
  public record HeldOut(List<Errors> rows, double[] weights, double stability) {}

  private final Table table;
  private final Settings settings;
  private final List<BitSet> hidden;
  private final Preparation preparation;
  private final Survey survey;
  private final Workers workers;
  private final StrayRows strays;
  private final TrainingRows rows;

  /** Each fold of the rows, once it has been used. */
  private final @Nullable Fold[] folds = new Fold[FOLDS];

  /** The fit of one fold, with the errors of the rows that it left out. */
  private record Tested(Dictionary dictionary, List<Errors> errors) {}

  public BiCrossValidation(Sample sample, Settings options, Workers workers) {
    Sample whole = Sample.whole(sample.rows());
    settings = forCandidates(whole, options);
    survey = whole.survey(settings);
    this.workers = workers;
    preparation = survey.preparation(sample.rows().names());
    HoldOut holdOut = HoldOut.of(sample.rows(), settings.get(Setting.SEED));
    table = holdOut.rows();
    hidden = holdOut.hidden();
    strays = new StrayRows(table, preparation);
    rows =
        Sample.whole(strays.weighedDown(table))
            .prepare(survey, preparation, Methods.of(settings, survey, 0), workers);
  }

  /** The rows that have less weight in the candidates' fits. */
  public StrayRows strays() {
    return strays;
  }

  /** The model's own options, for single starts. */
  private static Settings forCandidates(Sample sample, Settings options) {
    // The usual penalty shrinks predictions, and spare atoms would get the credit for undoing that.
    Settings own =
        options
            .withDefaultSparsity(0)
            .with(Setting.FIXED, "")
            .with(Setting.RESTARTS, 1)
            .with(Purpose.SETTING, Purpose.CANDIDATE)
            .with(Setting.CONSENSUS, false);
    return Methods.resolve(own, Given.NOTHING, sample).withDefault(Setting.TOLERANCE, TOLERANCE);
  }

  /** The most atoms that the rows of a fit, and the attributes of a code, can determine. */
  public int mostAtoms() {
    int scored = hidden.stream().mapToInt(BitSet::cardinality).sum();
    return Math.min(table.size(), scored) * (FOLDS - 1) / FOLDS;
  }

  /** Fits so many atoms without each fold of the rows in turn, and at least twice. */
  public HeldOut score(int atoms) {
    List<Integer> bounds = new ArrayList<>(List.of(0));
    for (int from = 0; bounds.size() <= FOLDS && from < ENOUGH_ROWS; bounds.add(from)) {
      from = Math.min(from + ENOUGH_ROWS / 2, bounds.size() * table.size() / FOLDS);
    }
    List<Tested> fits = new ArrayList<>();
    Footprint.runDescents(
        rows.prepared().block(),
        method(atoms, 0),
        workers,
        bounds.size() - 1,
        (f, own) -> {
          Fold fold =
              requireNonNullElseGet(folds[f], () -> new Fold(bounds.get(f), bounds.get(f + 1)));
          folds[f] = fold;
          return fold.test(method(atoms, f), own);
        },
        fits::add);
    List<Errors> errors = fits.stream().flatMap(fit -> fit.errors().stream()).toList();
    double[] weights = IntStream.range(0, errors.size()).mapToDouble(table::weight).toArray();
    return new HeldOut(errors, weights, stability(fits.stream().map(Tested::dictionary).toList()));
  }

  private Method method(int atoms, int fold) {
    return Methods.of(
        settings.with(Setting.ATOMS, atoms).with(Setting.SEED, settings.get(Setting.SEED) + fold),
        survey,
        0);
  }

  /** A stretch of the rows that is held out, and the others. */
  private final class Fold {
    private final TrainingRows training;
    private final HeldOutRows heldOut;

    /** The last sketch of the training rows, which the next candidate may share. */
    private @Nullable Sketch sketch;

    Fold(int from, int to) {
      training =
          rows.chosen(IntStream.range(0, table.size()).filter(i -> i < from || i >= to).toArray());
      heldOut =
          new HeldOutRows(
              TableView.chosen(table, IntStream.range(from, to).toArray()),
              hidden,
              preparation,
              preparation.joinSigns(Means.of(training.prepared().table(), preparation)));
    }

    Tested test(Method plain, Workers own) {
      Method method = Filler.addedTo(plain, training, own);
      Loop loop = new Loop(Listener.NONE, null, own);
      sketch = Sketch.of(training.prepared(), method, sketch, loop);
      Dictionary dictionary = Trainer.candidate(new Schedule(training, sketch, method, loop));
      return new Tested(dictionary, heldOut.errors(dictionary, own));
    }
  }

  /** Compares each fit with the next, on the attributes, as fits may split different ones. */
  private static double stability(List<Dictionary> fits) {
    List<double[][]> atoms = fits.stream().map(BiCrossValidation::onAttributes).toList();
    return IntStream.range(0, atoms.size())
        .boxed()
        .flatMapToDouble(
            f ->
                Arrays.stream(atoms.get(f))
                    .mapToDouble(atom -> nearest(atom, atoms.get((f + 1) % atoms.size()))))
        .average()
        .orElseThrow();
  }

  private static double[][] onAttributes(Dictionary fit) {
    return IntStream.range(0, fit.size()).mapToObj(fit::onAttributes).toArray(double[][]::new);
  }

  private static double nearest(double[] atom, double[][] others) {
    return Arrays.stream(others)
        .mapToDouble(other -> Math.abs(MathArrays.cosAngle(atom, other)))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }
}
