package cnsc.internal.guess;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Interval;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of sampled rows, without the few longest rows, which hold any stray cell that could
 * sway a guess. Values are in units of the longest row that is left, so that no square overflows.
 */
final class Bulk {
  /** What so large a share of the cells, rows or columns have is a property of the table. */
  static final double SHARE = 0.9;

  private final List<Row> rows;
  private final double peak;
  private final int[] gaps;
  private final double[] means;
  private final double[] deviations;
  private final double[] least;
  private final double[] most;

  /** Takes over sparse rows of so many columns. */
  Bulk(List<Row> sample, int width) {
    double[] lengths = sample.stream().mapToDouble(Row::length).toArray();
    int[] order = Vectors.descendingOrder(lengths);
    int strays = Math.min(Interval.MOST_STRAYS, order.length / 4);
    rows = Arrays.stream(order).skip(strays).mapToObj(sample::get).toList();
    peak = rows.stream().mapToDouble(Row::peak).max().orElse(0);
    rows.forEach(row -> row.divide(Math.max(Double.MIN_NORMAL, lengths[order[strays]])));
    gaps = new int[width];
    means = new double[width];
    deviations = new double[width];
    least = new double[width];
    most = new double[width];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    Arrays.fill(most, Double.NEGATIVE_INFINITY);
    measure();
  }

  private void measure() {
    int[] listed = new int[means.length];
    for (Row row : rows) {
      for (int t = 0; t < row.count(); t++) {
        int c = row.column(t);
        listed[c]++;
        if (Double.isNaN(row.value(t))) {
          gaps[c]++;
        } else {
          add(c, row.value(t), 1, listed[c] - gaps[c]);
        }
      }
    }
    for (int c = 0; c < means.length; c++) {
      if (listed[c] < rows.size()) {
        add(c, 0, rows.size() - listed[c], rows.size() - gaps[c]);
      }
      deviations[c] = Math.sqrt(deviations[c] / Math.max(1, rows.size() - gaps[c]));
    }
  }

  /** Welford's update with a value that stands several times, and brings the count to a total. */
  private void add(int column, double value, int times, int total) {
    double step = value - means[column];
    means[column] += step * ((double) times / total);
    deviations[column] += times * step * (value - means[column]);
    least[column] = Math.min(least[column], value);
    most[column] = Math.max(most[column], value);
  }

  /** The largest absolute value, in the data's own unit. */
  double peak() {
    return peak;
  }

  /** The rows, from the longest down. */
  List<Row> rows() {
    return rows;
  }

  /** The columns that vary, from the largest {@link #size} down. */
  int[] bySize() {
    return IntStream.range(0, means.length)
        .filter(c -> most[c] > least[c])
        .boxed()
        .sorted(Comparator.comparingDouble(c -> -size(c)))
        .mapToInt(c -> c)
        .toArray();
  }

  /** The root of a column's mean square. */
  double size(int column) {
    return Math.sqrt(means[column] * means[column] + deviations[column] * deviations[column]);
  }

  double deviation(int column) {
    return deviations[column];
  }

  /** The most ranges of these columns that have a value in common. */
  int overlap(int[] columns) {
    double[] starts = Arrays.stream(columns).mapToDouble(c -> least[c] - unseen(c)).toArray();
    double[] ends = Arrays.stream(columns).mapToDouble(c -> most[c] + unseen(c)).toArray();
    Arrays.sort(starts);
    Arrays.sort(ends);
    int ended = 0;
    int overlap = 0;
    for (int s = 0; s < starts.length; s++) {
      while (ends[ended] < starts[s]) {
        ended++;
      }
      overlap = Math.max(overlap, s + 1 - ended);
    }
    return overlap;
  }

  /** The last of n even draws lies 1 / n of their range from its end, and seldom twice as far. */
  private double unseen(int column) {
    return 2 * (most[column] - least[column]) / (rows.size() - gaps[column]);
  }

  /** The values of some columns, one array a column, with NaN for gaps. */
  double[][] values(int[] columns) {
    double[][] values = new double[columns.length][rows.size()];
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      for (int p = 0; p < columns.length; p++) {
        int t = Arrays.binarySearch(row.columns(), 0, row.count(), columns[p]);
        values[p][i] = t < 0 ? 0 : row.value(t);
      }
    }
    return values;
  }
}
