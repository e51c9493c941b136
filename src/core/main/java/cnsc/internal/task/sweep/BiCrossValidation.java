package cnsc.internal.task.sweep;

import static cnsc.internal.task.sweep.HoldOut.FOLDS;

import cnsc.internal.descent.Filler;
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
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Loss.Errors;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.SparseTable;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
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
  private final Survey survey;
  private final Workers workers;
  private final StrayRows strays;
  private final TrainingRows rows;

  /**
   * Each fold's last sketch, which the next candidate may share. It never holds the rows that the
   * fold leaves out.
   */
  private final @Nullable Sketch[] sketches = new Sketch[FOLDS];

  public BiCrossValidation(Sample sample, Settings options, Workers workers) {
    Sample whole = Sample.whole(sample.rows());
    settings = forCandidates(whole, options);
    survey = whole.survey(settings);
    this.workers = workers;
    Preparation preparation = survey.preparation(sample.rows().names());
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
    List<Errors> errors = new ArrayList<>();
    List<Dictionary> fits = new ArrayList<>();
    while (fits.size() < FOLDS && errors.size() < ENOUGH_ROWS) {
      int from = errors.size();
      int to = Math.min(from + ENOUGH_ROWS / 2, (fits.size() + 1) * table.size() / FOLDS);
      TrainingRows training = rows.chosen(without(from, to));
      Dictionary dictionary = fit(training, atoms, fits.size());

      Encoder encoder = new Encoder(dictionary, settings.get(Setting.THREADS));
      double[] means =
          dictionary
              .preparation()
              .joinSigns(Means.of(training.prepared().table(), dictionary.preparation()));
      Errors[] own = new Errors[to - from];
      workers.run(
          own.length,
          (double) hidden.size() * own.length * atoms * table.width(),
          (i, scratch) -> own[i] = errorsOfRow(from + i, dictionary, encoder, means));
      errors.addAll(List.of(own));
      fits.add(dictionary);
    }
    double[] weights = IntStream.range(0, errors.size()).mapToDouble(table::weight).toArray();
    return new HeldOut(errors, weights, stability(fits));
  }

  private Dictionary fit(TrainingRows training, int atoms, int fold) {
    Settings own =
        settings.with(Setting.ATOMS, atoms).with(Setting.SEED, settings.get(Setting.SEED) + fold);
    Method method = Filler.addedTo(Methods.of(own, survey, 0), training, workers);
    Sketch sketch = Sketch.of(training.prepared(), method, sketches[fold], workers);
    sketches[fold] = sketch;
    Schedule schedule =
        new Schedule(training, sketch, method, new Loop(Listener.NONE, null, workers));
    return Trainer.Steps.of(schedule, new float[0][]).codes().dictionary();
  }

  /** The rows outside a stretch. */
  private int[] without(int from, int to) {
    return IntStream.range(0, table.size()).filter(i -> i < from || i >= to).toArray();
  }

  /** Predicts each fold of a row's attributes from the other folds, on the scale of the fit. */
  private Errors errorsOfRow(int index, Dictionary dictionary, Encoder encoder, double[] means) {
    Row row = new Row();
    table.read(index, row);
    row.requireFinite(table, index);
    double[] values = row.toArray(table.width());
    Preparation preparation = dictionary.preparation();
    double length = preparation.apply(row);
    double[] truth = observed(row, preparation);
    if (!(length > 0)) {
      return Errors.NONE;
    }
    Errors sum = Errors.NONE;
    for (BitSet fold : hidden) {
      Table shown = hiding(fold, values);
      Code code = encoder.encode(shown, 0);
      double[] predicted = preparation.joinSigns(dictionary.mix(code.toArray(dictionary.size())));
      // If rows are scaled by their lengths, no prediction may know the length of the whole row.
      double toWholeRow = dictionary.rowLength(shown, 0) / length;
      double level = level(truth, fold, means);
      for (int a = fold.nextSetBit(0); a >= 0; a = fold.nextSetBit(a + 1)) {
        if (!Double.isNaN(truth[a])) {
          sum =
              sum.plus(
                  dictionary
                      .loss()
                      .heldOut(truth[a], predicted[a] * toWholeRow, means[a] * toWholeRow, level));
        }
      }
    }
    return sum;
  }

  /**
   * A prepared row by attribute, with NaN for gaps. Signs are joined, or atoms would gain by
   * predicting the mean of the noise's positive and negative parts.
   */
  private static double[] observed(Row row, Preparation preparation) {
    double[] values = new double[preparation.width()];
    Arrays.fill(values, preparation.zerosAreMissing() ? Double.NaN : 0);
    for (int t = 0; t < row.count(); t++) {
      values[row.column(t)] = row.value(t);
    }
    return preparation.joinSigns(values);
  }

  /** A row with gaps in one fold of its attributes. It stays as sparse as that allows. */
  private static Table hiding(BitSet fold, double[] values) {
    int[] columns = new int[values.length];
    double[] shown = new double[values.length];
    int count = 0;
    for (int a = 0; a < values.length; a++) {
      columns[count] = a;
      shown[count] = fold.get(a) ? Double.NaN : values[a];
      count += Row.isListed(shown[count]) ? 1 : 0;
    }
    return new SparseTable(
        values.length,
        new int[][] {Arrays.copyOf(columns, count)},
        new double[][] {Arrays.copyOf(shown, count)});
  }

  /** The sum of a prepared row's values outside a fold, as a multiple of their means' sum. */
  private static double level(double[] values, BitSet fold, double[] means) {
    double seen = 0;
    double expected = 0;
    for (int a = 0; a < values.length; a++) {
      if (!fold.get(a) && !Double.isNaN(values[a])) {
        seen += values[a];
        expected += means[a];
      }
    }
    return expected > 0 ? seen / expected : 0;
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
