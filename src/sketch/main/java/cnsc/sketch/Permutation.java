package cnsc.sketch;

/** A random order of 0 to {@code length - 1}, computed place by place with a Feistel network. */
record Permutation(long length, long seed) {
  private static final int ROUNDS = 8;

  long of(long index) {
    int half = (Long.SIZE - Long.numberOfLeadingZeros(length) + 1) / 2;
    long mask = (1L << half) - 1;
    long place = index;
    // The network permutes up to four times as many; going round again stays a permutation.
    do {
      long left = place >>> half;
      long right = place & mask;
      for (int round = 0; round < ROUNDS; round++) {
        long mixed = left ^ (Hashing.of(Hashing.stream(seed, round), right) & mask);
        left = right;
        right = mixed;
      }
      place = (left << half) | right;
    } while (Long.compareUnsigned(place, length) >= 0);
    return place;
  }
}
