package cnsc.internal.data;

import cnsc.Options.Scale;
import cnsc.internal.math.Heap;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;

/** The training rows, prepared and in single precision. */
public record Training(Preparation preparation, Block block) {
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
        return new Training(none, block);
      }
      block.release();
    }
    Preparation preparation = Survey.prepare(table, weights, settings);
    return new Training(preparation, layout.load(table, preparation, weights, workers));
  }

  private static boolean needsNoPreparation(Block block, Settings settings) {
    double typical = block.energy() / block.totalWeight();
    return typical > 1 / SAFE_RANGE
        && typical < SAFE_RANGE
        && (!block.hasNegatives() || Survey.keepsNegatives(settings));
  }

  /** The weights, with the largest scaled to between 1 and 2. */
  private static float[] weights(Table table) {
    double[] weights = new double[table.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = table.weight(i);
      if (!(weights[i] >= 0 && weights[i] < Double.POSITIVE_INFINITY)) {
        throw new IllegalArgumentException(
            "The weight of "
                + table.describeRow(i)
                + " is "
                + weights[i]
                + ": weights must be finite and not negative.");
      }
    }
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
