package cnsc.sketch;

/** Random numbers as functions of their place, so that no matrix of them is stored. */
final class Hashing {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  /** Number {@code index} of the SplitMix64 stream that starts at {@code state}. */
  static long of(long state, long index) {
    long z = state + (index + 1) * GOLDEN;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  /** The state of a column's own stream. */
  static long stream(long seed, long column) {
    return of(of(seed, 0), column);
  }

  /** Strictly between 0 and 1. */
  static double uniform(long stream, long index) {
    return ((of(stream, index) >>> 12) + 0.5) * 0x1p-52;
  }
}
