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

  /** Beyond this ratio and its inverse, the series of {@link #roughLogs} loses its fifth digit. */
  private static final float FAR = 1000;

  private Deviance() {}

  public static double of(double count, double mean) {
    return count > 0 ? count * Math.log(count / mean) - count + mean : mean;
  }

  /**
   * The logarithms of the first ratios, for a loop's estimate of its loss: to five digits. With s =
   * x^⅛, log x = 16·atanh((s − 1)/(s + 1)), of whose series it takes six terms. Unlike the
   * library's function, which is left for the few far ratios, that becomes vector code. A ratio of
   * 0 gets a finite value.
   */
  public static void roughLogs(float[] ratios, float[] logs, int count) {
    for (int t = 0; t < count; t++) {
      float half = (float) Math.sqrt(ratios[t]);
      float quarter = (float) Math.sqrt(half);
      float sum = (float) Math.sqrt(quarter) + 1;
      logs[t] = (ratios[t] - 1) / ((half + 1) * (quarter + 1) * sum * sum);
    }
    for (int t = 0; t < count; t++) {
      float u = logs[t];
      float v = u * u;
      logs[t] =
          u * (16 + v * (16f / 3 + v * (16f / 5 + v * (16f / 7 + v * (16f / 9 + v * (16f / 11))))));
    }
    for (int t = 0; t < count; t++) {
      if (ratios[t] > FAR || (ratios[t] * FAR < 1 && ratios[t] > 0)) {
        logs[t] = (float) Math.log(ratios[t]);
      }
    }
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
