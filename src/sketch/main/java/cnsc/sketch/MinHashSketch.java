package cnsc.sketch;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * b-bit minwise hashing (Li and König, 2010; Li, König and Gui, 2010). The resemblance of sets is
 * the size of their intersection over that of their union.
 *
 * @param bits b, from 1 to 64
 * @param size k, the number of hashes
 */
public record MinHashSketch(int bits, int size, long seed) {
  public MinHashSketch {
    Checks.require(
        bits >= 1 && bits <= Long.SIZE, "The bits must be from 1 to 64, not " + bits + ".");
    Checks.requireSize(size, 1);
  }

  /**
   * The lowest b bits of each least hash of a set's members, packed into ⌈bk / 64⌉ numbers. The
   * empty set gives no numbers.
   */
  public long[] of(long[] members) {
    if (members.length == 0) {
      return new long[0];
    }
    long[] least = new long[size];
    Arrays.fill(least, Long.MAX_VALUE);
    for (long member : members) {
      long stream = Hashing.stream(seed, member);
      for (int j = 0; j < size; j++) {
        least[j] = Math.min(least[j], Hashing.of(stream, j));
      }
    }
    long[] packed = new long[words()];
    for (int j = 0; j < size; j++) {
      int word = j * bits / Long.SIZE;
      int shift = j * bits % Long.SIZE;
      packed[word] |= lowBits(least[j]) << shift;
      if (shift + bits > Long.SIZE) {
        packed[word + 1] = lowBits(least[j]) >>> (Long.SIZE - shift);
      }
    }
    return packed;
  }

  /** Unpacks hash {@code j}, counted from 0, from the sketch of a set that is not empty. */
  public long hash(long[] sketch, int j) {
    Checks.requireLength(words(), sketch.length);
    return unpack(sketch, Objects.checkIndex(j, size));
  }

  /**
   * Estimates the resemblance of two sets from their sketches. The estimate is unbiased, so it can
   * be a little below 0. An empty set resembles nothing.
   */
  public double resemblance(long[] first, long[] second) {
    if (first.length == 0 || second.length == 0) {
      return 0;
    }
    double chance = Math.pow(2, -bits);
    return (agreement(first, second, second) - chance) / (1 - chance);
  }

  /** Estimates the resemblance of three sets from their sketches, which need at least two bits. */
  public double resemblance(long[] first, long[] second, long[] third) {
    Checks.require(bits >= 2, "One bit says nothing of three sets: take at least two.");
    if (first.length == 0 || second.length == 0 || third.length == 0) {
      return 0;
    }
    double labels = Math.pow(2, bits);
    double pairs =
        resemblance(first, second) + resemblance(first, third) + resemblance(second, third);
    return (labels * labels * agreement(first, second, third) - (labels - 1) * pairs - 1)
        / ((labels - 1) * (labels - 2));
  }

  private double agreement(long[] first, long[] second, long[] third) {
    Checks.requireLength(words(), first.length, second.length, third.length);
    return (double)
            IntStream.range(0, size)
                .filter(
                    j ->
                        unpack(first, j) == unpack(second, j)
                            && unpack(first, j) == unpack(third, j))
                .count()
        / size;
  }

  private long unpack(long[] sketch, int j) {
    int word = j * bits / Long.SIZE;
    int shift = j * bits % Long.SIZE;
    long carried = shift + bits > Long.SIZE ? sketch[word + 1] << (Long.SIZE - shift) : 0;
    return lowBits((sketch[word] >>> shift) | carried);
  }

  private long lowBits(long hash) {
    return hash & (-1L >>> (Long.SIZE - bits));
  }

  private int words() {
    return (size * bits + Long.SIZE - 1) / Long.SIZE;
  }
}
