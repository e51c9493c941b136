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
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The space in which the classifier compares rows: by their directions, or with each attribute put
 * on a common scale by its {@link Knots}.
 *
 * @param features the directions; beside knots, only the names and the means that fill gaps
 * @param knots for each attribute, ascending values; none for directions
 * @param levels what each knot becomes
 * @param marked the attributes whose gaps tell the target. Each has a further column behind the
 *     others, with knots of its own, which is 1 where it is missing
 */
public record Embedding(Features features, double[][] knots, double[][] levels, int[] marked) {
  /**
   * Levels are clipped to this size. A row beyond it is already far from every atom, and its
   * squared distance could overflow.
   */
  private static final double FARTHEST = 1e3;

  static Embedding directions(Examples examples, Scale scale, boolean roots, int threads) {
    return new Embedding(
        Features.learn(examples, scale, roots, threads),
        new double[0][],
        new double[0][],
        new int[0]);
  }

  /** Each attribute on a line that is made from the sample. */
  static Embedding byAttribute(Examples sample, Knots.Maker maker) {
    return byAttribute(sample, maker, Layout.suiting(sample.table()));
  }

  static Embedding byAttribute(Examples sample, Knots.Maker maker, Layout layout) {
    Table table = sample.table();
    double[][] rows =
        IntStream.range(0, table.size()).mapToObj(table::values).toArray(double[][]::new);
    List<Knots> lines =
        Stream.concat(
                IntStream.range(0, table.width())
                    .mapToObj(a -> Knots.of(sortedColumn(rows, a), table.isIndicator(a), maker)),
                Arrays.stream(sample.marked()).mapToObj(a -> Knots.MARK))
            .map(line -> layout == Layout.SPARSE ? line.throughZero() : line)
            .toList();
    double[] means = lines.stream().limit(table.width()).mapToDouble(Knots::mean).toArray();
    return new Embedding(
        new Features(false, Preparation.none(table).with(sample.constants()), means, layout),
        lines.stream().map(Knots::values).toArray(double[][]::new),
        lines.stream().map(Knots::levels).toArray(double[][]::new),
        sample.marked());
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
  Block block(float[][] points, Workers workers) {
    Table table =
        new ArrayTable(Arrays.stream(points).map(Vectors::toDoubles).toArray(double[][]::new));
    return (isByAttribute() ? features.layout() : Layout.suiting(table))
        .load(
            table, Preparation.none(table), Vectors.toFloats(Vectors.ones(points.length)), workers);
  }

  boolean isByAttribute() {
    return knots.length > 0;
  }

  int width() {
    return isByAttribute() ? knots.length : features.preparation().width();
  }

  /** The column of the data that a column of this space comes from. */
  int sourceOf(int column) {
    int attributes = features.preparation().attributes();
    return isByAttribute() && column >= attributes
        ? marked[column - attributes]
        : features.preparation().attributeOf(column);
  }

  Embedding with(double[][] otherLevels) {
    return new Embedding(features, knots, otherLevels, marked);
  }

  /** The embedding that gives a value its place among the knots, from 0. */
  Embedding inPlaces() {
    return with(
        Arrays.stream(knots)
            .map(own -> IntStream.range(0, own.length).asDoubleStream().toArray())
            .toArray(double[][]::new));
  }

  /** Embeds rows, with the training means in their gaps. */
  Block load(Table table, Workers workers) {
    return load(table, (row, gaps, index) -> {}, workers);
  }

  /** Changes the entries of an embedded row that were gaps, and so far hold the training means. */
  interface Completion {
    void fill(Row row, int[] gaps, int index);
  }

  Block load(Table table, Completion filler, Workers workers) {
    Table given = features.roots() ? Views.rooted(table) : table;
    Table embedded =
        new TableView(
            Views.prepared(given, features.preparation(), (row, i) -> embed(row, i, filler))) {
          @Override
          public int width() {
            return Embedding.this.width();
          }
        };
    float[] weights = Vectors.toFloats(Vectors.ones(table.size()));
    return features.layout().load(embedded, Preparation.none(embedded), weights, workers);
  }

  private void embed(Row row, int index, Completion filler) {
    if (isByAttribute()) {
      mark(row);
    }
    int[] gaps = row.gaps();
    row.fillGaps(features.means());
    for (int t = 0; t < row.count() && isByAttribute(); t++) {
      int a = row.column(t);
      double level = Knots.follow(knots[a], levels[a], row.value(t));
      row.values()[t] = Math.max(-FARTHEST, Math.min(FARTHEST, level));
    }
    if (gaps.length > 0) {
      filler.fill(row, gaps, index);
    }
    if (!isByAttribute()) {
      row.normalise();
    }
  }

  /** Brings a row into the layout, with its marks. Under the sparse layout, 0 has the level 0. */
  private void mark(Row row) {
    int attributes = features.means().length;
    if (features.layout() == Layout.DENSE) {
      row.makeDense(attributes);
      row.widen(knots.length);
    } else {
      row.dropZeros();
    }
    for (int k = 0; k < marked.length; k++) {
      if (Double.isNaN(row.valueIn(marked[k]))) {
        row.append(attributes + k, 1);
      }
    }
  }

  /** An attribute's value in the data's units, given its level. */
  double value(int attribute, double level) {
    return Knots.follow(levels[attribute], knots[attribute], level);
  }
}
