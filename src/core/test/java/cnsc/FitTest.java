package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Compression;
import cnsc.Options.Negative;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every fit. */
class FitTest {
  private static final double[][] PLANTED = Matrices.thinned(6, 150, 0.25, 1);
  private static final double[][] DATA = Matrices.mixes(PLANTED, 1500, 0.01, 2);

  private static Options.Builder options() {
    return Options.builder().atoms(PLANTED.length);
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void threadsDoNotChangeTheBits(Compression compression) {
    Options.Builder options =
        options().compression(compression).projections(60, 200).iterations(15);
    for (Rows rows :
        List.of(Rows.of(DATA), Matrices.sparse(Matrices.thinned(1500, 400, 0.02, 3)))) {
      Model alone = Cnsc.fit(rows, options.threads(1).build());
      for (int threads : new int[] {2, 8}) {
        Model model = Cnsc.fit(rows, options.threads(threads).build());
        assertThat(model.atoms()).isDeepEqualTo(alone.atoms());
        assertThat(model.loss()).isEqualTo(alone.loss());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void plantedAtomsAreFoundAndTheLossIsTrue(Compression compression) {
    Model model = Cnsc.fit(Rows.of(DATA), options().compression(compression).build());
    assertThat(Matrices.worstMatch(PLANTED, model.atoms())).isGreaterThan(0.98);
    assertThat(model.loss()).isCloseTo(Matrices.loss(model, DATA), within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-60, 1e-3, 1e60})
  void unitsDoNotMatter(double unit) {
    Model plain = Cnsc.fit(Rows.of(DATA), options().build());
    Model scaled = Cnsc.fit(Rows.of(Matrices.times(DATA, unit)), options().build());
    assertThat(scaled.loss()).isCloseTo(plain.loss(), withinPercentage(0.5));
    assertThat(scaled.lambda() / unit).isCloseTo(plain.lambda(), withinPercentage(1e-3));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void anAtomThatFewRowsUseIsFound(int seed) {
    double[][] planted = Matrices.thinned(8, 100, 0.3, seed);
    double[][] codes = Matrices.thinned(50_000, planted.length, 0.4, seed + 10);
    for (int i = 0; i < codes.length; i++) {
      codes[i][0] = i % 200 == 0 ? 0.8 : 0;
    }
    double[][] data = Matrices.noisy(Matrices.product(codes, planted), 0.02, seed);
    Model model = Cnsc.fit(Rows.of(data), Options.builder().atoms(planted.length).build());
    assertThat(Matrices.worstMatch(planted, model.atoms())).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void wideSparseRowsLoseLittleToCompression() {
    double[][] topics = Matrices.thinned(5, 20_000, 0.001, 1);
    Rows rows = Matrices.sparse(Matrices.mixes(topics, 300, 0, 2));
    Model auto = Cnsc.fit(rows, Options.builder().atoms(5).build());
    assertThat(auto.toString()).contains("strongest attributes");
    assertThat(Matrices.worstMatch(topics, auto.atoms())).isGreaterThan(0.99);
  }

  @Test
  void aWeightCountsAsCopies() {
    double[][] data = Matrices.uniform(20, 6, 4);
    double[] weights = IntStream.range(0, data.length).mapToDouble(i -> i % 3).toArray();
    double[][] copies =
        IntStream.range(0, data.length)
            .boxed()
            .flatMap(i -> Collections.nCopies(i % 3, data[i]).stream())
            .toArray(double[][]::new);
    Options options = Options.builder().atoms(2).initialAtoms(Matrices.uniform(2, 6, 5)).build();
    assertThat(Matrices.flat(Cnsc.fit(Rows.weighted(Rows.of(data), weights), options).atoms()))
        .containsExactly(Matrices.flat(Cnsc.fit(Rows.of(copies), options).atoms()), within(1e-3));
  }

  @Test
  void negativeValuesAreSplitAndComeBack() {
    double[][] data = {{1, -2}, {2, -4}, {0, 3}};
    Model model = Cnsc.fit(Rows.of(data), Options.builder().atoms(2).sparsity(0).build());
    assertThat(model.atoms()).hasDimensions(2, 3);
    assertThat(model.decode(model.encode(data[1]))).containsExactly(data[1], within(1e-2));
  }

  @Test
  void badInputNamesItsPlace() {
    Options strict = options().negative(Negative.ERROR).build();
    assertThatThrownBy(() -> Cnsc.fit(Rows.of(new double[][] {{1, 2}, {3, -4}}), strict))
        .hasMessageContainingAll("row 2", "negative");
    assertThatThrownBy(
            () -> Cnsc.fit(Rows.of(new double[][] {{1, Double.POSITIVE_INFINITY}}), strict))
        .hasMessageContainingAll("row 1", "infinite");
    assertThatThrownBy(() -> options().sparsity(Double.NaN)).hasMessageContaining("sparsity (-L)");
  }

  @Test
  void aJobBeyondTheHeapIsRefusedWithItsSize() {
    assertThatThrownBy(() -> Cnsc.fit(Rows.of(DATA), options().atoms(1_000_000).build()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("MB");
  }

  @Test
  void anInterruptStopsTheFit() {
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Cnsc.fit(Rows.of(DATA), options().build()))
          .isInstanceOf(CancellationException.class);
    } finally {
      Thread.interrupted();
    }
  }
}
