package cnsc.sketch;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Compressed Counting (Li, 2009): the moment Σ count^α and the entropy of counts that go up and
 * down, from a fixed number of counters. No count may be negative when they are read. For one
 * thread.
 */
public final class CompressedCounter {
  /** What is smaller than this share of all changes is rounding. */
  private static final double ROUNDING = 1e-12;

  /** Below this α, the terms of a counter can span more digits than it holds. */
  private static final double HEAVY_TAILED = 0.5;

  /** Above this α, the geometric mean has the smaller variance. */
  private static final double FAR_FROM_ONE = 1.8;

  private final double alpha;
  private final long seed;
  private final double[] counters;

  /**
   * What rounding has taken from each counter (Knuth's two-sum). At small α one key's term can be
   * 10³⁰ times the rest, and may be taken away again.
   */
  private final double[] residues;

  private double total;
  private double turnover;

  /** α is above 0 and at most 2, but not 1. For entropy, take it just below 1, such as 0.999. */
  public CompressedCounter(double alpha, int size, long seed) {
    Checks.require(
        alpha > 0 && alpha <= 2 && alpha != 1,
        "Alpha must be above 0 and at most 2, and not 1, whose moment is the total; it is "
            + alpha
            + ".");
    Checks.requireSize(size, 3);
    this.alpha = alpha;
    this.seed = seed;
    counters = new double[size];
    residues = new double[size];
  }

  /** Changes one key's count, at the cost of one random number for each counter. */
  public void add(String key, double change) {
    Checks.require(Double.isFinite(change), "A change is missing or infinite: give a number.");
    long stream = Hashing.stream(seed, key.length());
    for (int c = 0; c < key.length(); c++) {
      stream = Hashing.of(stream, key.charAt(c));
    }
    for (int j = 0; j < counters.length && change != 0; j++) {
      add(j, change * Stable.skewed(alpha, stream, j));
    }
    total += change;
    turnover += Math.abs(change);
  }

  /** Adds all that another counter with the same settings has seen. */
  public void merge(CompressedCounter other) {
    Checks.require(
        alpha == other.alpha && seed == other.seed && counters.length == other.counters.length,
        "Only counters with the same alpha, size and seed can be merged.");
    for (int j = 0; j < counters.length; j++) {
      double residue = other.residues[j];
      add(j, other.counters[j]);
      add(j, residue);
    }
    total += other.total;
    turnover += other.turnover;
  }

  /** The exact sum of the counts. */
  public double total() {
    return total;
  }

  /**
   * Estimates Σ count^α.
   *
   * @throws IllegalStateException if the counters show that some count is negative
   */
  public double moment() {
    double[] sums = MathArrays.ebeAdd(counters, residues);
    if (isEmpty(sums)) {
      return 0;
    }
    int k = sums.length;
    if (alpha > 1) {
      return byLaplaceTransform(sums);
    }
    // Li and Zhang (2011): E y^(−α/Δ) = F^(−1/Δ) / Δ, with Δ = 1 − α.
    double delta = 1 - alpha;
    double least = StatUtils.min(sums);
    double mean =
        Arrays.stream(sums).map(counter -> Math.pow(least / counter, alpha / delta)).sum() / k;
    double bias = 1 + delta * (1 + delta) * (3 - 2 * delta) / (2 * k);
    return Math.pow(least, alpha) * Math.pow(delta * mean, -delta) / bias;
  }

  /** Estimates the Rényi entropy of order α in nats, which is Shannon's as α nears 1. */
  public double entropy() {
    double moment = moment();
    return moment == 0 ? 0 : (Math.log(moment) - alpha * Math.log(total)) / (1 - alpha);
  }

  private void add(int j, double term) {
    double sum = counters[j] + term;
    double kept = sum - counters[j];
    residues[j] += (counters[j] - (sum - kept)) + (term - kept);
    counters[j] = sum;
  }

  /**
   * E exp(−s·y) = exp(F·s^α). The geometric mean gives an s at which that mean has the relative
   * variance 3/k; its own error in the entropy grows without bound as α nears 1.
   */
  private double byLaplaceTransform(double[] sums) {
    int k = sums.length;
    double pilot =
        Stable.geometricMean(alpha, sums) / Math.pow(Math.cos((2 - alpha) * Math.PI / (2 * k)), k);
    if (alpha > FAR_FROM_ONE) {
      return pilot;
    }
    double power = Math.log(4) / (Math.pow(2, alpha) - 2) / pilot;
    double s = Math.pow(power, 1 / alpha);
    double least = StatUtils.min(sums);
    double mean = Arrays.stream(sums).map(sum -> Math.exp(s * (least - sum))).sum() / k;
    double estimate = (Math.log(mean) - s * least + 1.5 / k) / power;
    return estimate > 0 ? estimate : pilot;
  }

  private boolean isEmpty(double[] sums) {
    if (!Arrays.stream(sums).allMatch(Double::isFinite)) {
      throw new IllegalStateException("A counter has overflowed: take alpha nearer to 1.");
    }
    double noise = ROUNDING * turnover;
    if (Math.abs(total) <= noise
        && StatUtils.percentile(Arrays.stream(sums).map(Math::abs).toArray(), 50)
            <= noise / Math.sqrt(ROUNDING)) {
      return true;
    }
    if (total <= noise || (alpha < 1 && StatUtils.min(sums) <= 0)) {
      throw new IllegalStateException(
          "Some count is negative: take away no more from a key than was added to it."
              + (total > noise && alpha < HEAVY_TAILED
                  ? " If none is, rounding has swallowed a counter, as it can at so small an alpha:"
                      + " take 0.5 or more."
                  : ""));
    }
    return false;
  }
}
