package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A sample of the training rows, which lend their values to a row with gaps (hot-deck imputation).
 * One fill would be classified as surely as a measured value. The mean over the fills of several
 * similar rows estimates p(class | observed values), and so shows the doubt that the gaps leave.
 */
public final class Donors {
  /** The sample has about this many cells, within the two bounds on its rows. */
  private static final int CELLS = 1 << 16;

  private static final int FEWEST_ROWS = 32;
  private static final int MOST_ROWS = 1024;

  /** The expected squared difference of two independent values, in variances. */
  private static final double UNKNOWN_DIFFERENCE = 2;

  /**
   * One way to complete a row.
   *
   * @param gaps the row's columns that have no value
   * @param values one for each gap; NaN where the donor has none either
   * @param share of the row's probabilities
   */
  record Fill(int[] gaps, List<Double> values, double share) {
    static final Fill NONE = new Fill(new int[0], List.of(), 1);

    void apply(Row row) {
      for (int t = 0, gap = 0; gap < gaps.length; t++) {
        if (row.column(t) == gaps[gap]) {
          row.values()[t] = values.get(gap++);
        }
      }
    }
  }

  private final double[][] rows;
  private final double[] variances;

  /** Without rows, as in a file of format 1, gaps stay for {@link Features} to fill. */
  public Donors(double[][] rows) {
    this.rows = rows;
    variances = new double[rows.length == 0 ? 0 : rows[0].length];
    Arrays.setAll(
        variances,
        c ->
            StatUtils.variance(
                Arrays.stream(rows).mapToDouble(row -> row[c]).filter(Double::isFinite).toArray()));
  }

  /**
   * Samples at even steps of weight through the rows, given class by class to keep their shares.
   */
  static Donors sample(Table table, int[] order) {
    int count =
        Math.min(Math.min(order.length, MOST_ROWS), Math.max(FEWEST_ROWS, CELLS / table.width()));
    double step = Arrays.stream(order).mapToDouble(table::weight).sum() / count;
    List<double[]> chosen = new ArrayList<>();
    double passed = 0;
    for (int i : order) {
      passed += table.weight(i);
      while (chosen.size() < count && passed > (chosen.size() + 0.5) * step) {
        chosen.add(table.values(i));
      }
    }
    return new Donors(chosen.toArray(double[][]::new));
  }

  public double[][] rows() {
    return rows;
  }

  /** The distinct fills from the √n donors, of n, that are nearest on the observed values. */
  List<Fill> fills(Row row) {
    int[] gaps =
        IntStream.range(0, row.count())
            .filter(t -> Double.isNaN(row.value(t)))
            .map(row::column)
            .toArray();
    if (gaps.length == 0 || rows.length == 0) {
      return List.of(Fill.NONE);
    }
    double[] values = row.toArray(variances.length);
    double[] nearness = Arrays.stream(rows).mapToDouble(d -> -distance(values, d)).toArray();
    int[] order = Vectors.descendingOrder(nearness);
    int count = (int) Math.ceil(Math.sqrt(rows.length));
    // The rows stand class by class, so ties are kept whole: cutting them would favour one class.
    double least = nearness[order[count - 1]];
    int[] nearest = Arrays.stream(order).filter(d -> !(nearness[d] < least)).toArray();
    Map<List<Double>, Double> shares = new LinkedHashMap<>();
    for (int donor : nearest) {
      shares.merge(
          Arrays.stream(gaps).mapToObj(c -> rows[donor][c]).toList(),
          1.0 / nearest.length,
          Double::sum);
    }
    return shares.entrySet().stream()
        .map(fill -> new Fill(gaps, fill.getKey(), fill.getValue()))
        .toList();
  }

  /** The squared distance over a row's observed attributes, each in its own variance. */
  private double distance(double[] values, double[] donor) {
    double sum = 0;
    for (int c = 0; c < values.length; c++) {
      if (variances[c] > 0 && !Double.isNaN(values[c])) {
        double difference = values[c] - donor[c];
        sum += Double.isNaN(donor[c]) ? UNKNOWN_DIFFERENCE : difference * difference / variances[c];
      }
    }
    return sum;
  }
}
