package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Row;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The generalised Kullback–Leibler divergence Σ x·log(x/y) − x + y, which is half of Poisson's
 * deviance.
 */
public final class Deviance {
  /**
   * Each mean y gets this share of its row's mean count, so that a count where every atom is zero
   * has a finite loss.
   */
  public static final double FLOOR = 1e-9;

  /**
   * At least this share of an atom counts as observed, which bounds the code of one that lies in a
   * row's gaps.
   */
  public static final double LEAST_VISIBLE = 0.001;

  private static final int FRACTION_BITS = 23;
  private static final int ROOT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));
  private static final float LOG_TWO = (float) Math.log(2);

  private Deviance() {}

  public static double of(double count, double mean) {
    return count > 0 ? count * Math.log(count / mean) - count + mean : mean;
  }

  /**
   * The logarithm to five digits, for a loop's estimate of its loss. With x = 2ᵉ·m and m between √½
   * and √2, log m = 2·atanh((m − 1)/(m + 1)), of whose series it takes three terms.
   */
  public static float roughLog(float x) {
    int bits = Float.floatToRawIntBits(x);
    int exponent = (bits - ROOT_HALF_BITS) >> FRACTION_BITS;
    float m = Float.intBitsToFloat(bits - (exponent << FRACTION_BITS));
    float s = (m - 1) / (m + 1);
    return exponent * LOG_TWO + s * (2 + s * s * (2f / 3 + s * s * (2f / 5)));
  }

  /**
   * The deviance of a sparse row from its total, spread over its observed attributes by their usual
   * shares.
   */
  static double fromBackground(Row row, Mask mask, double[] background) {
    double total = StatUtils.sum(row.values(), 0, row.count());
    double seen =
        (mask.listsGaps() ? 1 : 0)
            + mask.sign() * Vectors.sum(Vectors.picked(background, mask.columns()));
    double deviance = 0;
    for (int t = 0; t < row.count(); t++) {
      double mean =
          total * (background[row.column(t)] / Math.max(FLOOR, seen) + FLOOR / background.length);
      deviance += row.value(t) > 0 ? row.value(t) * Math.log(row.value(t) / mean) : 0;
    }
    return deviance;
  }
}
