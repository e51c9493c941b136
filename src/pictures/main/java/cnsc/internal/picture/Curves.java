package cnsc.internal.picture;

import cnsc.Iteration;
import cnsc.Sweep;
import java.awt.BasicStroke;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** The course of a fit, and the result of a sweep. */
public final class Curves {
  private Curves() {}

  /** Estimates and exact values are separate series. */
  public static JFreeChart loss(List<Iteration> history) {
    XYSeries estimates = new XYSeries("estimated");
    XYSeries exact = new XYSeries("on all of the data");
    for (int t = 0; t < history.size(); t++) {
      (history.get(t).estimate() ? estimates : exact).add(t + 1, history.get(t).loss(), false);
    }
    XYSeriesCollection data = new XYSeriesCollection(estimates);
    data.addSeries(exact);
    XYLineAndShapeRenderer lines = new XYLineAndShapeRenderer(true, false);
    lines.setSeriesVisibleInLegend(0, !estimates.isEmpty());
    lines.setSeriesShapesVisible(1, exact.getItemCount() < 20);
    return Charts.lines("", Charts.wholeAxis("iteration"), Charts.axis("loss"), data, lines);
  }

  /**
   * The held-out error with its standard error, and the atoms' stability, by number of atoms. The
   * choice is marked.
   */
  public static JFreeChart sweep(Sweep sweep) {
    Map<Integer, Double> doubts = sweep.uncertainties();
    YIntervalSeries errors = new YIntervalSeries("error on held-out values");
    sweep
        .errors()
        .forEach(
            (atoms, error) -> {
              double doubt = doubts.getOrDefault(atoms, 0.0);
              errors.add(atoms, error, error - doubt, error + doubt);
            });
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    data.addSeries(errors);
    DeviationRenderer band = new DeviationRenderer(true, true);
    band.setSeriesFillPaint(0, Charts.COLOURS.get(0));
    band.setAlpha(0.2f);
    JFreeChart chart =
        Charts.lines(
            sweep.toString(),
            Charts.wholeAxis("atoms"),
            Charts.axis(
                String.format(Locale.ROOT, "error (the means: %.3g)", sweep.errorOfMeans())),
            data,
            band);
    XYSeries stability = new XYSeries("stability between fits");
    sweep.stabilities().forEach(stability::add);
    XYLineAndShapeRenderer line = new XYLineAndShapeRenderer();
    line.setSeriesPaint(0, Charts.COLOURS.get(2));
    NumberAxis right = Charts.styled(new NumberAxis("stability"));
    right.setRange(0, 1.02);
    XYPlot plot = chart.getXYPlot();
    plot.setRangeAxis(1, right);
    plot.setDataset(1, new XYSeriesCollection(stability));
    plot.setRenderer(1, line);
    plot.mapDatasetToRangeAxis(1, 1);
    plot.addDomainMarker(new ValueMarker(sweep.choice(), Charts.ACCENT, new BasicStroke(1)));
    return Charts.chart(sweep.toString(), plot, true);
  }
}
