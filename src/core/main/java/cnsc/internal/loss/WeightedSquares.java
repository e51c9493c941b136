package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** The likelihood of rows whose columns have Gaussian noise of different sizes. Immutable. */
final class WeightedSquares {
  private final Dictionary dictionary;
  private final double[][] byColumn;
  private final double[] weights;
  private final GramRows fullGram;

  WeightedSquares(AtomViews views, double[] variances) {
    dictionary = views.dictionary();
    byColumn = views.wideByColumn();
    // The solvers' tolerances expect atoms of about unit length, so the weights keep their mean.
    double squares =
        IntStream.range(0, variances.length)
            .mapToDouble(c -> Vectors.dot(byColumn[c], byColumn[c]) / variances[c])
            .sum();
    weights = Arrays.stream(variances).map(v -> dictionary.size() / squares / v).toArray();
    int[] all = MathArrays.natural(dictionary.size());
    double[][] lower = new double[all.length][all.length];
    new WeightedGram(views)
        .sum(MathArrays.natural(weights.length), weights, weights.length, all, lower);
    fullGram = GramRows.of(lower);
  }

  Likelihood likelihood(Table table, int index) {
    Row row = new Row();
    table.read(index, row);
    dictionary.preparation().apply(row);
    Mask mask = Mask.takeFrom(row, dictionary.preparation());
    row.dropZeros();
    double[] negated = new double[row.count()];
    Arrays.setAll(negated, t -> -weights[row.column(t)] * row.value(t));
    double[] products = new double[dictionary.size()];
    Vectors.subtractRows(byColumn, row.columns(), row.count(), negated, products, products.length);
    double squares = -Vectors.dot(negated, row.values(), row.count());
    return new Likelihood(
        gram(mask),
        products,
        new int[0],
        squares,
        mask.observed(weights.length),
        Math.sqrt(squares),
        1,
        false);
  }

  private GramRows gram(Mask mask) {
    if (mask.listsGaps() && mask.columns().length == 0) {
      return fullGram;
    }
    int[] observed = mask.observedColumns(weights.length);
    return GramRows.weighted(byColumn, observed, Vectors.picked(weights, observed));
  }
}
