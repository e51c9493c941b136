package cnsc.internal.picture;

import static java.util.Objects.requireNonNull;

import cnsc.Explanation;
import cnsc.Explanation.Effect;
import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StackedBarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.xy.XYBarDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Bar charts of attributes and of codes. */
public final class BarCharts {
  private static final float LONGEST_LABEL = 0.6f;

  /** The pixels that a letter of a name takes, on average and with some to spare. */
  private static final float LETTER = 6.5f;

  /** The least room for lying bars, in which their axis has its label. */
  private static final int BARS_WIDTH = 280;

  /** A chart of reasons has at most so many bars. */
  private static final int REASONS = 12;

  private static final int REASON_LINES = 3;

  /** A category that stays apart from another of the same name, and holds no control character. */
  record Category(int place, String name) implements Comparable<Category> {
    @Override
    public int compareTo(Category other) {
      return Integer.compare(place, other.place);
    }

    @Override
    public String toString() {
      return Charts.printable(name);
    }
  }

  private BarCharts() {}

  /**
   * Lying bars for the attributes that are largest in any series. Series come in the order of their
   * names.
   */
  public static JFreeChart top(
      String title, List<String> names, int most, Map<String, double[]> series) {
    double[] sizes = new double[names.size()];
    for (double[] values : series.values()) {
      Arrays.setAll(sizes, c -> Math.abs(values[c]) > sizes[c] ? Math.abs(values[c]) : sizes[c]);
    }
    return of(title, names, Naming.strongest(sizes, most), most, series);
  }

  /** Lying bars for some attributes, in a chart with room for so many. */
  static JFreeChart of(
      String title, List<String> names, int[] chosen, int most, Map<String, double[]> series) {
    DefaultCategoryDataset data = new DefaultCategoryDataset();
    for (int c : chosen) {
      for (String name : new TreeSet<>(series.keySet())) {
        double value = requireNonNull(series.get(name))[c];
        data.addValue(
            Double.isNaN(value) ? null : (Number) value, name, new Category(c, names.get(c)));
      }
    }
    BarRenderer bars = new BarRenderer();
    bars.setBarPainter(new StandardBarPainter());
    bars.setShadowVisible(false);
    bars.setItemMargin(0);
    bars.setMaximumBarWidth(1.0 / most);
    IntStream.range(0, series.size()).forEach(s -> bars.setSeriesPaint(s, Charts.COLOURS.get(s)));
    CategoryAxis attributes = Charts.styled(new CategoryAxis());
    attributes.setMaximumCategoryLabelWidthRatio(LONGEST_LABEL);
    CategoryPlot plot = new CategoryPlot(data, attributes, Charts.styled(new NumberAxis()), bars);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    plot.setNoDataMessage("Every value is zero.");
    return Charts.chart(title, plot, series.size() > 1);
  }

  /** A standing bar for each atom. */
  public static JFreeChart code(double[] code) {
    XYSeries series = new XYSeries("code");
    IntStream.range(0, code.length).forEach(j -> series.add(j + 1, code[j]));
    XYBarRenderer bars = new XYBarRenderer();
    bars.setBarPainter(new StandardXYBarPainter());
    bars.setShadowVisible(false);
    long used = Arrays.stream(code).filter(value -> value != 0).count();
    return Charts.lines(
        "Its code uses " + used + " of " + code.length + " atoms",
        Charts.atomAxis(code.length),
        new NumberAxis("code"),
        new XYBarDataset(new XYSeriesCollection(series), 0.8),
        bars);
  }

  static StackedBarRenderer stacked() {
    StackedBarRenderer bars = new StackedBarRenderer();
    bars.setBarPainter(new StandardBarPainter());
    bars.setShadowVisible(false);
    bars.setMaximumBarWidth(0.15);
    return bars;
  }

  /** An axis of many standing bars, with their names turned upright or left out. */
  static CategoryAxis upright(boolean named) {
    CategoryAxis axis = new CategoryAxis();
    axis.setTickLabelFont(Charts.TEXT.deriveFont(9f));
    axis.setCategoryLabelPositions(CategoryLabelPositions.UP_90);
    axis.setMaximumCategoryLabelWidthRatio(0.45f);
    axis.setTickLabelsVisible(named);
    axis.setTickMarksVisible(false);
    axis.setLowerMargin(0.005);
    axis.setUpperMargin(0.005);
    return axis;
  }

  /** The height of a chart of so many lying bars, with its title and its axis. */
  static int height(int bars) {
    return 80 + 18 * bars;
  }

  /** The width of a chart of lying bars in which a name of so many letters stands whole. */
  static int width(int letters) {
    return Math.round(Math.max(LETTER * letters + BARS_WIDTH, LETTER * letters / LONGEST_LABEL));
  }

  /**
   * A lying bar for each of a row's strongest reasons. The other attributes share the last bar, so
   * that the bars add up.
   */
  public static Picture reasons(String row, Explanation explanation) {
    List<Effect> all = explanation.reasons();
    List<Effect> shown = new ArrayList<>(all);
    if (all.size() > REASONS) {
      List<Effect> rest = all.subList(REASONS - 1, all.size());
      double sum = rest.stream().mapToDouble(Effect::contribution).sum();
      shown.subList(REASONS - 1, all.size()).clear();
      shown.add(new Effect("", rest.size() + " others", sum, explanation.className()));
    }
    double[] parts = shown.stream().mapToDouble(Effect::contribution).toArray();
    JFreeChart chart =
        of(
            row + " is predicted as " + explanation.headline(),
            shown.stream().map(reason -> reason.description() + ": " + reason.amount()).toList(),
            IntStream.range(0, parts.length).toArray(),
            2 * REASONS,
            Map.of("", parts));
    CategoryPlot plot = chart.getCategoryPlot();
    plot.getDomainAxis().setMaximumCategoryLabelLines(REASON_LINES);
    if (!explanation.isByAttribute()) {
      plot.getRangeAxis().setLabel("the atom's contribution");
      plot.setNoDataMessage("No atom stands out for this row.");
      return Picture.of(chart);
    }
    plot.setNoDataMessage("No attribute moves this row from the usual prediction.");
    if (explanation.className().isEmpty()) {
      plot.getRangeAxis().setLabel("change in the prediction");
    } else {
      plot.getRangeAxis()
          .setLabel(Charts.printable("change in the probability of " + explanation.className()));
      // Changes that round to nothing must not fill the chart.
      plot.getRangeAxis().setAutoRangeMinimumSize(0.1);
    }
    return Picture.of(chart);
  }
}
