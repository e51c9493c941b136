package cnsc.internal.fit;

import cnsc.internal.data.ArrayTable;
import cnsc.internal.data.Preparation;
import cnsc.internal.data.TableView;
import cnsc.internal.host.Row;
import cnsc.internal.host.Setting;
import cnsc.internal.host.Table;
import cnsc.internal.math.Randomness;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.RowEncoder;
import cnsc.internal.options.Settings;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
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

  /** The held-out entries' squared error, as a share of their squared size. */
  public double error(int atoms) {
    Dictionary dictionary =
        Trainer.fit(
                Sample.whole(training), settings.with(Setting.ATOMS, atoms), null, Listener.NONE)
            .model()
            .dictionary();
    RowEncoder encoder = Encoder.of(dictionary, settings.get(Setting.THREADS)).forSingleRows();
    double[] sums = new double[2];
    for (int fold = 0; fold < FOLDS; fold++) {
      int step = heldOut.size() < FEW ? 1 : FOLDS;
      for (int i = fold % step; i < heldOut.size(); i += step) {
        Workers.stopIfInterrupted();
        score(i, fold, dictionary, encoder, sums);
      }
    }
    return sums[1] > 0 ? sums[0] / sums[1] : 0;
  }

  /** Adds a row's squared error and squared size on one fold, on the scale of the fit. */
  private void score(
      int index, int fold, Dictionary dictionary, RowEncoder encoder, double[] sums) {
    Row row = new Row();
    heldOut.read(index, row);
    row.requireFinite(heldOut, index);
    double[] masked = row.toArray(heldOut.width());
    Arrays.setAll(masked, a -> foldOfAttribute[a] == fold ? Double.NaN : masked[a]);
    RowEncoder.Coded coded = encoder.encode(new ArrayTable(new double[][] {masked}), 0);

    Preparation preparation = dictionary.preparation();
    double length = preparation.apply(row);
    double[] truth = row.toArray(preparation.width());
    double[] predicted = dictionary.mix(coded.code().toArray(dictionary.size()));
    int[] split = preparation.split();
    for (int c = 0; c < truth.length && length > 0; c++) {
      int attribute = c < masked.length ? c : split[c - masked.length];
      if (foldOfAttribute[attribute] == fold && !Double.isNaN(truth[c])) {
        double error = truth[c] - predicted[c] * coded.rowLength() / length;
        sums[0] += heldOut.weight(index) * error * error;
        sums[1] += heldOut.weight(index) * truth[c] * truth[c];
      }
    }
  }
}
