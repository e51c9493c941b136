package weka.filters.unsupervised.attribute;

import cnsc.internal.weka.FilterCommand;
import cnsc.internal.weka.Nonzeros;
import cnsc.internal.weka.PassThrough;
import cnsc.internal.weka.SketchFilter;
import cnsc.sketch.StableSketch;
import cnsc.spi.Setting;
import java.math.BigDecimal;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Replaces the numeric attributes by projections, from which {@link weka.core.StableDistance}
 * estimates distances.
 */
public final class StableProjection extends SketchFilter {
  private static final long serialVersionUID = 1;
  private static final Setting<Double> ORDER =
      Setting.number(
          "order",
          "P",
          2,
          "The p of the l_p distance to keep: above 0 and at most 2, or 4, or 6. 2 is Euclidean and"
              + " 1 Manhattan.");

  public StableProjection() {}

  public static void main(String[] arguments) {
    FilterCommand.run(new StableProjection(), arguments);
  }

  @Override
  public String globalInfo() {
    return "Replaces the numeric attributes by stable random projections (Li, 2008), which keep l_p"
        + " distances. StableDistance estimates those from the output. The class and all"
        + " other attributes pass through.";
  }

  @Override
  protected Setting<?> ownSetting() {
    return ORDER;
  }

  @Override
  protected int width() {
    return sketcher().width();
  }

  /** The names carry the order, so that the distance function cannot be set to another. */
  @Override
  protected String prefix() {
    return "l" + BigDecimal.valueOf(getOrder()).stripTrailingZeros().toPlainString() + "_";
  }

  @Override
  protected Instance sketch(Instance source, Nonzeros row, PassThrough output, Instances header) {
    return output.row(source, sketcher().of(row.columns(), row.values()), header);
  }

  private StableSketch sketcher() {
    return new StableSketch(getOrder(), getSize(), getSeed());
  }

  public double getOrder() {
    return Double.parseDouble(text(ORDER));
  }

  public void setOrder(double value) {
    set(ORDER, value);
  }

  public String orderTipText() {
    return ORDER.help();
  }
}
