package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A class that is written as numbers is learned in the way that predicts it better. */
class LabelOrNumberTest {
  private static final Options DEFAULTS = Options.builder().build();

  private static Classifier ofNumerals(double[][] rows, ToDoubleFunction<double[]> rule) {
    double[] values = Arrays.stream(rows).mapToDouble(rule).map(value -> value + 0.0).toArray();
    double[] distinct = Arrays.stream(values).sorted().distinct().toArray();
    return Cnsc.classifierOfNumerals(
        Rows.of(rows),
        Arrays.stream(values).mapToInt(value -> Arrays.binarySearch(distinct, value)).toArray(),
        Arrays.stream(distinct).mapToObj(Double::toString).toList(),
        DEFAULTS,
        Progress.NONE);
  }

  @ParameterizedTest
  @CsvSource({"26, 260, 0.05", "26, 260, 0.25", "5, 100, 0.2", "70, 420, 0.1"})
  void numberedClassesAreLabels(int classes, int size, double noise) {
    double[][] centres = Matrices.uniform(classes, 8, 1);
    Random random = new Random(2);
    double[][] rows = new double[size][8];
    for (int i = 0; i < size; i++) {
      double[] centre = centres[i % classes];
      Arrays.setAll(rows[i], a -> centre[a] + noise * random.nextGaussian());
    }
    List<double[]> order = List.of(rows);
    Classifier classifier = ofNumerals(rows, row -> 1 + order.indexOf(row) % classes);

    assertThat(classifier.classes()).hasSize(classes);
    assertThat(classifier.toString())
        .contains("the class is a label, because that predicts held-out rows better");
  }

  /** In the last case, most of the measurements are 0. */
  @ParameterizedTest
  @CsvSource({"100, 0.3, 0", "300, 0.3, 0", "300, 3, 0", "300, 1, 7"})
  void aRoundedMeasurementIsANumber(int size, double noise, double threshold) {
    Random random = new Random(2);
    Classifier classifier =
        ofNumerals(
            Matrices.uniform(size, 4, 1),
            row ->
                Math.max(
                        threshold,
                        Math.rint(8 * row[0] + 5 * row[1] + noise * random.nextGaussian()))
                    - threshold);

    assertThat(classifier.classes()).isEmpty();
    assertThat(classifier.toString()).contains("the class is a number");
  }

  @Test
  void aWordIsNoNumeral() {
    Rows rows = Rows.of(new double[][] {{1}, {2}});
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                Cnsc.classifierOfNumerals(
                    rows, new int[] {0, 1}, List.of("1", "two"), DEFAULTS, Progress.NONE))
        .withMessageContaining("'two' is not a number");
  }
}
