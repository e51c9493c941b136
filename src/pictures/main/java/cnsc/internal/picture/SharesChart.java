package cnsc.internal.picture;

import cnsc.Model;
import cnsc.spi.Naming;
import java.awt.Color;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.CombinedRangeCategoryPlot;
import org.jfree.chart.renderer.category.StackedBarRenderer;
import org.jfree.data.category.DefaultCategoryDataset;

/** What each row is made of, as a stacked bar. */
public final class SharesChart {
  /** The most rows that the chart draws. From a longer table it takes evenly spread rows. */
  private static final int MOST_ROWS = 200;

  public static final Dimension SIZE = new Dimension(960, 480);
  private static final int MOST_NAMED = 80;

  /** More groups than this would be too narrow to read. */
  private static final int MOST_GROUPS = 24;

  /** About so many letters fit side by side under the chart. */
  private static final int LETTERS = 130;

  /** A small group gets the room of one in so many bars, for its name. */
  private static final int NARROWEST = 25;

  private final List<String> atoms;
  private final DrawnRows drawn;
  private final List<Stack> bars = new ArrayList<>();

  private record Stack(String group, String label, double[] shares) {}

  /** Takes the number of all rows. */
  public SharesChart(Model model, long rows) {
    atoms = model.atomNames();
    drawn = DrawnRows.of(rows, MOST_ROWS);
  }

  /** Whether a row, counted from 0, is among those that are drawn. */
  public boolean wants(long row) {
    return drawn.test(row);
  }

  public void add(String label, double[] shares) {
    add("", label, shares);
  }

  /** Adds a row that belongs to a group, such as its class. */
  public void add(String group, String label, double[] shares) {
    bars.add(new Stack(group, label, shares));
  }

  /** The rows in the order in which they were added. */
  public JFreeChart chart() {
    return chart(Map.of("", bars), "");
  }

  /** The rows by group, then by the atom that leads them, then by that atom's share. */
  public JFreeChart sortedChart() {
    int[] coloured = coloured();
    ToIntFunction<Stack> leader =
        bar ->
            Arrays.stream(coloured)
                .boxed()
                .max(Comparator.comparingDouble(j -> bar.shares()[j]))
                .orElse(0);
    Comparator<Stack> order =
        Comparator.comparingInt(leader)
            .thenComparingDouble(bar -> -bar.shares()[leader.applyAsInt(bar)]);
    boolean grouped = bars.stream().map(Stack::group).distinct().count() <= MOST_GROUPS;
    Map<String, List<Stack>> groups =
        bars.stream()
            .sorted(order)
            .collect(
                Collectors.groupingBy(
                    bar -> grouped ? bar.group() : "", TreeMap::new, Collectors.toList()));
    return chart(
        groups.isEmpty() ? Map.of("", bars) : groups,
        groups.size() > 1 ? ", sorted by class and leading atom" : ", sorted by leading atom");
  }

  private JFreeChart chart(Map<String, List<Stack>> groups, String order) {
    NumberAxis axis = Charts.styled(new NumberAxis("share"));
    axis.setUpperMargin(0);
    CombinedRangeCategoryPlot whole = new CombinedRangeCategoryPlot(axis);
    groups.forEach(
        (name, members) -> {
          int weight = Math.max(members.size(), bars.size() / NARROWEST + 1);
          CategoryAxis along = BarCharts.upright(bars.size() <= MOST_NAMED);
          int letters = Math.max(2, LETTERS * weight / Math.max(1, bars.size()));
          along.setLabel(
              Charts.printable(
                  name.length() > letters ? name.substring(0, letters - 1) + "\u2026" : name));
          along.setLabelFont(Charts.TEXT);
          along.setCategoryMargin(bars.size() <= MOST_NAMED ? 0.1 : 0);
          DefaultCategoryDataset data = dataset(members);
          StackedBarRenderer stacks = BarCharts.stacked();
          stacks.setMaximumBarWidth(groups.size() > 1 ? 1 : stacks.getMaximumBarWidth());
          stacks.setDefaultSeriesVisibleInLegend(whole.getSubplots().isEmpty());
          IntStream.range(0, data.getRowCount()).forEach(s -> stacks.setSeriesPaint(s, colour(s)));
          whole.add(new CategoryPlot(data, along, null, stacks), weight);
        });
    JFreeChart chart =
        Charts.chart(
            (drawn.step() > 1 ? "Shares of one row in every " + drawn.step() : "Shares by row")
                + order,
            whole,
            true);
    /* Smoothed edges would leave pale seams between bars that touch. */
    chart.setAntiAlias(false);
    chart.setTextAntiAlias(true);
    return chart;
  }

  /** The atoms with the largest shares, which get a colour each. Any others share one. */
  private int[] coloured() {
    return IntStream.of(Naming.strongest(totals(), 2 * Charts.COLOURS.size() - 1))
        .sorted()
        .toArray();
  }

  private double[] totals() {
    double[] totals = new double[atoms.size()];
    bars.forEach(bar -> Arrays.setAll(totals, j -> totals[j] + Math.abs(bar.shares()[j])));
    return totals;
  }

  private DefaultCategoryDataset dataset(List<Stack> members) {
    int[] leading = coloured();
    boolean others = Arrays.stream(totals()).filter(total -> total > 0).count() > leading.length;
    DefaultCategoryDataset data = new DefaultCategoryDataset();
    for (int i = 0; i < members.size(); i++) {
      double[] row = members.get(i).shares().clone();
      BarCharts.Category label = new BarCharts.Category(i, members.get(i).label());
      for (int j : leading) {
        data.addValue(row[j], new BarCharts.Category(j, atoms.get(j)), label);
        row[j] = 0;
      }
      if (others) {
        data.addValue(StatUtils.sum(row), new BarCharts.Category(-1, "others"), label);
      }
    }
    return data;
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
