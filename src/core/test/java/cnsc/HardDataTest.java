package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data on which a start or a stop can go wrong. */
class HardDataTest {
  @Test
  void aSignedCodeFindsANegativeAttribute() {
    double[][] data = {{-100, 1}, {-200, 3}, {-300, 2}};

    assertThat(
            Cnsc.fit(
                    Rows.of(data),
                    Options.builder()
                        .atoms(1)
                        .scale(Options.Scale.NONE)
                        .signed(Options.Signed.CODES)
                        .build())
                .loss())
        .isCloseTo(0.0093, within(2e-4));
  }

  @ParameterizedTest
  @EnumSource(names = {"GAUSSIAN", "ADAPTIVE"})
  void aSlowSolverGoesOnPastItsFirstPlateau(Options.Compression compression) {
    double[][] data =
        Matrices.noisy(Matrices.mixes(Matrices.thinned(8, 900, 0.3, 1), 160, 0, 2), 0.3, 3);
    Arrays.stream(data).forEach(row -> Arrays.setAll(row, c -> row[c] + 1));
    Options.Builder options = Options.builder().atoms(8).sparsity(0.05);
    double best = Cnsc.fit(Rows.of(data), options.build()).loss();
    Model slow =
        Cnsc.fit(
            Rows.of(data),
            options.solver(Options.Solver.MULTIPLICATIVE).compression(compression).build());

    assertThat(slow.history()).hasSizeGreaterThan(50);
    assertThat(slow.loss() < 1.1 * best || slow.overview().contains("the limit was reached"))
        .isTrue();
  }

  @Test
  void nearlyDependentAtomsGiveTheTrueLoss() {
    double[][] data = Matrices.mixes(Matrices.uniform(6, 30, 1), 400, 0.3, 2);
    Arrays.stream(data).forEach(row -> Arrays.setAll(row, c -> row[c] * Math.pow(10, 3 - c / 5.0)));
    Model model =
        Cnsc.fit(
            Rows.of(data),
            Options.builder()
                .atoms(25)
                .scale(Options.Scale.NONE)
                .sparsity(0)
                .signed(Options.Signed.BOTH)
                .build());

    assertThat(model.loss()).isCloseTo(Matrices.loss(model, data), within(1e-6));
    assertThat(model.shares())
        .containsOnly(
            Arrays.stream(model.shares()).filter(share -> share >= 0 && share <= 1).toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void heavyRowsAndDuplicatesAreFittedAsWithoutCompression(int seed) {
    double[][] heavy =
        Matrices.product(Matrices.uniform(10_000, 10, seed), Matrices.uniform(10, 200, seed + 5));
    IntStream.range(0, 5).forEach(i -> heavy[i * 1000] = MathArrays.scale(1000, heavy[i * 1000]));
    double[][] distinct = Matrices.uniform(12, 200, seed);
    double[][] copies =
        IntStream.range(0, 12_000).mapToObj(i -> distinct[i % 12]).toArray(double[][]::new);

    for (double[][] data : List.of(heavy, copies)) {
      Options.Builder options = Options.builder().atoms(data.length / 1000).sparsity(0).seed(seed);
      double loss = Cnsc.fit(Rows.of(data), options.build()).loss();
      double whole =
          Cnsc.fit(Rows.of(data), options.compression(Options.Compression.NONE).build()).loss();
      assertThat(loss).isLessThan(Math.max(1.05 * whole, whole + 1e-5));
    }
  }

  @Test
  void aSweepSeesSmallGainsUnderMuchNoise() {
    Random random = new Random(1);
    double[][] data = Matrices.mixes(Matrices.thinned(6, 400, 0.1, 1), 800, 0, 2);
    Arrays.stream(data)
        .forEach(
            row ->
                Arrays.setAll(
                    row,
                    c ->
                        row[c]
                            + 2 * random.nextDouble() * random.nextDouble() * random.nextInt(3)));
    Sweep sweep = Cnsc.sweep(Rows.of(data), Options.builder().build(), 1, 3, 7, 12);

    assertThat(sweep.choice()).isEqualTo(7);
    assertThat(sweep.isDecided()).isTrue();
    assertThat(sweep.errors().get(7)).isLessThan(sweep.errorOfMeans());
    assertThat(sweep.stabilities().get(7)).isGreaterThan(sweep.stabilities().get(12));
    assertThat(sweep.uncertainties().get(7)).isBetween(1e-4, 0.02);
  }

  @Test
  void aSweepOfNoiseDoesNotDecide() {
    Sweep sweep =
        Cnsc.sweep(Rows.of(Matrices.uniform(300, 40, 1)), Options.builder().build(), 1, 2, 4, 8);

    assertThat(sweep.isDecided()).isFalse();
    assertThat(sweep).asString().contains("does not decide");
  }
}
