package cnsc.internal.data;

import cnsc.Options.Negative;
import cnsc.Options.Scale;
import cnsc.internal.math.Heap;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The training rows, prepared and in single precision.
 *
 * @param gaps null if no value is missing; otherwise the block holds a first guess for each
 */
public record Training(Preparation preparation, Block block, @Nullable Gaps gaps) {
  /** Squared row lengths within this factor of 1 leave every sum far inside a float's range. */
  private static final double SAFE_RANGE = 0x1p40;

  /**
   * Converts a table. Most tables need no preparation, so the first attempt assumes that, and the
   * rows are surveyed only if it proves wrong.
   *
   * @param workingBytes what the fit needs beside the rows, so that it is refused before they load
   */
  public static Training load(
      Table table, Settings settings, double workingBytes, Workers workers) {
    if (table.size() == 0 || table.width() == 0) {
      throw new IllegalArgumentException(
          "There is nothing to learn from: the data has no "
              + (table.size() == 0 ? "rows." : "attributes."));
    }
    float[] weights = weights(table);
    Layout layout = Layout.suiting(table);
    Heap.require(
        workingBytes + table.size() * layout.bytesPerRow(table),
        "use fewer atoms, rows or attributes");
    if (settings.get(Setting.SCALE) == Scale.NONE) {
      Preparation none = Preparation.none(table);
      Block block = layout.load(table, none, weights, workers);
      if (needsNoPreparation(block, settings)) {
        return new Training(none, block, null);
      }
      block.release();
    }
    Survey survey = new Survey(table.width(), Survey.Rules.of(settings));
    survey.add(table);
    Preparation preparation = survey.preparation(table.names());
    if (!survey.foundGaps()) {
      return new Training(preparation, layout.load(table, preparation, weights, workers), null);
    }
    Heap.require(
        workingBytes + 3.0 * table.size() * layout.bytesPerRow(table),
        "use fewer atoms, rows or attributes");
    Gaps gaps = new Gaps(table, preparation, layout, weights);
    return new Training(preparation, gaps.withMeans(workers), gaps);
  }

  /** ‖X‖² over the observed values. */
  public double energy() {
    return gaps == null ? block.energy() : gaps.energy();
  }

  /** The root mean square length of a row's observed values. */
  public double typicalLength() {
    return Math.sqrt(energy() / block.totalWeight());
  }

  private static boolean needsNoPreparation(Block block, Settings settings) {
    double typical = block.energy() / block.totalWeight();
    return typical > 1 / SAFE_RANGE
        && typical < SAFE_RANGE
        && (!block.hasNegatives() || Survey.Rules.of(settings).negative() == Negative.KEEP);
  }

  /** The weights, with the largest scaled to between 1 and 2. */
  private static float[] weights(Table table) {
    double[] weights = new double[table.size()];
    Arrays.setAll(weights, table::checkedWeight);
    double largest = weights[Vectors.largest(weights)];
    if (largest == 0) {
      throw new IllegalArgumentException(
          "Every row has weight 0: give some row a positive weight.");
    }
    float[] scaled = new float[weights.length];
    double unit = Math.scalb(1.0, Math.getExponent(largest));
    for (int i = 0; i < weights.length; i++) {
      scaled[i] = (float) (weights[i] / unit);
    }
    return scaled;
  }
}
