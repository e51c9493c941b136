package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Scale;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The scales that are learnt from the training rows. */
class ScalesTest {
  private static final double[][] COUNTS = {{3, 0, 1}, {0, 2, 1}, {0, 0, 4}};

  private static Model identity(double[][] data, Scale scale, int width) {
    return Cnsc.fit(
        Rows.of(data),
        Options.builder()
            .scale(scale)
            .atoms(width)
            .sparsity(0)
            .initialAtoms(MatrixUtils.createRealIdentityMatrix(width).getData())
            .iterations(0)
            .build());
  }

  @Test
  void tfidfFollowsItsFormulaAndIsUndone() throws IOException {
    Model model = Model.fromBytes(identity(COUNTS, Scale.TFIDF, 3).toBytes());
    double rare = Math.log(4) * (1 + Math.log(4 / 2.0));
    double common = Math.log(2);
    double length = Math.hypot(rare, common);

    assertThat(model.encode(COUNTS[0]))
        .containsExactly(new double[] {rare / length, 0, common / length}, within(1e-6));
    assertThat(model.rebuild(COUNTS[0])).containsExactly(COUNTS[0], within(1e-5));
  }

  @Test
  void rangeCountsUnlistedZerosAndIsUndone() throws IOException {
    double[][] data = {{-10, 0, 7}, {30, 4, 7}, {10, 8, 7}};
    Model model = Model.fromBytes(identity(data, Scale.RANGE, 6).toBytes());

    assertThat(model.encode(new double[] {0, 8, 7}))
        .containsExactly(new double[] {0.25, 1, 0.5, 0.75, 0, 0.5}, within(1e-6));
    assertThat(model.encode(new int[] {2}, new double[] {7}))
        .isEqualTo(model.encode(new double[] {0, 0, 7}));
    assertThat(model.rebuild(data[1])).containsExactly(data[1], within(1e-5));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.encode(new double[] {Double.POSITIVE_INFINITY, 1, 7}))
        .withMessageContaining("infinite");
  }

  @ParameterizedTest
  @ValueSource(doubles = {-3, 1.5, 10, 1000})
  void aLaterRowBeyondTheRangeIsRebuilt(double factor) {
    double[][] line =
        IntStream.rangeClosed(1, 30)
            .mapToObj(i -> new double[] {i * i, 500 - 2.0 * i * i})
            .toArray(double[][]::new);
    Model model =
        Cnsc.fit(Rows.of(line), Options.builder().scale(Scale.RANGE).atoms(2).sparsity(0).build());
    double[] far = {900 * factor, 500 - 1800 * factor};

    assertThat(model.rebuild(far)).containsExactly(far, within(Math.abs(factor)));
    assertThat(model.residual(far)).isLessThan(Math.abs(factor));
    assertThat(Cnsc.update(model, Rows.of(new double[][] {far}), 0, 1, Progress.NONE).rebuild(far))
        .containsExactly(far, within(Math.abs(factor)));
    assertThat(model.residual(new double[] {far[0], 400})).isGreaterThan(100);
  }

  @Test
  void oneTypingErrorLeavesTheOtherRowsAsTheyWere() {
    double[][] data = Matrices.mixes(Matrices.uniform(3, 6, 1), 150, 0.01, 2);
    double[][] mistyped = Matrices.times(data, 1);
    mistyped[7][2] = 1000 * (1 + mistyped[7][2]);
    Options options = Options.builder().scale(Scale.RANGE).build();
    Model clean = Cnsc.fit(Rows.of(data), options);
    Model model = Cnsc.fit(Rows.of(mistyped), options);

    assertThat(Arrays.stream(data).mapToDouble(model::residual).sum())
        .isLessThan(2 * Arrays.stream(data).mapToDouble(clean::residual).sum());
  }

  @ParameterizedTest
  @EnumSource(names = {"TFIDF", "RANGE"})
  void aSampleOfPassesLearnsTheScaleOfAllRows(Scale scale) {
    double[][] data = Matrices.mixes(Matrices.thinned(4, 20, 0.4, 1), 3000, 0.01, 2);
    Options.Builder options = Options.builder().scale(scale).atoms(4);
    Model whole = Cnsc.fit(Rows.of(data), options.build());
    Model sampled =
        Cnsc.fit(Rows.inPasses(List.of(Rows.of(data))), options.sampleRows(500).build());

    assertThat(sampled.loss()).isCloseTo(whole.loss(), withinPercentage(5));
  }
}
