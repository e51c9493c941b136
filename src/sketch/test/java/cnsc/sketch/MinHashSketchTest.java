package cnsc.sketch;

import static cnsc.sketch.Simulation.check;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Resemblances against exact values and variances. */
class MinHashSketchTest {
  private static final int K = 64;
  private static final long[] A = LongStream.range(0, 30).toArray();
  private static final long[] B = LongStream.range(10, 40).toArray();
  private static final long[] C = LongStream.range(15, 50).toArray();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8, 64})
  void twoSets(int bits) {
    double chance = Math.pow(2, -bits);
    double agreement = chance + (1 - chance) * 0.5;
    check(
        seed -> {
          MinHashSketch sketch = new MinHashSketch(bits, K, seed);
          return sketch.resemblance(sketch.of(A), sketch.of(B));
        },
        0.5,
        agreement * (1 - agreement) / Math.pow(1 - chance, 2) / K);
  }

  /**
   * The variance is that of Li, König and Gui (2010), with T the sum of the pairs' resemblances.
   */
  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void threeSets(int bits) {
    double labels = Math.pow(2, bits);
    double exact = 15.0 / 50;
    double pairs = 20.0 / 40 + 15.0 / 50 + 25.0 / 40;
    double variance =
        (1 + (labels - 3) * pairs + (labels * labels - 6 * labels + 10) * exact)
                / ((labels - 1) * (labels - 2))
            - exact * exact;
    check(
        seed -> {
          MinHashSketch sketch = new MinHashSketch(bits, K, seed);
          return sketch.resemblance(sketch.of(A), sketch.of(B), sketch.of(C));
        },
        exact,
        variance / K);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 33, 63})
  void aHashTakesOnlyItsBits(int bits) {
    MinHashSketch sketch = new MinHashSketch(bits, 256, 1);
    long[] packed = sketch.of(A);
    long[] whole = new MinHashSketch(64, 256, 1).of(A);

    assertThat(packed.length * Long.BYTES).isEqualTo(32 * bits);
    for (int j = 0; j < 256; j++) {
      assertThat(sketch.hash(packed, j)).isEqualTo(whole[j] & ((1L << bits) - 1));
    }
  }
}
