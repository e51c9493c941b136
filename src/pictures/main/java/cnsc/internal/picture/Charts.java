package cnsc.internal.picture;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYDataset;

/** Charts in one plain style. */
public final class Charts {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  public static final List<Color> COLOURS =
      Stream.of(0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000, 0x999999)
          .map(Color::new)
          .toList();

  /** The colour that marks what the user has chosen. */
  public static final Color ACCENT = COLOURS.get(1);

  /**
   * The zero-width non-joiner, which Java does not draw, and which no SVG keeps behind a {@code &}.
   */
  static final String INVISIBLE = "\u200C";

  static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);

  static {
    // JFreeChart would draw upright labels as outlines, which in SVG cannot be searched or edited.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
  }

  private Charts() {}

  /** A line for each series, with a legend if there are several. */
  public static JFreeChart lines(String title, String x, String y, XYDataset data) {
    return lines(title, axis(x), axis(y), data, new XYLineAndShapeRenderer(true, false));
  }

  /**
   * Makes a chart with a line for each series, on the caller's axes and with the caller's renderer.
   */
  public static JFreeChart lines(
      String title, ValueAxis x, ValueAxis y, XYDataset data, XYItemRenderer renderer) {
    for (int series = 0; series < COLOURS.size(); series++) {
      renderer.setSeriesPaint(series, COLOURS.get(series));
      renderer.setSeriesStroke(series, new BasicStroke(1.6f));
    }
    return chart(
        title, new XYPlot(data, styled(x), styled(y), renderer), data.getSeriesCount() > 1);
  }

  /** An axis that spans its values, and need not include zero. */
  public static NumberAxis axis(String label) {
    NumberAxis axis = new NumberAxis(label);
    axis.setAutoRangeIncludesZero(false);
    return axis;
  }

  /**
   * A name as a label. Control characters become spaces, so that it stays on one line. JFreeSVG
   * does not escape an ampersand that begins an entity, so such a one gets an invisible mark behind
   * it.
   */
  static String printable(String text) {
    return text.replaceAll("\\p{Cntrl}", " ").replaceAll("&(?=\\w+;)", "&" + INVISIBLE);
  }

  /** Returns a name, with an ellipsis for its middle if it has more than so many letters. */
  public static String withoutMiddle(String name, int most) {
    return name.length() <= most
        ? name
        : name.substring(0, most / 2) + "\u2026" + name.substring(name.length() - most / 2);
  }

  static NumberAxis wholeAxis(String label) {
    NumberAxis axis = axis(label);
    axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
    return axis;
  }

  static NumberAxis atomAxis(int atoms) {
    NumberAxis axis = wholeAxis("atom");
    axis.setRange(0.5, atoms + 0.5);
    return axis;
  }

  static <A extends Axis> A styled(A axis) {
    axis.setLabelFont(TEXT);
    axis.setTickLabelFont(TEXT);
    return axis;
  }

  static JFreeChart chart(String title, Plot plot, boolean legend) {
    plot.setOutlineVisible(false);
    JFreeChart chart =
        new JFreeChart(printable(title), TEXT.deriveFont(Font.BOLD, 12), plot, legend);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(6, 2, 2, 2));
    if (legend) {
      chart.getLegend().setItemFont(TEXT);
    }
    return chart;
  }
}
