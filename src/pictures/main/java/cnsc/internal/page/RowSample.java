package cnsc.internal.page;

import cnsc.Model;
import cnsc.Units;
import cnsc.internal.picture.SharesChart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jfree.chart.JFreeChart;

/** The rows that a page shows. A host adds those that it {@link #wants}, in their order. */
public final class RowSample {
  /** The map compares all pairs of rows, which for this many takes a second or two. */
  private static final int MOST_ROWS = 3000;

  /** Long codes get fewer rows, so that they take at most about 50 MB of heap. */
  private static final int MOST_VALUES = 3_000_000;

  /**
   * One row of the data.
   *
   * @param index counted from 0
   * @param code scaled so that its absolute values sum to 1
   * @param shares the code, which with patches is summed over the grid
   */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  record SampledRow(long index, String label, double[] code, double[] shares) {}

  private final Model model;
  private final long total;
  private final long step;
  private final SharesChart spread;
  private final List<SampledRow> rows = new ArrayList<>();

  /** Takes the number of all rows. */
  public RowSample(Model model, long total) {
    this.model = model.patches().isPresent() ? model : model.with(Units.SHARES);
    this.total = total;
    step =
        Math.max(0, total - 1) / Math.max(1, Math.min(MOST_ROWS, MOST_VALUES / model.codeSize()))
            + 1;
    spread = new SharesChart(model, total);
  }

  /** The model whose codes {@link #add} takes. */
  public Model model() {
    return model;
  }

  /** Whether a row, counted from 0, is in the chart of shares or on the map. */
  public boolean wants(long index) {
    return spread.wants(index) || SharesChart.isSampled(index, step);
  }

  /** Adds a row with its class or name, which may be empty. */
  public void add(long index, String label, double[] code) {
    double sum = Arrays.stream(code).map(Math::abs).sum();
    double[] scaled = Arrays.stream(code).map(value -> sum > 0 ? value / sum : 0).toArray();
    double[] shares = new double[model.size()];
    for (int at = 0; at < scaled.length; at++) {
      shares[at % shares.length] += scaled[at];
    }
    rows.add(new SampledRow(index, PageText.brief(label), scaled, shares));
  }

  List<SampledRow> rows() {
    return rows;
  }

  long total() {
    return total;
  }

  /** Labels are classes if they repeat, and otherwise the rows' names. */
  boolean hasClasses() {
    long labels = rows.stream().map(SampledRow::label).distinct().count();
    return labels > 1 && labels <= rows.size() / 2;
  }

  JFreeChart sharesChart() {
    boolean classes = hasClasses();
    SharesChart chart = new SharesChart(model, total);
    for (SampledRow row : rows) {
      if (chart.wants(row.index())) {
        String name =
            classes || row.label().isEmpty() ? String.valueOf(row.index() + 1) : row.label();
        chart.add(classes ? row.label() : "", name, row.shares());
      }
    }
    return chart.sortedChart();
  }
}
