package cnsc.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;

/** Seeded rows, and estimates of their statistics over many seeds. */
final class Simulation {
  static final int WIDTH = 300;
  static final long[] COLUMNS = LongStream.range(0, WIDTH).toArray();
  private static final int SEEDS = 2000;

  private Simulation() {}

  /** Small counts in about this share of the columns. */
  static double[] row(double share, long seed) {
    Random random = new Random(seed);
    return DoubleStream.generate(() -> random.nextDouble() < share ? 1 + random.nextInt(4) : 0)
        .limit(WIDTH)
        .toArray();
  }

  static double sum(IntToDoubleFunction term) {
    return IntStream.range(0, WIDTH).mapToDouble(term).sum();
  }

  /** The mean must be within four standard errors, and the variance within 15% of the formula's. */
  static void check(LongToDoubleFunction estimator, double exact, double variance) {
    double[] estimates = LongStream.range(0, SEEDS).parallel().mapToDouble(estimator).toArray();
    assertThat(StatUtils.mean(estimates))
        .as("mean")
        .isCloseTo(exact, within(4 * Math.sqrt(variance / SEEDS)));
    assertThat(StatUtils.variance(estimates))
        .as("variance")
        .isCloseTo(variance, withinPercentage(15));
  }
}
