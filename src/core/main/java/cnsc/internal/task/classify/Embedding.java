package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Views;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The space in which the classifier compares rows: by their directions, or with each attribute put
 * on a common scale by its {@link Knots}.
 *
 * @param features the directions; beside knots, only the names and the means that fill gaps
 * @param knots for each attribute, ascending values; none for directions
 * @param levels what each knot becomes
 */
public record Embedding(Features features, double[][] knots, double[][] levels) {
  /**
   * Levels are clipped to this size. A row beyond it is already far from every atom, and its
   * squared distance could overflow.
   */
  private static final double FARTHEST = 1e3;

  static Embedding directions(Examples examples, Scale scale, boolean roots, int threads) {
    return new Embedding(
        Features.learn(examples, scale, roots, threads), new double[0][], new double[0][]);
  }

  /** Each attribute as its rank, or in its standard deviations. */
  static Embedding byAttribute(Examples sample, boolean ranks) {
    Table table = sample.table();
    Layout layout = Layout.suiting(table);
    double[][] rows =
        IntStream.range(0, table.size()).mapToObj(table::values).toArray(double[][]::new);
    List<Knots> lines =
        IntStream.range(0, table.width())
            .mapToObj(a -> Knots.of(sortedColumn(rows, a), ranks, table.isIndicator(a)))
            .map(line -> layout == Layout.SPARSE ? line.throughZero() : line)
            .toList();
    double[] means = lines.stream().mapToDouble(Knots::mean).toArray();
    return new Embedding(
        new Features(false, Preparation.none(table).with(sample.constants()), means, layout),
        lines.stream().map(Knots::values).toArray(double[][]::new),
        lines.stream().map(Knots::levels).toArray(double[][]::new));
  }

  private static double[] sortedColumn(double[][] rows, int column) {
    double[] values = new double[rows.length];
    int count = 0;
    for (double[] row : rows) {
      values[count] = row[column] + 0.0;
      count += Double.isFinite(row[column]) ? 1 : 0;
    }
    Arrays.sort(values, 0, count);
    return Arrays.copyOf(values, count);
  }

  /** Points of this space as rows. */
  static Block block(float[][] points, Workers workers) {
    Table table =
        new ArrayTable(Arrays.stream(points).map(Vectors::toDoubles).toArray(double[][]::new));
    return Layout.suiting(table)
        .load(
            table, Preparation.none(table), Vectors.toFloats(Vectors.ones(points.length)), workers);
  }

  boolean isByAttribute() {
    return knots.length > 0;
  }

  /** Stretches each attribute's scale by a factor. */
  Embedding stretched(double[] factors) {
    return new Embedding(
        features,
        knots,
        IntStream.range(0, levels.length)
            .mapToObj(a -> MathArrays.scale(factors[a], levels[a]))
            .toArray(double[][]::new));
  }

  Block load(Table table, Workers workers) {
    float[] weights = Vectors.toFloats(Vectors.ones(table.size()));
    if (!isByAttribute()) {
      return features.load(table, weights, workers);
    }
    Table placed = Views.prepared(table, features.preparation(), (row, i) -> place(row));
    return features.layout().load(placed, Preparation.none(placed), weights, workers);
  }

  /** Turns a row's values into their levels. Under the sparse layout, 0 has the level 0. */
  private void place(Row row) {
    row.fillGaps(features.means());
    if (features.layout() == Layout.DENSE) {
      row.makeDense(knots.length);
    } else {
      row.dropZeros();
    }
    for (int t = 0; t < row.count(); t++) {
      int a = row.column(t);
      double level = Knots.follow(knots[a], levels[a], row.value(t));
      row.values()[t] = Math.max(-FARTHEST, Math.min(FARTHEST, level));
    }
  }

  /** For each row, the columns of this space in which it has no value. */
  int[][] gaps(Table table) {
    int[][] gaps = new int[table.size()][];
    Row row = new Row();
    for (int i = 0; i < gaps.length; i++) {
      table.read(i, row);
      features.preparation().apply(row);
      gaps[i] =
          IntStream.range(0, row.count())
              .filter(t -> Double.isNaN(row.value(t)))
              .map(row::column)
              .sorted()
              .toArray();
    }
    return gaps;
  }

  /** An attribute's value in the data's units, given its level. */
  double value(int attribute, double level) {
    return Knots.follow(levels[attribute], knots[attribute], level);
  }
}
