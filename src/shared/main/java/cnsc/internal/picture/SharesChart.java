package cnsc.internal.picture;

import cnsc.Model;
import cnsc.internal.support.Naming;
import java.awt.Color;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.renderer.category.StackedBarRenderer;
import org.jfree.data.category.DefaultCategoryDataset;

/** What each row is made of, as a stacked bar. */
public final class SharesChart {
  /** The most rows that the chart draws. From a longer table it takes evenly spread rows. */
  private static final int MOST_ROWS = 200;

  public static final Dimension SIZE = new Dimension(960, 480);
  private static final int MOST_NAMED = 80;

  private final List<String> atoms;
  private final long rows;
  private final List<String> labels = new ArrayList<>();
  private final List<double[]> shares = new ArrayList<>();

  /** Takes the number of all rows. */
  public SharesChart(Model model, long rows) {
    atoms = model.atomNames();
    this.rows = rows;
  }

  /** Whether a row, counted from 0, is among those that are drawn. */
  public boolean wants(long row) {
    return row % step() == 0;
  }

  public void add(String label, double[] rowShares) {
    labels.add(label);
    shares.add(rowShares);
  }

  /** The atoms with the largest shares get a colour each, and any others share one. */
  public JFreeChart chart() {
    double[] totals = new double[atoms.size()];
    shares.forEach(row -> Arrays.setAll(totals, j -> totals[j] + Math.abs(row[j])));
    int[] leading =
        IntStream.of(Naming.strongest(totals, 2 * Charts.COLOURS.size() - 1)).sorted().toArray();
    boolean others = Arrays.stream(totals).filter(total -> total > 0).count() > leading.length;
    DefaultCategoryDataset data = new DefaultCategoryDataset();
    for (int i = 0; i < shares.size(); i++) {
      double[] row = shares.get(i).clone();
      BarCharts.Label label = new BarCharts.Label(i, labels.get(i));
      for (int j : leading) {
        data.addValue(row[j], new BarCharts.Label(j, atoms.get(j)), label);
        row[j] = 0;
      }
      if (others) {
        data.addValue(StatUtils.sum(row), new BarCharts.Label(-1, "others"), label);
      }
    }
    StackedBarRenderer bars = BarCharts.stacked();
    for (int s = 0; s < data.getRowCount(); s++) {
      bars.setSeriesPaint(s, colour(s));
    }
    NumberAxis axis = Charts.styled(new NumberAxis("share"));
    axis.setUpperMargin(0);
    return Charts.chart(
        step() > 1 ? "Shares of one row in every " + step() : "Shares by row",
        new CategoryPlot(data, BarCharts.upright(labels.size() <= MOST_NAMED), axis, bars),
        true);
  }

  private long step() {
    return Math.max(0, rows - 1) / MOST_ROWS + 1;
  }

  /** The second round of colours is paler. */
  private static Color colour(int series) {
    Color full = Charts.COLOURS.get(series % Charts.COLOURS.size());
    return series < Charts.COLOURS.size()
        ? full
        : new Color(
            (full.getRed() + 255) / 2, (full.getGreen() + 255) / 2, (full.getBlue() + 255) / 2);
  }
}
