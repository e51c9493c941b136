package cnsc.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The kernel adds its terms one by one in order, to the bit, at awkward lengths. */
class KernelTest {
  private static final int INPUTS = 11;
  private static final int OUTPUTS = 7;
  private static final int[] ROWS = {10, 2, 7, 0, 5, 3, 9, 1, 8};

  private final Random random = new Random(1);

  static IntStream lengths() {
    return IntStream.of(1, 7, 8, 9, 15, 16, 17, 25, 31, 33, 47, 50, 63, 65, 79, 100, 129, 385);
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void multiply(int length) {
    float[][] factors = matrix(OUTPUTS, INPUTS + 2);
    float[][] in = matrix(INPUTS, length + 5);
    float[][] out = matrix(OUTPUTS, length + 5);
    float[][] expected = Vectors.copy(out);
    for (int p = 0; p < OUTPUTS; p++) {
      for (int q = 0; q < INPUTS; q++) {
        addTerm(factors[p][2 + q], in[q], expected[p], 3, 3 + length);
      }
    }
    Kernel.multiply(factors, 2, OUTPUTS, INPUTS, in, out, 3, 3 + length);
    assertThat(out).isDeepEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void gatherAndScatter(int length) {
    float[] weights = matrix(1, ROWS.length)[0];
    for (int end = 1; end <= ROWS.length; end++) {
      float[][] rows = matrix(INPUTS, length + 1);
      float[][] sums = {rows[4].clone(), rows[4].clone()};
      float[][] scattered = Vectors.copy(rows);
      for (int t = 1; t < end; t++) {
        addTerm(weights[t], rows[ROWS[t]], sums[0], 0, length);
        addTerm(weights[t], rows[4], scattered[ROWS[t]], 0, length);
      }
      Kernel.gather(weights, ROWS, 1, end, rows, sums[1], 0, length);

      Kernel.scatter(weights, ROWS, 1, end, rows[4], rows, length);
      assertThat(sums[0]).containsExactly(sums[1]);
      assertThat(rows).isDeepEqualTo(scattered);
    }
  }

  private static void addTerm(float weight, float[] in, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = Kernel.fma(weight, in[i], out[i]);
    }
  }

  private float[][] matrix(int rows, int length) {
    return Stream.generate(() -> Vectors.toFloats(random.doubles(length, -1, 1).toArray()))
        .limit(rows)
        .toArray(float[][]::new);
  }
}
