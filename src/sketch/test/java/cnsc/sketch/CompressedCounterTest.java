package cnsc.sketch;

import static cnsc.sketch.Simulation.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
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
            : alpha < 2
                ? 3 * Math.pow((Math.pow(2, alpha) - 2) / Math.log(4), 2)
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

  @Test
  void aHeavyTailedTermCanBeTakenAwayAgain() {
    CompressedCounter counter = new CompressedCounter(0.1, 1000, 1);
    counter.add("a", 1);
    counter.add("b", 1);
    counter.add("b", -1);

    assertThat(counter.moment()).isCloseTo(1, within(0.15));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.999, 1.001, 1.1})
  void theEntropyHasItsStatedErrorOnBothSidesOfOne(double alpha) {
    DescriptiveStatistics errors = new DescriptiveStatistics();
    for (int seed = 0; seed < 30; seed++) {
      CompressedCounter counter = new CompressedCounter(alpha, 1000, seed);
      IntStream.range(0, 100).forEach(key -> counter.add("key" + key, 1));
      errors.addValue(counter.entropy() - Math.log(100));
    }

    assertThat(errors.getQuadraticMean()).isLessThan(1.4 * Math.sqrt(3.0 / 1000));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 0.999, 1.2, 2})
  void oneKeyHasNoEntropyAndNoStreamHasLess(double alpha) {
    for (int seed = 0; seed < 30; seed++) {
      CompressedCounter counter = new CompressedCounter(alpha, K, seed);
      IntStream.range(0, 100).forEach(i -> counter.add("kept", 0.1 * i));
      counter.add("gone", 0.7);
      assertThat(counter.entropy()).isNotNegative();
      counter.add("gone", -0.7);
      assertThat(counter.entropy()).isZero();
      assertThat(counter.moment()).isCloseTo(Math.pow(495, alpha), within(1e-6));
    }
  }
}
