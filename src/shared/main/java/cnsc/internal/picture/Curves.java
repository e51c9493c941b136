package cnsc.internal.picture;

import cnsc.Iteration;
import cnsc.Sweep;
import java.awt.BasicStroke;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The course of a fit, and the result of a sweep. */
public final class Curves {
  private Curves() {}

  /** Estimates and exact values are separate series. */
  public static JFreeChart loss(List<Iteration> history) {
    XYSeries estimates = new XYSeries("estimated from the sketch");
    XYSeries exact = new XYSeries("on all of the data");
    for (int t = 0; t < history.size(); t++) {
      (history.get(t).estimate() ? estimates : exact).add(t + 1, history.get(t).loss(), false);
    }
    XYSeriesCollection data = new XYSeriesCollection(estimates);
    data.addSeries(exact);
    XYLineAndShapeRenderer lines = new XYLineAndShapeRenderer(true, false);
    lines.setSeriesShapesVisible(1, exact.getItemCount() < 20);
    return Charts.lines("", Charts.wholeAxis("iteration"), Charts.axis("loss"), data, lines);
  }

  /** The held-out error by number of atoms, with the best marked. */
  public static JFreeChart sweep(Sweep sweep) {
    XYSeries series = new XYSeries("error");
    sweep.errors().forEach(series::add);

    JFreeChart chart =
        Charts.lines(
            sweep.toString(),
            Charts.wholeAxis("atoms"),
            Charts.axis("error on held-out values"),
            new XYSeriesCollection(series),
            new XYLineAndShapeRenderer());
    chart
        .getXYPlot()
        .addDomainMarker(new ValueMarker(sweep.best(), Charts.ACCENT, new BasicStroke(1)));
    return chart;
  }
}
