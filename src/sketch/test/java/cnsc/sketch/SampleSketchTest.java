package cnsc.sketch;

import static cnsc.sketch.Simulation.COLUMNS;
import static cnsc.sketch.Simulation.WIDTH;
import static cnsc.sketch.Simulation.check;
import static cnsc.sketch.Simulation.sum;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditional Random Sampling against exact values and variances. */
class SampleSketchTest {
  private static final int K = 30;
  private static final double[] X = Simulation.row(0.7, 1);
  private static final double[] Y = Simulation.row(0.4, 2);
  private static final double[] Z = Simulation.row(0.4, 3);

  static Stream<DoubleBinaryOperator> terms() {
    return Stream.of(
        (x, y) -> x * y,
        (x, y) -> Math.abs(x - y),
        (x, y) -> Math.pow(x - y, 4),
        (x, y) -> x == y ? 0 : (x - y) * (x - y) / (x + y),
        (x, y) -> x == y ? 0 : 1);
  }

  /**
   * That of a sample without replacement of the share (k − 1)/f, with f the most nonzeros in a row.
   */
  private static double variance(IntToDoubleFunction term) {
    double spread = sum(c -> Math.pow(term.applyAsDouble(c), 2)) - Math.pow(sum(term), 2) / WIDTH;
    return (sum(c -> Math.signum(X[c])) / (K - 1) - 1) * spread * WIDTH / (WIDTH - 1);
  }

  @ParameterizedTest
  @MethodSource("terms")
  void sumsOverTwoRows(DoubleBinaryOperator term) {
    IntToDoubleFunction byColumn = c -> term.applyAsDouble(X[c], Y[c]);
    check(
        seed -> {
          SampleSketch sketch = new SampleSketch(WIDTH, K, seed);
          return sketch.sum(sketch.of(COLUMNS, X), sketch.of(COLUMNS, Y), term);
        },
        sum(byColumn),
        variance(byColumn));
  }

  @Test
  void threeRows() {
    IntToDoubleFunction byColumn = c -> X[c] * Y[c] * Z[c];
    check(
        seed -> {
          SampleSketch sketch = new SampleSketch(WIDTH, K, seed);
          return sketch.association(
              sketch.of(COLUMNS, X), sketch.of(COLUMNS, Y), sketch.of(COLUMNS, Z));
        },
        sum(byColumn),
        variance(byColumn));
  }

  @Test
  void rowsThatAreKeptWholeAreExactAtAnyWidth() {
    SampleSketch sketch = new SampleSketch(Long.MAX_VALUE, WIDTH, 1);
    assertThat(sketch.sum(sketch.of(COLUMNS, X), sketch.of(COLUMNS, Y), (x, y) -> x * y))
        .isEqualTo(sum(c -> X[c] * Y[c]));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 17, 1024})
  void thePermutationIsOne(int length) {
    assertThat(LongStream.range(0, length).map(new Permutation(length, 1)::of).sorted().toArray())
        .isEqualTo(LongStream.range(0, length).toArray());
  }
}
