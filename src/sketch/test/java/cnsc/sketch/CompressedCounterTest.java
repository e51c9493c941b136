package cnsc.sketch;

import static cnsc.sketch.Simulation.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moments and entropy against exact values and variances. */
class CompressedCounterTest {
  private static final int K = 100;
  private static final double[] COUNTS = {40, 11, 7, 3, 1, 1};

  /** Adds too much to each key in one counter, and takes it back in another. */
  private static CompressedCounter counted(double alpha, long seed) {
    CompressedCounter up = new CompressedCounter(alpha, K, seed);
    CompressedCounter down = new CompressedCounter(alpha, K, seed);
    for (int key = 0; key < COUNTS.length; key++) {
      up.add("word" + key, COUNTS[key] + 5);
      down.add("word" + key, -5);
    }
    up.merge(down);
    return up;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 0.99, 1.2, 2})
  void moments(double alpha) {
    double exact = Arrays.stream(COUNTS).map(count -> Math.pow(count, alpha)).sum();
    double relative =
        alpha < 1
            ? Math.pow(1 - alpha, 2) * (1 + 2 * alpha)
            : Math.PI * Math.PI * (alpha * alpha + 2 - 3 * Math.pow(2 - alpha, 2)) / 12;
    check(seed -> counted(alpha, seed).moment(), exact, exact * exact * relative / K);
  }

  @Test
  void entropy() {
    double exact =
        Arrays.stream(MathArrays.normalizeArray(COUNTS, 1))
            .map(share -> -share * Math.log(share))
            .sum();
    check(seed -> counted(0.999, seed).entropy(), exact, 3.0 / K);
  }

  @Test
  void anEmptiedStreamIsZeroAndANegativeCountIsRefused() {
    CompressedCounter counter = new CompressedCounter(0.999, 1000, 1);
    List.of(0.1, 0.2, -0.3).forEach(change -> counter.add("a", change));
    assertThat(counter.moment()).isZero();
    counter.add("a", 6);
    counter.add("b", -5);
    assertThatThrownBy(counter::entropy).hasMessageContaining("negative");
  }
}
