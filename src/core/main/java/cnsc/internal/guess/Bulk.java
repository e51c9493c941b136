package cnsc.internal.guess;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.CountStep;
import cnsc.internal.prepare.Interval;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of sampled rows, without the few rows with the largest values, which hold any stray
 * cell that could sway a guess. Values are in units of the largest that is left, so that no square
 * overflows.
 */
final class Bulk {
  /** What so large a share of the cells, rows or columns have is a property of the table. */
  static final double SHARE = CountStep.BULK;

  private final List<Row> sample;
  private final int[] kept;
  private final double unit;
  private final double[] logSizes;
  private final int[] gaps;
  private final double[] means;
  private final double[] deviations;
  private final double[] least;
  private final double[] most;

  /** Measures sparse rows of so many columns. */
  Bulk(List<Row> sample, int width) {
    this.sample = sample;
    int[] order = Vectors.descendingOrder(sample.stream().mapToDouble(Row::peak).toArray());
    long strays = Math.min(Interval.MOST_STRAYS, Math.round((1 - SHARE) * order.length));
    kept = Arrays.stream(order).skip(strays).toArray();
    unit = kept.length > 0 ? sample.get(kept[0]).peak() : 0;
    logSizes = new double[kept.length];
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
    for (int i = 0; i < kept.length; i++) {
      Row row = row(i);
      int observed = 0;
      for (int t = 0; t < row.count(); t++) {
        int c = row.column(t);
        listed[c]++;
        if (Double.isNaN(row.value(t))) {
          gaps[c]++;
        } else {
          observed++;
          add(c, row.value(t), 1, listed[c] - gaps[c]);
        }
      }
      logSizes[i] = Math.log(row.squaredLength() / (means.length - row.count() + observed)) / 2;
    }
    for (int c = 0; c < means.length; c++) {
      if (listed[c] < kept.length) {
        add(c, 0, kept.length - listed[c], kept.length - gaps[c]);
      }
      deviations[c] = Math.sqrt(deviations[c] / Math.max(1, kept.length - gaps[c]));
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
    return unit;
  }

  private Row row(int index) {
    Row row = sample.get(kept[index]);
    row.divide(unit);
    return row;
  }

  /** For each row that has a nonzero value, the logarithm of its root mean square, ascending. */
  double[] logSizes() {
    return Arrays.stream(logSizes).filter(Double::isFinite).sorted().toArray();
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

  boolean reachesZero(int column) {
    return least[column] <= unseen(column) && most[column] >= -unseen(column);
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
    return 2 * (most[column] - least[column]) / (kept.length - gaps[column]);
  }

  /** The values of some columns, one array a column, with NaN for gaps. */
  double[][] values(int[] columns) {
    double[][] values = new double[columns.length][kept.length];
    for (int i = 0; i < kept.length; i++) {
      Row row = row(i);
      for (int p = 0; p < columns.length; p++) {
        int t = Arrays.binarySearch(row.columns(), 0, row.count(), columns[p]);
        values[p][i] = t < 0 ? 0 : row.value(t);
      }
    }
    return values;
  }
}
