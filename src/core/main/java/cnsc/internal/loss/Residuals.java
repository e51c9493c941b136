package cnsc.internal.loss;

import cnsc.Options.Scale;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Compares rows with what their codes stand for, in the rows' own attributes, units and signs. */
public record Residuals(Encoder encoder) {

  /** The Euclidean distance between a row's observed values and the rebuilt ones. */
  public double of(Table table, int index, Code code) {
    Row row = new Row();
    table.read(index, row);
    Preparation preparation = encoder.dictionary.preparation();
    if (preparation.zerosAreMissing()) {
      row.dropZerosAndGaps();
      return length(
          IntStream.range(0, row.count())
              .mapToDouble(
                  t -> row.value(t) - encoder.dictionary.rebuild(table, index, code, row.column(t)))
              .toArray());
    }
    if (encoder.dictionary.layout() == Layout.SPARSE
        && preparation.scale() == Scale.NONE
        && preparation.width() == preparation.attributes()) {
      return sparseResidual(row, code);
    }
    double[] errors =
        MathArrays.ebeSubtract(
            row.toArray(table.width()),
            encoder.dictionary.rebuild(table, index, code.toArray(encoder.atoms.length)));
    return length(errors);
  }

  private static double length(double[] errors) {
    return MathArrays.safeNorm(
        Arrays.stream(errors).filter(error -> !Double.isNaN(error)).toArray());
  }

  /** Starts as if the row were zero, and corrects that at each of its entries. */
  private double sparseResidual(Row row, Code code) {
    float[][] atoms = encoder.dictionary.atoms();
    double squares = encoder.squaredLengthOfMix(code);
    for (int t = 0; t < row.count(); t++) {
      double rebuilt = code.mix(atoms, row.column(t));
      double error = Double.isNaN(row.value(t)) ? 0 : row.value(t) - rebuilt;
      squares += error * error - rebuilt * rebuilt;
    }
    return Math.sqrt(Math.max(0, squares));
  }

  /** The cosine between a row's observed values and the rebuilt ones; 0 if either is all zero. */
  public double cosine(Table table, int index, Code code) {
    double[] row = table.values(index);
    double[] rebuilt = encoder.dictionary.rebuild(table, index, code.toArray(encoder.atoms.length));
    boolean zerosCount = !encoder.dictionary.preparation().zerosAreMissing();
    int[] observed =
        IntStream.range(0, row.length)
            .filter(a -> !Double.isNaN(row[a] + rebuilt[a]) && (zerosCount || Row.isListed(row[a])))
            .toArray();
    return Vectors.cosine(Vectors.picked(row, observed), Vectors.picked(rebuilt, observed));
  }
}
