package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Compares rows with what their codes stand for, in the rows' own attributes, units and signs. */
public record Residuals(Dictionary dictionary, Encoder encoder) {
  /** The Euclidean distance between a row's observed values and the rebuilt ones. */
  public double length(Table table, int index, Code code) {
    Preparation preparation = dictionary.preparation();
    if (dictionary.layout() == Layout.DENSE
        || preparation.zerosAreMissing()
        || preparation.scale() != Scale.NONE
        || !preparation.trimming().isNone()
        || preparation.width() != preparation.attributes()) {
      double[][] both = observedAndRebuilt(table, index, code);
      return MathArrays.safeNorm(MathArrays.ebeSubtract(both[0], both[1]));
    }
    // A sparse row starts as if it were zero, and each of its entries corrects that.
    Row row = new Row();
    table.read(index, row);
    double squares = encoder.squaredLengthOfMix(code);
    for (int t = 0; t < row.count(); t++) {
      double rebuilt = code.mix(dictionary.atoms(), row.column(t));
      double error = Double.isNaN(row.value(t)) ? 0 : row.value(t) - rebuilt;
      squares += error * error - rebuilt * rebuilt;
    }
    return Math.sqrt(Math.max(0, squares));
  }

  /** The cosine between a row's observed values and the rebuilt ones; 0 if either is all zero. */
  public double cosine(Table table, int index, Code code) {
    double[][] both = observedAndRebuilt(table, index, code);
    return Vectors.cosine(both[0], both[1]);
  }

  private double[][] observedAndRebuilt(Table table, int index, Code code) {
    Row row = new Row();
    table.read(index, row);
    if (dictionary.preparation().zerosAreMissing()) {
      row.dropZerosAndGaps();
    } else {
      row.makeDense(table.width());
    }
    double length = dictionary.rowLength(table, index);
    double[] rebuilt =
        IntStream.range(0, row.count())
            .mapToDouble(t -> dictionary.decode(code, row.column(t), length))
            .toArray();
    int[] observed =
        IntStream.range(0, row.count())
            .filter(t -> !Double.isNaN(row.value(t) + rebuilt[t]))
            .toArray();
    return new double[][] {
      Vectors.picked(row.values(), observed), Vectors.picked(rebuilt, observed)
    };
  }
}
