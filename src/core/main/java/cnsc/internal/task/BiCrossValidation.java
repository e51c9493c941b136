package cnsc.internal.task;

import cnsc.internal.fit.Given;
import cnsc.internal.fit.Listener;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Trainer;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Loss;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.TableView;
import cnsc.internal.store.FittedModel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Scores numbers of atoms on held-out entries (bi-cross-validation: Owen and Perry, 2009). Atoms
 * are fitted without some rows; each of those is encoded without some attributes, and must predict
 * them.
 */
public final class BiCrossValidation {

  /** One in so many rows is held out, and one in so many of its attributes at a time. */
  private static final int FOLDS = 5;

  private static final int MOST_HELD_OUT = 2000;

  /** With fewer held-out rows than this, each is scored on every fold of the attributes. */
  private static final int FEW = 400;

  /** Weak atoms are the ones in question, and they are the last to settle. */
  private static final double STRICTER = 4;

  /**
   * How one number of atoms did. The arrays have a weighted sum of squares for each held-out row.
   *
   * @param errors of the predictions
   * @param errorsOfMeans of predicting each value by its attribute's mean
   * @param sizes of the values
   * @param stability the atoms' mean cosine with their nearest in another start
   */
  public record Score(double[] errors, double[] errorsOfMeans, double[] sizes, double stability) {}

  private final Table training;
  private final Table heldOut;
  private final Settings settings;
  private final int[] foldOfAttribute;

  public BiCrossValidation(Table table, Settings settings) {
    if (table.size() < FOLDS || table.width() < 2) {
      throw new IllegalArgumentException(
          "A sweep needs at least " + FOLDS + " rows and 2 attributes: give more data.");
    }
    this.settings =
        settings
            .with(Setting.FIXED, "")
            .with(Setting.RESTARTS, Math.max(2, settings.get(Setting.RESTARTS)))
            .with(Setting.TOLERANCE, settings.get(Setting.TOLERANCE) / STRICTER);
    RandomGenerator random =
        new Well19937c(Randomness.HOLD_OUT.generator(settings.get(Setting.SEED)).nextLong());
    int[] rows = MathArrays.natural(table.size());
    MathArrays.shuffle(rows, random);
    int held = Math.min(MOST_HELD_OUT, rows.length / FOLDS);
    heldOut = TableView.chosen(table, Arrays.copyOf(rows, held));
    training = TableView.chosen(table, Arrays.stream(rows).skip(held).sorted().toArray());
    foldOfAttribute = IntStream.range(0, table.width()).map(a -> a % FOLDS).toArray();
    MathArrays.shuffle(foldOfAttribute, random);
  }

  /** Fits so many atoms, from at least two starts. */
  public Score score(int atoms) {
    FittedModel model =
        Trainer.fit(
                Sample.whole(training),
                settings.with(Setting.ATOMS, atoms),
                Given.NOTHING,
                Listener.NONE)
            .model();
    Dictionary dictionary = model.dictionary();
    Encoder encoder = new Encoder(dictionary, settings.get(Setting.THREADS));
    double[] means = Means.of(training, dictionary.preparation());
    int rows = heldOut.size();
    Score score =
        new Score(
            new double[rows],
            new double[rows],
            new double[rows],
            StatUtils.mean(model.report().stability()));
    for (int fold = 0; fold < FOLDS; fold++) {
      int step = rows < FEW ? 1 : FOLDS;
      for (int i = fold % step; i < rows; i += step) {
        Workers.stopIfInterrupted();
        add(i, fold, dictionary, encoder, means, score);
      }
    }
    return score;
  }

  /** Adds a row's sums on one fold, on the scale of the fit. */
  private void add(
      int index, int fold, Dictionary dictionary, Encoder encoder, double[] means, Score score) {
    Row row = new Row();
    heldOut.read(index, row);
    row.requireFinite(heldOut, index);
    double[] masked = row.toArray(heldOut.width());
    Arrays.setAll(masked, a -> foldOfAttribute[a] == fold ? Double.NaN : masked[a]);
    Table shown = new ArrayTable(new double[][] {masked});
    Code code = encoder.encode(shown, 0);
    double shownLength = dictionary.rowLength(shown, 0);

    Preparation preparation = dictionary.preparation();
    double length = preparation.apply(row);
    if (!preparation.zerosAreMissing()) {
      row.makeDense(preparation.width());
    }
    double[] predicted = dictionary.mix(code.toArray(dictionary.size()));

    double weight = heldOut.weight(index);
    // Values are compared with the attributes' means, at the level of those that were not held out.
    double level =
        Double.isFinite(dictionary.loss().error(1, 0))
            ? 1
            : level(masked, means) / preparation.unit();
    for (int t = 0; t < row.count() && length > 0 && weight > 0; t++) {
      int c = row.column(t);
      double value = row.value(t);
      if (foldOfAttribute[preparation.attributeOf(c)] == fold && !Double.isNaN(value)) {
        double usual = level * means[c];
        double guess = predicted[c] * shownLength / length;
        Loss loss = dictionary.loss();
        // A mean of nearly 0 would let one count decide, so it is at least a hundredth of the usual
        // one.
        if (Double.isFinite(loss.error(value, usual))) {
          score.errors()[index] +=
              weight
                  * loss.error(
                      value,
                      Double.isFinite(loss.error(1, 0)) ? guess : Math.max(guess, usual / 100));
          score.errorsOfMeans()[index] += weight * loss.error(value, usual);
          score.sizes()[index] +=
              weight * loss.error(value, Double.isFinite(loss.error(1, 0)) ? 0 : usual);
        }
      }
    }
  }

  private static double level(double[] masked, double[] means) {
    int[] seen = IntStream.range(0, masked.length).filter(a -> !Double.isNaN(masked[a])).toArray();
    double expected = Vectors.sum(Vectors.picked(means, seen));
    return expected > 0 ? Vectors.sum(Vectors.picked(masked, seen)) / expected : 0;
  }
}
