package cnsc.internal.loss;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.CountStep;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * How each observed value of a row bears on its weighted fit on known atoms. With H = Σ w·fᵀf over
 * the values, one of them moves the code by w·f·H⁻¹ times its own change.
 *
 * @param columns the observed ones, to which the values, residuals and leverages belong
 * @param leverages the share of each value's noise that the fit absorbs, w·f·H⁻¹·fᵀ
 * @param variances of the code by atom, as the residuals show them under any noise: the sandwich
 *     estimate HC2 (MacKinnon and White, 1985). They are 0 for atoms that the code does not use
 */
public record Influence(
    int[] columns, double[] values, double[] residuals, double[] leverages, double[] variances) {
  /** Takes a dictionary with its noise, and a row's code in the prepared unit. */
  public static Influence of(
      Dictionary dictionary, Noise noise, Table table, int index, Code code) {
    Row row = new Row();
    table.read(index, row);
    dictionary.preparation().apply(row);
    int width = dictionary.preparation().width();
    int[] columns = Mask.takeFrom(row, dictionary.preparation()).observedColumns(width);
    Code used = code.withoutZeros();
    int[] atoms = used.atoms();
    double[][] entries = new double[atoms.length][];
    double[] means = new double[columns.length];
    for (int p = 0; p < atoms.length; p++) {
      entries[p] = Vectors.picked(dictionary.atoms()[atoms[p]], columns);
      Vectors.addScaled(used.values()[p], entries[p], means);
    }
    double[] values = Vectors.picked(row.toArray(width), columns);
    double[] residuals = MathArrays.ebeSubtract(values, means);
    double least = CountStep.LEAST_MEAN * StatUtils.mean(means);
    double[] weights = new double[columns.length];
    Arrays.setAll(
        weights, t -> 1 / (noise.isOfCounts() ? means[t] + least : noise.variance(columns[t])));

    double[][] weighted = new double[atoms.length][];
    double[][] gram = new double[atoms.length][atoms.length];
    for (int p = 0; p < atoms.length; p++) {
      weighted[p] = MathArrays.ebeMultiply(weights, entries[p]);
      Vectors.addDots(weighted[p], entries, atoms.length, columns.length, gram[p]);
    }
    double[][] inverse = Cholesky.inverse(gram);
    double[][] moves = new double[atoms.length][columns.length];
    double[] leverages = new double[columns.length];
    for (int p = 0; p < atoms.length; p++) {
      for (int q = 0; q < atoms.length; q++) {
        Vectors.addScaled(inverse[p][q], weighted[q], moves[p]);
      }
      Vectors.addScaled(1, MathArrays.ebeMultiply(moves[p], entries[p]), leverages);
    }
    // A value that the fit absorbs whole has no residual but rounding error.
    Arrays.setAll(leverages, t -> Math.min(leverages[t], 1 - Math.sqrt(Likelihood.ROUNDING)));
    double[] noises = new double[columns.length];
    Arrays.setAll(noises, t -> residuals[t] * residuals[t] / (1 - leverages[t]));
    double[] variances = new double[dictionary.size()];
    for (int p = 0; p < atoms.length; p++) {
      variances[atoms[p]] = Vectors.dot(MathArrays.ebeMultiply(moves[p], moves[p]), noises);
    }
    return new Influence(columns, values, residuals, leverages, variances);
  }
}
