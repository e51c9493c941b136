package cnsc.sketch;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Random projections that keep Σ|x − x′|^p (Li, 2008; Li, Mahoney and She, 2010). Up to p = 2 they
 * are linear, so the sketch of a sum is the sum of the sketches.
 *
 * @param order p: above 0 and at most 2, or 4, or 6
 * @param size k, the number of projections
 */
public record StableSketch(double order, int size, long seed) {
  /**
   * A projection resolves a distance of 10^(−16p) of a row's own size. Above COARSE that is
   * negligible, and below FINE even equal sketches may be of different rows.
   */
  private static final double COARSE = 0.45;

  private static final double FINE = 0.15;

  /**
   * The share of the projections that must show a difference, as those that are left out are the
   * smaller ones.
   */
  private static final double RESOLVED = 0.8;

  public StableSketch {
    Checks.require(
        (order > 0 && order <= 2) || order == 4 || order == 6,
        "The order must be above 0 and at most 2, or 4, or 6, not " + order + ".");
    Checks.requireSize(size, 2);
  }

  /** The values in a sketch: k, or at p = 4 and 6, k for each lower power and then Σxᵖ. */
  public int width() {
    return order <= 2 ? size : powers() * size + 1;
  }

  /** Sketches a row, given its values in ascending columns. */
  public double[] of(long[] columns, double[] values) {
    Checks.requireRow(columns, values);
    double[] sketch = new double[width()];
    for (int t = 0; t < columns.length; t++) {
      if (values[t] != 0) {
        add(Hashing.stream(seed, columns[t]), values[t], sketch);
      }
    }
    Checks.require(
        Arrays.stream(sketch).allMatch(Double::isFinite),
        "A projection overflows: scale the data down, or take an order nearer to 2.");
    return sketch;
  }

  /** Σ|x − x′|^p, without bias. At p = 4 and 6 it can be negative. */
  public double distance(double[] first, double[] second) {
    Checks.requireLength(width(), first.length, second.length);
    if (order <= 2) {
      double[] difference = MathArrays.ebeSubtract(first, second);
      return order == 2 ? product(difference, 0, difference, 0) : fromResolved(difference, first);
    }
    // The binomial expansion of (x − x′)^p; its two outer terms are exact.
    double sum = first[width() - 1] + second[width() - 1];
    for (int a = 1; a <= powers(); a++) {
      sum +=
          (a % 2 == 0 ? 1.0 : -1.0)
              * CombinatoricsUtils.binomialCoefficientDouble((int) order, a)
              * product(first, a - 1, second, powers() - a);
    }
    return sum;
  }

  /** Σ x·x′, without bias. The order must be 2 or more. */
  public double innerProduct(double[] first, double[] second) {
    Checks.require(order >= 2, "Inner products need normal projections: take the order 2.");
    Checks.requireLength(width(), first.length, second.length);
    return product(first, 0, second, 0);
  }

  /**
   * Estimates a distance from the projections that rounding has not erased. Small orders have such
   * heavy tails that what two rows share can round their difference out of a projection.
   */
  private double fromResolved(double[] difference, double[] first) {
    double[] resolved =
        IntStream.range(0, size)
            .filter(j -> Math.abs(difference[j]) > Math.ulp(first[j]))
            .mapToDouble(j -> difference[j])
            .toArray();
    boolean same =
        resolved.length == 0
            && (order >= FINE || Arrays.stream(first).allMatch(value -> value == 0));
    Checks.require(
        same || order > COARSE || resolved.length >= Math.max(2, RESOLVED * size),
        "At the order "
            + order
            + ", rounding hides how these two rows differ: take an order of 0.5 or more.");
    return resolved.length < 2 ? 0 : Stable.geometricMean(order, resolved);
  }

  private int powers() {
    return order <= 2 ? 1 : (int) order - 1;
  }

  private void add(long stream, double value, double[] sketch) {
    for (int j = 0; j < size; j++) {
      double term = Stable.symmetric(Math.min(2, order), stream, j);
      for (int a = 0; a < powers(); a++) {
        term *= value;
        sketch[a * size + j] += term;
      }
    }
    if (order > 2) {
      sketch[width() - 1] += Math.pow(value, order);
    }
  }

  /**
   * Estimates the inner product of two rows' powers, counted from 0, from their projections. The
   * divisor 2 is the variance of the random entries.
   */
  private double product(double[] first, int firstPower, double[] second, int secondPower) {
    double sum = 0;
    for (int j = 0; j < size; j++) {
      sum += first[firstPower * size + j] * second[secondPower * size + j];
    }
    return sum / (2 * size);
  }
}
