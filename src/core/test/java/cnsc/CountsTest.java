package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The loss kl. */
class CountsTest {
  private static Options.Builder kl(int atoms) {
    return Options.builder().loss(Options.Loss.KL).atoms(atoms);
  }

  /** Signatures over 96 kinds, drawn from a Dirichlet distribution of concentration 0.3. */
  private static double[][] signatures(int count, long seed) {
    GammaDistribution gamma = new GammaDistribution(new Well19937c(seed), 0.3, 1);
    return Stream.generate(() -> MathArrays.normalizeArray(gamma.sample(96), 1))
        .limit(count)
        .toArray(double[][]::new);
  }

  /** Rows with totals from 100 to 100,000. */
  private static double[][] counts(double[][] signatures, int rows, long seed) {
    Well19937c random = new Well19937c(seed);
    GammaDistribution gamma = new GammaDistribution(random, 0.5, 1);
    double[][] exposures =
        Stream.generate(
                () ->
                    MathArrays.normalizeArray(
                        gamma.sample(signatures.length), Math.pow(10, 2 + 3 * random.nextDouble())))
            .limit(rows)
            .toArray(double[][]::new);
    return Arrays.stream(Matrices.product(exposures, signatures))
        .map(
            means ->
                Arrays.stream(means)
                    .map(mean -> new PoissonDistribution(random, mean, 1e-12, 10_000).sample())
                    .toArray())
        .toArray(double[][]::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7, 8, 9, 10})
  void plantedSignaturesAreRecovered(int count) {
    double[][] planted = signatures(count, count);

    assertThat(
            Matrices.worstMatch(
                planted, Cnsc.fit(Rows.of(counts(planted, 200, 1)), kl(count).build()).atoms()))
        .isGreaterThan(0.97);
  }

  @Test
  void codesAreOptimalWithExactZerosAndTheLossIsTheRelativeDeviance() throws IOException {
    double[][] data = counts(signatures(6, 1), 80, 2);
    Encoding fitted = Cnsc.fitAndEncode(Matrices.sparse(data), kl(6).build(), Progress.NONE);
    Model model = Model.fromBytes(fitted.model().toBytes());
    double[] usual =
        MathArrays.normalizeArray(Arrays.stream(data).reduce(MathArrays::ebeAdd).orElseThrow(), 1);
    double deviance = 0;
    double background = 0;
    for (int i = 0; i < data.length; i++) {
      double[] row = data[i];
      double[] code = model.encode(row);
      double[] means = model.decode(code);
      assertThat(code).isEqualTo(fitted.code(i));
      for (int j = 0; j < code.length; j++) {
        double[] atom = model.atom(j);
        double pull =
            IntStream.range(0, 96)
                    .filter(c -> row[c] > 0)
                    .mapToDouble(c -> atom[c] * row[c] / means[c])
                    .sum()
                / StatUtils.sum(atom);
        assertThat(code[j] > 0 ? Math.abs(pull - 1) : pull - 1).isLessThan(1e-5);
      }
      deviance += deviance(row, means);
      background += deviance(row, MathArrays.scale(StatUtils.sum(row), usual));
    }

    assertThat(model.loss()).isCloseTo(deviance / background, withinPercentage(0.01));
    assertThat(Matrices.flat(fitted.codes())).contains(0.0);
    assertThat(ByteBuffer.wrap(model.toBytes()).getInt(Integer.BYTES)).isEqualTo(4);
    assertThat(model.overview()).contains("has no effect");
  }

  private static double deviance(double[] row, double[] means) {
    return IntStream.range(0, row.length)
        .mapToDouble(
            c -> (row[c] > 0 ? row[c] * Math.log(row[c] / means[c]) : 0) - row[c] + means[c])
        .sum();
  }

  @Test
  void aCountThatNoKnownAtomHasStaysFinite() {
    Atoms known =
        Atoms.of(List.of("x", "y"), Rows.of(new double[][] {{0.5, 0.5, 0, 0}, {0, 0, 1, 0}}));
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(new double[][] {{3, 5, 2, 4}, {0, 0, 7, 0}}),
            kl(2).dictionary(known).build(),
            Progress.NONE);

    assertThat(Matrices.flat(fitted.codes()))
        .containsExactly(new double[] {8, 2, 0, 7}, within(1e-4));
    assertThat(fitted.model().loss()).isFinite();
  }

  @Test
  void weightsGapsPassesThreadsAndTheSweepAreTaken() {
    double[][] planted = signatures(4, 1);
    double[][] data = counts(planted, 1500, 2);
    IntStream.range(0, data.length).forEach(i -> data[i][i % 96] = Double.NaN);
    Rows rows =
        Rows.weighted(
            Rows.of(data), IntStream.range(0, data.length).mapToDouble(i -> i % 3).toArray());
    Model whole = Cnsc.fit(rows, kl(4).threads(1).build());

    assertThat(Matrices.worstMatch(planted, whole.atoms())).isGreaterThan(0.99);
    assertThat(Cnsc.fit(rows, kl(4).threads(3).build()).atoms()).isDeepEqualTo(whole.atoms());
    assertThat(Cnsc.fit(Rows.inPasses(List.of(rows)), kl(4).sampleRows(300).build()).loss())
        .isCloseTo(whole.loss(), withinPercentage(5));
    assertThat(Cnsc.sweep(Rows.of(Arrays.copyOf(data, 300)), kl(1).build(), 2, 3, 4, 6).choice())
        .isEqualTo(4);
  }

  @Test
  void whatMakesNoSenseIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kl(2).scale(Options.Scale.TFIDF).build())
        .withMessageContaining("not counts");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.fit(Rows.of(new double[][] {{1, -2}}), kl(1).build()))
        .withMessageContaining("row 1, attribute 2 is negative");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                Cnsc.fit(Rows.of(new double[][] {{1, 2}}), kl(1).build())
                    .encode(new double[] {-1, 2}))
        .withMessageContaining("not a count");
  }

  @Test
  void aRowAMillionTimesTheOthersLeavesThemWellFitted() {
    double[][] parts = Matrices.thinned(3, 30, 0.6, 1);
    double[][] rows = Matrices.times(Matrices.product(Matrices.uniform(40, 3, 2), parts), 100);
    Arrays.setAll(rows[0], c -> 1e6 * rows[0][c]);
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(rows), Options.builder().atoms(3).loss(Options.Loss.KL).build(), Progress.NONE);
    assertThat(IntStream.range(0, rows.length).mapToDouble(fitted::cosine).min().orElseThrow())
        .isGreaterThan(0.999);
  }
}
