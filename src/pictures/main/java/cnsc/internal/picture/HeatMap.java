package cnsc.internal.picture;

import java.awt.Color;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.DefaultXYZDataset;

/** Mean codes, with a line for each class and a column for each atom. */
public final class HeatMap {
  private static final int SHADES = 64;
  private static final int LONGEST_LABEL = 30;

  private HeatMap() {}

  /** The classes come from the top down, in the map's order. */
  public static JFreeChart of(Map<String, double[]> meanCodes) {
    double[][] means = meanCodes.values().toArray(double[][]::new);
    int atoms = means[0].length;
    double[][] cells = new double[3][means.length * atoms];
    Arrays.setAll(cells[0], t -> t % atoms + 1);
    Arrays.setAll(cells[1], t -> Math.floorDiv(t, atoms));
    Arrays.setAll(cells[2], t -> means[t / atoms][t % atoms]);
    DefaultXYZDataset data = new DefaultXYZDataset();
    data.addSeries("mean code", cells);
    XYBlockRenderer blocks = new XYBlockRenderer();
    blocks.setPaintScale(shades(Math.min(0, StatUtils.min(cells[2])), StatUtils.max(cells[2])));
    SymbolAxis classes =
        new SymbolAxis(
            "",
            meanCodes.keySet().stream()
                .map(name -> name.substring(0, Math.min(LONGEST_LABEL, name.length())))
                .map(Charts::printable)
                .toArray(String[]::new));
    classes.setInverted(true);
    classes.setGridBandsVisible(false);
    JFreeChart chart =
        Charts.lines("Mean code by class", Charts.atomAxis(atoms), classes, data, blocks);
    PaintScaleLegend legend =
        new PaintScaleLegend(blocks.getPaintScale(), Charts.styled(new NumberAxis()));
    legend.setPosition(RectangleEdge.RIGHT);
    legend.setMargin(8, 8, 44, 8);
    chart.addSubtitle(legend);
    return chart;
  }

  private static LookupPaintScale shades(double least, double most) {
    double span = most > least ? most - least : 1;
    LookupPaintScale scale = new LookupPaintScale(least, least + span * 1.001, Color.WHITE);
    for (int s = 0; s < SHADES; s++) {
      float depth = (float) s / (SHADES - 1);
      scale.add(
          least + span * s / SHADES, new Color(1 - depth, 1 - 0.75f * depth, 1 - 0.45f * depth));
    }
    return scale;
  }
}
