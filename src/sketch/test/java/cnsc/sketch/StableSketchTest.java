package cnsc.sketch;

import static cnsc.sketch.Simulation.COLUMNS;
import static cnsc.sketch.Simulation.check;
import static cnsc.sketch.Simulation.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stable projections against exact values and variances. */
class StableSketchTest {
  private static final int K = 50;
  private static final double[] X = Simulation.row(0.05, 1);
  private static final double[] Y = Simulation.row(0.05, 2);

  private static double estimate(double order, long seed) {
    StableSketch sketch = new StableSketch(order, K, seed);
    return sketch.distance(sketch.of(COLUMNS, X), sketch.of(COLUMNS, Y));
  }

  private static double exact(double order) {
    return sum(c -> Math.pow(Math.abs(X[c] - Y[c]), order));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 1, 1.5, 2})
  void distancesUpToOrderTwo(double alpha) {
    double relative = alpha == 2 ? 2 : Math.PI * Math.PI * (alpha * alpha + 2) / 12;
    check(seed -> estimate(alpha, seed), exact(alpha), Math.pow(exact(alpha), 2) * relative / K);
  }

  /**
   * Each projection gives rᵀMr, with M the mixed terms of (xᵢ − yⱼ)^p, whose variance is ‖M‖² + tr
   * M².
   */
  @ParameterizedTest
  @ValueSource(ints = {4, 6})
  void higherOrders(int p) {
    DoubleBinaryOperator mixed = (x, y) -> Math.pow(x - y, p) - Math.pow(x, p) - Math.pow(y, p);
    double variance =
        sum(
            i ->
                sum(
                    j ->
                        mixed.applyAsDouble(X[i], Y[j])
                            * (mixed.applyAsDouble(X[i], Y[j]) + mixed.applyAsDouble(X[j], Y[i]))));
    check(seed -> estimate(p, seed), exact(p), variance / K);
  }

  @Test
  void innerProducts() {
    double exact = sum(c -> X[c] * Y[c]);
    check(
        seed -> {
          StableSketch sketch = new StableSketch(2, K, seed);
          return sketch.innerProduct(sketch.of(COLUMNS, X), sketch.of(COLUMNS, Y));
        },
        exact,
        (StatUtils.sumSq(X) * StatUtils.sumSq(Y) + exact * exact) / K);
  }

  @Test
  void sketchesAdd() {
    StableSketch sketch = new StableSketch(1, K, 1);
    assertThat(sketch.of(COLUMNS, MathArrays.ebeAdd(X, Y)))
        .containsExactly(
            MathArrays.ebeAdd(sketch.of(COLUMNS, X), sketch.of(COLUMNS, Y)), within(1e-6));
  }

  @Test
  void badInputIsRefused() {
    assertThatThrownBy(() -> new StableSketch(3, K, 1)).hasMessageContaining("order");
    assertThatThrownBy(
            () ->
                new StableSketch(1, K, 1)
                    .of(new long[] {Long.MAX_VALUE}, new double[] {Double.NaN}))
        .hasMessageContaining("missing");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.1, 0.2, 0.25, 0.4})
  void aSmallOrderSeesOneChangeOrRefuses(double order) {
    StableSketch sketcher = new StableSketch(order, 400, 1);
    long[] columns = LongStream.range(0, 300).toArray();
    double[] values = new Random(1).doubles(300, 1, 9).toArray();
    double[] first = sketcher.of(columns, values);
    values[7] += 1;
    try {
      assertThat(sketcher.distance(first, sketcher.of(columns, values))).isCloseTo(1, within(0.35));
    } catch (IllegalArgumentException e) {
      assertThat(order).isLessThan(0.25);
      assertThat(e).hasMessageContaining("rounding hides");
    }
  }
}
