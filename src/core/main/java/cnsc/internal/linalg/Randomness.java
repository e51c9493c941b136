package cnsc.internal.linalg;

import java.util.SplittableRandom;

/** The uses of random numbers. Each has its own stream for every seed and index. */
public enum Randomness {
  START(1),
  SAMPLE(2),
  RANGE(3),
  ATTRIBUTE_PROJECTION(4),
  INSTANCE_PROJECTION(5),
  COLUMNS(6),

  EXCHANGE(7),
  HOLD_OUT(8);

  private final long salt;

  Randomness(long salt) {
    this.salt = salt;
  }

  public SplittableRandom generator(long seed) {
    return generator(seed, 0);
  }

  public SplittableRandom generator(long seed, long index) {
    return new SplittableRandom(mix(mix(mix(seed) + salt) + index));
  }

  /** A number in (0, 1] that depends on the seed and the index alone. */
  public double uniform(long seed, long index) {
    return 1 - generator(seed, index).nextDouble();
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
