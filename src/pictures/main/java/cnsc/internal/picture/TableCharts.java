package cnsc.internal.picture;

import cnsc.Description;
import cnsc.Model;
import cnsc.Schema;
import cnsc.spi.Naming;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.ui.RectangleEdge;

/**
 * Charts for a table, whose attributes differ in their units. Each attribute has one line, which is
 * labelled in the data's units. Its bar is the distance from the mean in standard deviations, so
 * that bars can be compared.
 */
public final class TableCharts {
  /** A chart has the most unusual attributes, up to so many. */
  private static final int MOST_LINES = 40;

  private static final String AXIS = "standard deviations from the mean";

  private final List<Schema.Usual> usual;
  private final List<Span> spans;

  /** Takes a model that these charts {@link #suit}. */
  public TableCharts(Model model) {
    usual = model.schema().usual();
    spans = Span.of(model);
  }

  /** Whether a model is of a table, and not of text, counts, spectra or images. */
  public static boolean suit(Model model) {
    return !model.schema().usual().isEmpty()
        && !Profiles.areNumbers(model.attributeNames())
        && AtomPictures.parts(model, 0).isEmpty();
  }

  /** A row beside its rebuild. A nominal attribute's bars are those of the row's label. */
  public Picture row(double[] original, double[] rebuilt) {
    String[] names = new String[original.length];
    double[] sizes = new double[original.length];
    double[] own = standardised(original);
    double[] fitted = standardised(rebuilt);
    for (Span span : spans) {
      boolean missing = Double.isNaN(original[span.from()]);
      int c = span.largest(missing ? rebuilt : original);
      names[c] =
          span.name()
              + (missing
                  ? " is missing"
                  : (span.labels().isEmpty() ? " " : " = ") + text(span, original))
              + " (rebuilt: "
              + text(span, rebuilt)
              + ")";
      // A gap is always shown, since its rebuild is news.
      sizes[c] = missing ? Double.MAX_VALUE : Math.abs(own[c]) + Double.MIN_NORMAL;
    }
    int[] lines = lines(sizes);
    JFreeChart chart =
        BarCharts.of(
            "The row beside its rebuild",
            Arrays.asList(names),
            lines,
            2 * lines.length,
            Map.of("original", own, "rebuilt", fitted));
    chart.getCategoryPlot().getRangeAxis().setLabel(AXIS);
    chart.getLegend().setPosition(RectangleEdge.TOP);
    return Picture.of(chart, BarCharts.height(lines.length + 2));
  }

  /**
   * A chart for each atom, all on one scale. A nominal attribute is shown by the label that is most
   * above its usual share.
   *
   * @param means for each atom, each column's mean in the rows that use it
   */
  public Picture profiles(List<String> titles, double[][] means) {
    double[][] distances = Arrays.stream(means).map(this::standardised).toArray(double[][]::new);
    List<String[]> names = new ArrayList<>();
    List<int[]> lines = new ArrayList<>();
    double farthest = Double.MIN_NORMAL;
    int longest = 0;
    for (int j = 0; j < means.length; j++) {
      String[] own = new String[usual.size()];
      double[] sizes = new double[own.length];
      for (Span span : spans) {
        int c = span.largest(distances[j]);
        if (!Double.isNaN(distances[j][c])) {
          own[c] = trait(span, c, means[j][c]).toString();
          sizes[c] = Math.abs(distances[j][c]) + Double.MIN_NORMAL;
          farthest = Math.max(farthest, sizes[c]);
          longest = Math.max(longest, own[c].length());
        }
      }
      names.add(own);
      lines.add(lines(sizes));
    }
    int count = Math.min(MOST_LINES, spans.size());
    double reach = 1.05 * farthest;
    return Grid.ofCharts(
        means.length,
        new Dimension(BarCharts.width(longest), BarCharts.height(count)),
        j -> {
          JFreeChart chart =
              BarCharts.of(
                  titles.get(j),
                  Arrays.asList(names.get(j)),
                  lines.get(j),
                  count,
                  Map.of("", distances[j]));
          chart.getCategoryPlot().getRangeAxis().setLabel(AXIS);
          chart.getCategoryPlot().getRangeAxis().setRange(-reach, reach);
          chart.getCategoryPlot().setNoDataMessage("No row uses this atom.");
          return chart;
        });
  }

  private Description.Trait trait(Span span, int column, double mean) {
    double overall = usual.get(column).mean();
    return span.labels().isEmpty()
        ? new Description.Mean(span.name(), mean, overall)
        : new Description.Label(span.name(), span.label(column), mean, overall);
  }

  private String text(Span span, double[] row) {
    int c = span.largest(row);
    if (span.labels().isEmpty()) {
      return Naming.rounded(row[c], usual.get(c).deviation());
    }
    return row[c] > 0 ? span.label(c) : "no known label";
  }

  /** The columns that get a line, in the table's order. */
  private static int[] lines(double[] sizes) {
    return IntStream.of(Naming.strongest(sizes, MOST_LINES)).sorted().toArray();
  }

  /** A constant column has no bar. */
  private double[] standardised(double[] row) {
    double[] distances = new double[row.length];
    Arrays.setAll(
        distances,
        c ->
            usual.get(c).deviation() > 0
                ? (row[c] - usual.get(c).mean()) / usual.get(c).deviation()
                : Double.NaN);
    return distances;
  }
}
