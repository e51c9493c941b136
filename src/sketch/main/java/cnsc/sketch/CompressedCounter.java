package cnsc.sketch;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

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

  /** The sums Σ count·hⁿ for n = 0, 1 and 2, where h is a hash of the key between 0 and 1. */
  private static final int HASH_SUMS = 3;

  private final double alpha;
  private final int size;
  private final long seed;

  /** The projections, and then the {@link #HASH_SUMS}. */
  private final double[] counters;

  /**
   * What rounding has taken from each counter (Knuth's two-sum). At small α one key's term can be
   * 10³⁰ times the rest, and may be taken away again.
   */
  private final double[] residues;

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
    this.size = size;
    counters = new double[size + HASH_SUMS];
    residues = new double[size + HASH_SUMS];
  }

  /** Opens what {@link #toBytes} gave. Other or damaged bytes are refused. */
  public static CompressedCounter fromBytes(byte[] bytes) {
    ByteBuffer in = ByteForm.COUNTER.read(bytes);
    CompressedCounter counter =
        new CompressedCounter(in.getDouble(), (int) in.getLong(), in.getLong());
    counter.turnover = in.getDouble();
    Arrays.setAll(counter.counters, j -> in.getDouble());
    Arrays.setAll(counter.residues, j -> in.getDouble());
    return counter;
  }

  /** The settings and all that was counted: 88 bytes, and 16 for each counter. */
  public byte[] toBytes() {
    return ByteForm.COUNTER.write(
        4 + 2 * counters.length,
        out -> {
          out.putDouble(alpha).putLong(size).putLong(seed).putDouble(turnover);
          Arrays.stream(counters).forEach(out::putDouble);
          Arrays.stream(residues).forEach(out::putDouble);
        });
  }

  /** Changes one key's count, at the cost of one random number for each counter. */
  public void add(String key, double change) {
    Checks.require(Double.isFinite(change), "A change is missing or infinite: give a number.");
    long stream = Hashing.stream(seed, key.length());
    for (int c = 0; c < key.length(); c++) {
      stream = Hashing.of(stream, key.charAt(c));
    }
    for (int j = 0; j < size && change != 0; j++) {
      add(j, change * Stable.skewed(alpha, stream, j));
    }
    double hash = Hashing.uniform(stream, -1);
    for (int n = 0; n < HASH_SUMS; n++) {
      add(size + n, change * Math.pow(hash, n));
    }
    turnover += Math.abs(change);
  }

  /** Adds all that another counter with the same settings has seen. */
  public void merge(CompressedCounter other) {
    Checks.require(
        alpha == other.alpha && seed == other.seed && size == other.size,
        "Only counters with the same alpha, size and seed can be merged.");
    for (int j = 0; j < counters.length; j++) {
      double residue = other.residues[j];
      add(j, other.counters[j]);
      add(j, residue);
    }
    turnover += other.turnover;
  }

  /** The exact sum of the counts. */
  public double total() {
    return sum(size);
  }

  /**
   * Estimates Σ count^α.
   *
   * @throws IllegalStateException if the counters show that some count is negative
   */
  public double moment() {
    double[] sums = IntStream.range(0, size).mapToDouble(this::sum).toArray();
    if (isEmpty(sums)) {
      return 0;
    }
    if (hasOneKey()) {
      return Math.pow(total(), alpha);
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

  /**
   * Estimates the Rényi entropy of order α in nats, which is Shannon's as α nears 1. It is never
   * negative, and exactly 0 if at most one key has a count.
   */
  public double entropy() {
    double moment = moment();
    return moment == 0 || hasOneKey()
        ? 0
        : Math.max(0, (Math.log(moment) - alpha * Math.log(total())) / (1 - alpha));
  }

  /**
   * The keys' hashes, weighted by their counts, have no variance only if one key has all counts.
   * Rounding moves each sum by at most an ulp of the turnover, and this expression by eight.
   */
  private boolean hasOneKey() {
    double mean = sum(size + 1) / total();
    return Math.abs(sum(size + 2) - mean * sum(size + 1)) <= 8 * Math.ulp(turnover);
  }

  private double sum(int j) {
    return counters[j] + residues[j];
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
    double total = total();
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
