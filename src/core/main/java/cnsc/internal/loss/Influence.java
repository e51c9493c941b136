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
    double[] means =
        Arrays.stream(columns).mapToDouble(c -> used.mix(dictionary.atoms(), c)).toArray();
    double[] values = Vectors.picked(row.toArray(width), columns);
    double[] residuals = MathArrays.ebeSubtract(values, means);
    double least = CountStep.LEAST_MEAN * StatUtils.mean(means);
    double[] weights = new double[columns.length];
    Arrays.setAll(
        weights, t -> 1 / (noise.isOfCounts() ? means[t] + least : noise.variance(columns[t])));

    int[] atoms = used.atoms();
    double[][] entries = new double[columns.length][atoms.length];
    double[][] gram = new double[atoms.length][atoms.length];
    for (int t = 0; t < columns.length; t++) {
      int c = columns[t];
      Arrays.setAll(entries[t], p -> dictionary.atoms()[atoms[p]][c]);
      for (int p = 0; p < atoms.length; p++) {
        Vectors.addScaled(weights[t] * entries[t][p], entries[t], gram[p]);
      }
    }
    Cholesky factor = new Cholesky(gram);
    for (int p = 0; p < atoms.length; p++) {
      factor.add(p, Likelihood.ROUNDING);
    }
    double[] leverages = new double[columns.length];
    double[] variances = new double[dictionary.size()];
    for (int t = 0; t < columns.length && factor.size() == atoms.length; t++) {
      double[] move = MathArrays.scale(weights[t], entries[t]);
      factor.solve(move);
      leverages[t] = Math.min(1, Vectors.dot(move, entries[t]));
      // A value that the fit absorbs whole has no residual but rounding error.
      double spare = Math.max(1 - leverages[t], Math.sqrt(Likelihood.ROUNDING));
      for (int p = 0; p < atoms.length; p++) {
        variances[atoms[p]] += Math.pow(move[p] * residuals[t], 2) / spare;
      }
    }
    return new Influence(columns, values, residuals, leverages, variances);
  }
}
