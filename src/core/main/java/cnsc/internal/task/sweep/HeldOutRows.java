package cnsc.internal.task.sweep;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Loss.Errors;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows that a fit has not seen. Each predicts every fold of its attributes from the other folds.
 * All that does not depend on the atoms is worked out once, for all candidates.
 */
final class HeldOutRows {
  /**
   * What one row has in one fold of its attributes, on the scale of the fit.
   *
   * @param places those in the fold of the values that are not the usual zero or gap
   * @param level the sum of the row's other values, as a multiple of their means' sum
   * @param toWholeRow undoes the scaling of the shown values by their own length, as no prediction
   *     may know the length of the whole row
   */
  private record Truth(int[] places, double[] values, double level, double toWholeRow) {}

  /** One fold of the attributes, the rows with gaps there, and what each has in those. */
  private record Hidden(int[] attributes, Table shown, Truth[] truths) {}

  private final Table rows;
  private final Preparation preparation;
  private final double[] means;
  private final List<Hidden> folds;

  /** Takes each attribute's mean in the training rows. */
  HeldOutRows(Table rows, List<BitSet> hidden, Preparation preparation, double[] means) {
    this.rows = rows;
    this.preparation = preparation;
    this.means = means;
    folds =
        hidden.stream()
            .map(fold -> fold.stream().toArray())
            .map(fold -> new Hidden(fold, hiding(fold), new Truth[rows.size()]))
            .toList();
    Row row = new Row();
    for (int i = 0; i < rows.size(); i++) {
      Workers.stopIfInterrupted();
      rows.read(i, row);
      row.requireFinite(rows, i);
      double length = preparation.apply(row);
      double[] values = observed(row);
      for (Hidden fold : folds) {
        fold.shown.read(i, row);
        fold.truths[i] =
            truth(
                values, fold.attributes, length > 0 ? preparation.apply(row) / length : Double.NaN);
      }
    }
  }

  /** Each row's errors under a dictionary. */
  List<Errors> errors(Dictionary dictionary, Workers workers) {
    Encoder encoder = new Encoder(dictionary, workers.threads());
    double[][] atoms = new double[dictionary.size()][];
    Arrays.setAll(atoms, dictionary::onAttributes);
    Errors[] sums = new Errors[rows.size()];
    Arrays.fill(sums, Errors.NONE);
    // Rows with the same gaps follow each other, and so share their Gram matrix.
    for (Hidden fold : folds) {
      double[][] inFold = new double[atoms.length][];
      Arrays.setAll(inFold, j -> Vectors.picked(atoms[j], fold.attributes));
      workers.run(
          sums.length,
          (double) sums.length * atoms.length * means.length,
          (i, scratch) -> {
            if (!Double.isNaN(fold.truths[i].toWholeRow)) {
              double[] predicted = mix(encoder.encode(fold.shown, i), inFold);
              sums[i] = sums[i].plus(judge(predicted, fold, fold.truths[i], dictionary));
            }
          });
    }
    return List.of(sums);
  }

  private double[] mix(Code code, double[][] atoms) {
    double[] mixed = new double[atoms[0].length];
    for (int t = 0; t < code.atoms().length; t++) {
      Vectors.addScaled(code.values()[t] / preparation.unit(), atoms[code.atoms()[t]], mixed);
    }
    return mixed;
  }

  private Errors judge(double[] predicted, Hidden fold, Truth truth, Dictionary dictionary) {
    double[] values = new double[predicted.length];
    Arrays.fill(values, unlisted());
    for (int t = 0; t < truth.places.length; t++) {
      values[truth.places[t]] = truth.values[t];
    }
    double ofPrediction = 0;
    double ofMean = 0;
    double size = 0;
    for (int p = 0; p < values.length; p++) {
      if (!Double.isNaN(values[p])) {
        double mean = means[fold.attributes[p]] * truth.toWholeRow;
        Errors own =
            dictionary
                .loss()
                .heldOut(values[p], predicted[p] * truth.toWholeRow, mean, truth.level);
        ofPrediction += own.ofPrediction();
        ofMean += own.ofMean();
        size += own.size();
      }
    }
    return new Errors(ofPrediction, ofMean, size);
  }

  private double unlisted() {
    return preparation.zerosAreMissing() ? Double.NaN : 0;
  }

  /**
   * A prepared row by attribute, with NaN for gaps. Signs are joined, or atoms would gain by
   * predicting the mean of the noise's positive and negative parts.
   */
  private double[] observed(Row row) {
    double[] values = new double[preparation.width()];
    Arrays.fill(values, unlisted());
    for (int t = 0; t < row.count(); t++) {
      values[row.column(t)] = row.value(t);
    }
    return preparation.joinSigns(values);
  }

  private Truth truth(double[] values, int[] fold, double toWholeRow) {
    double seen = 0;
    double expected = 0;
    for (int a = 0, p = 0; a < values.length; a++) {
      if (p < fold.length && fold[p] == a) {
        p++;
      } else if (!Double.isNaN(values[a])) {
        seen += values[a];
        expected += means[a];
      }
    }
    double[] own = Vectors.picked(values, fold);
    int[] places =
        IntStream.range(0, own.length)
            .filter(p -> Double.compare(own[p], unlisted()) != 0)
            .toArray();
    return new Truth(
        places, Vectors.picked(own, places), expected > 0 ? seen / expected : 0, toWholeRow);
  }

  /** The rows with gaps in some ascending attributes. They stay as sparse as that allows. */
  private Table hiding(int[] fold) {
    return new TableView(rows) {
      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        row.dropZeros();
        int[] columns = Arrays.copyOf(row.columns(), row.count());
        double[] values = Arrays.copyOf(row.values(), row.count());
        row.startSparse();
        for (int t = 0, p = 0; t < columns.length || p < fold.length; ) {
          if (p == fold.length || (t < columns.length && columns[t] < fold[p])) {
            row.add(columns[t], values[t++]);
          } else {
            t += t < columns.length && columns[t] == fold[p] ? 1 : 0;
            row.add(fold[p++], Double.NaN);
          }
        }
      }
    };
  }
}
