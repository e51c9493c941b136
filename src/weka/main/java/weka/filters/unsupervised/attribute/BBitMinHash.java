package weka.filters.unsupervised.attribute;

import cnsc.internal.weka.FilterCommand;
import cnsc.internal.weka.Nonzeros;
import cnsc.internal.weka.Overlap;
import cnsc.internal.weka.PassThrough;
import cnsc.internal.weka.SketchFilter;
import cnsc.sketch.MinHashSketch;
import cnsc.spi.Setting;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Instance;
import weka.core.Instances;

/** Replaces the numeric attributes by sparse indicators of hashes of the set that is nonzero. */
public final class BBitMinHash extends SketchFilter {
  private static final long serialVersionUID = 1;
  private static final int MOST_ATTRIBUTES = 1_000_000;
  private static final Setting<Integer> BITS =
      Setting.whole(
          "bits", "B", 4, 1, "", "The bits kept of each hash, which then takes 2^bits attributes.");

  /**
   * Rows that resemble each other more than this differ by less than the error of the default
   * sketch, which is up to 0.5 / √100.
   */
  private static final double ALIKE = 0.95;

  /** Of the first batch, while it lasts. */
  private transient @Nullable Overlap overlap;

  public BBitMinHash() {}

  public static void main(String[] arguments) {
    FilterCommand.run(new BBitMinHash(), arguments);
  }

  @Override
  public String globalInfo() {
    return "Takes each row as the set of its nonzero numeric attributes, and replaces them by"
        + " sparse indicators of its b-bit minwise hashes (Li and Koenig, 2010). The inner"
        + " product of two such rows grows with the sets' resemblance, which suits linear"
        + " classifiers. The class and all other attributes pass through.";
  }

  @Override
  protected Setting<?> ownSetting() {
    return BITS;
  }

  @Override
  protected int width() {
    MinHashSketch sketcher = sketcher();
    if (sketcher.size() * Math.pow(2, sketcher.bits()) > MOST_ATTRIBUTES) {
      throw new IllegalArgumentException(
          "The output would have over 1,000,000 attributes: lower the bits (-B) or the size (-K).");
    }
    return sketcher.size() << sketcher.bits();
  }

  @Override
  protected String prefix() {
    return "hash";
  }

  @Override
  protected Instance sketch(Instance source, Nonzeros row, PassThrough output, Instances header) {
    if (overlap != null) {
      overlap.add(row.columns());
    }
    MinHashSketch sketcher = sketcher();
    long[] sketch = sketcher.of(row.columns());
    return output.indicatorRow(
        source,
        IntStream.range(0, sketch.length == 0 ? 0 : sketcher.size())
            .map(j -> (j << sketcher.bits()) + (int) sketcher.hash(sketch, j))
            .toArray(),
        header);
  }

  @Override
  protected void reset() {
    super.reset();
    overlap = new Overlap();
  }

  /** A stream shows only at its end that it is dense. Later batches may hold any rows. */
  @Override
  public boolean batchFinished() throws Exception {
    if (overlap != null && overlap.resemblance() > ALIKE) {
      throw new IllegalArgumentException(
          "BBitMinHash sees only which attributes are nonzero, and those are nearly the same in all"
              + " rows: use StableProjection, or put Discretize and NominalToBinary -A first.");
    }
    overlap = null;
    return super.batchFinished();
  }

  private MinHashSketch sketcher() {
    return new MinHashSketch(getBits(), getSize(), getSeed());
  }

  public int getBits() {
    return Integer.parseInt(text(BITS));
  }

  public void setBits(int value) {
    set(BITS, value);
  }

  public String bitsTipText() {
    return BITS.help();
  }
}
