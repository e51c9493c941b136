package cnsc.internal.legacy;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.task.classify.Features;
import cnsc.internal.task.classify.KernelScore;
import cnsc.internal.task.classify.Score;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The score of a classifier that release 3 learned. Its file holds a sample of the training rows,
 * the donors, which lend their values to a row with gaps. The answer is the mean over the fills of
 * the nearest donors.
 */
public final class DonorScore implements Score {
  /** The expected squared difference of two independent values, in variances. */
  private static final double UNKNOWN_DIFFERENCE = 2;

  /**
   * One way to complete a row.
   *
   * @param gaps the row's columns that have no value
   * @param values one for each gap; NaN where the donor has none either
   * @param share of the row's probabilities
   */
  private record Donation(int[] gaps, List<Double> values, double share) {
    void apply(Row row) {
      for (int t = 0, gap = 0; gap < gaps.length; t++) {
        if (row.column(t) == gaps[gap]) {
          row.values()[t] = values.get(gap++);
        }
      }
    }
  }

  private final KernelScore kernel;
  private final double[][] rows;
  private final double[] variances;

  /** Takes at least one donor. */
  public DonorScore(KernelScore kernel, double[][] rows) {
    this.kernel = kernel;
    this.rows = rows;
    variances = new double[rows[0].length];
    Arrays.setAll(
        variances,
        c ->
            StatUtils.variance(
                Arrays.stream(rows).mapToDouble(row -> row[c]).filter(Double::isFinite).toArray()));
  }

  public KernelScore kernel() {
    return kernel;
  }

  public double[][] donors() {
    return rows;
  }

  @Override
  public Features features() {
    return kernel.features();
  }

  @Override
  public int size() {
    return kernel.size();
  }

  @Override
  public List<Contribution> reasons(Table row, int output, Workers workers) {
    return kernel.reasons(row, output, workers);
  }

  @Override
  public double[][] of(Table table, Workers workers) {
    double[][] answers = kernel.withMeansInGaps(table, workers);
    Row row = new Row();
    for (int i = 0; i < answers.length; i++) {
      table.read(i, row);
      List<Donation> fills = fills(row);
      if (fills.isEmpty()) {
        continue;
      }
      double[][] each = kernel.withMeansInGaps(filled(table, i, fills), workers);
      Arrays.fill(answers[i], 0);
      for (int t = 0; t < each.length; t++) {
        Vectors.addScaled(fills.get(t).share(), each[t], answers[i]);
      }
    }
    return answers;
  }

  /** One row of a table, once under each fill. */
  private static Table filled(Table table, int index, List<Donation> fills) {
    return new TableView(TableView.chosen(table, fills.stream().mapToInt(any -> index).toArray())) {
      @Override
      public void read(int place, Row row) {
        super.read(place, row);
        fills.get(place).apply(row);
      }
    };
  }

  /**
   * The distinct fills from the √n donors, of n, that are nearest on the observed values; none for
   * a row without gaps.
   */
  private List<Donation> fills(Row row) {
    int[] gaps =
        IntStream.range(0, row.count())
            .filter(t -> Double.isNaN(row.value(t)))
            .map(row::column)
            .toArray();
    if (gaps.length == 0) {
      return List.of();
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
        .map(fill -> new Donation(gaps, fill.getKey(), fill.getValue()))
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
