package cnsc.internal.math;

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
   * A gap counts as a zero of this weight, which bounds the code of an atom that hardly shows in a
   * row's other values.
   */
  public static final double GAP_WEIGHT = 0.001;

  private Deviance() {}

  public static double of(double count, double mean) {
    return count > 0 ? count * Math.log(count / mean) - count + mean : mean;
  }
}
