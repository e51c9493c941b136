package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Scale;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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

  private static int version(Model model) {
    return ByteBuffer.wrap(model.toBytes()).getInt(Integer.BYTES);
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
    assertThat(version(model)).isEqualTo(2);
  }

  @Test
  void rangeClampsCountsUnlistedZerosAndIsUndone() throws IOException {
    double[][] data = {{-10, 0, 7}, {30, 4, 7}, {10, 8, 7}};
    Model model = Model.fromBytes(identity(data, Scale.RANGE, 6).toBytes());

    assertThat(model.encode(new double[] {0, 99, 7}))
        .containsExactly(new double[] {0.25, 1, 0.5, 0.75, 0, 0.5}, within(1e-6));
    assertThat(model.encode(new int[] {2}, new double[] {7}))
        .isEqualTo(model.encode(new double[] {0, 0, 7}));
    assertThat(model.rebuild(data[1])).containsExactly(data[1], within(1e-5));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.encode(new double[] {Double.POSITIVE_INFINITY, 1, 7}))
        .withMessageContaining("infinite");
  }

  @Test
  void autoSaysWhatItChoseAndWhy() throws IOException {
    double[][] words = Matrices.thinned(60, 200, 0.05, 1);
    Arrays.stream(words).forEach(row -> Arrays.setAll(row, c -> Math.ceil(5 * row[c])));
    Options options = Options.builder().scale(Scale.AUTO).atoms(2).build();
    Model wide = Cnsc.fit(Rows.of(Matrices.uniform(60, 100, 1)), options);

    assertThat(Model.fromBytes(Cnsc.fit(Rows.of(words), options).toBytes()).toString())
        .contains("tfidf, as the rows are sparse counts");
    assertThat(Cnsc.fit(Rows.of(Matrices.uniform(60, 5, 1)), options).scale())
        .isEqualTo(Scale.RANGE);
    assertThat(Cnsc.fit(Rows.of(Matrices.thinned(60, 30, 0.05, 1)), options).scale())
        .isEqualTo(Scale.ROWS);
    assertThat(wide.scale()).isEqualTo(Scale.ROWS);
    assertThat(version(wide)).isOne();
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
