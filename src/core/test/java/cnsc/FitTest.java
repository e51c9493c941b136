package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Compression;
import cnsc.Options.Negative;
import cnsc.Options.Scale;
import cnsc.Options.SparsityAs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every fit. */
class FitTest {
  private static final double[][] PLANTED = Matrices.thinned(6, 150, 0.25, 1);
  private static final double[][] DATA = Matrices.mixes(PLANTED, 1500, 0.01, 2);

  private static Options.Builder options() {
    return Options.builder().atoms(PLANTED.length);
  }

  /**
   * The rows are many enough to be sampled and summed in lanes, and the sparse ones to be projected
   * or narrowed.
   */
  @ParameterizedTest
  @EnumSource(Compression.class)
  void threadsDoNotChangeTheBits(Compression compression) {
    Options.Builder options =
        Options.builder().atoms(20).compression(compression).projections(60, 200).iterations(8);
    Map<String, Rows> stages =
        Map.of(
            "a sample",
            Rows.of(Matrices.mixes(PLANTED, 16_000, 0.01, 2)),
            "all rows, projected on 48 directions",
            scattered(80),
            "strongest attributes",
            scattered(20));
    stages.forEach(
        (stage, rows) -> {
          Model alone = Cnsc.fit(rows, options.threads(1).build());
          assertThat(alone.overview())
              .contains(compression == Compression.AUTO ? stage : compression.toString());
          for (int threads : new int[] {2, 8}) {
            Model model = Cnsc.fit(rows, options.threads(threads).build());
            assertThat(model.atoms()).isDeepEqualTo(alone.atoms());
            assertThat(model.loss()).isEqualTo(alone.loss());
          }
        });
  }

  private static Rows scattered(int nonzeros) {
    Random random = new Random(3);
    int[][] columns =
        Stream.generate(() -> random.ints(0, 4000).distinct().limit(nonzeros).sorted().toArray())
            .limit(16_000)
            .toArray(int[][]::new);
    return Rows.sparse(4000, columns, Matrices.uniform(columns.length, nonzeros, 4));
  }

  @Test
  void fitsSideBySideDoNotDisturbEachOther() {
    IntFunction<byte[]> fit =
        seed -> Cnsc.fit(Rows.of(DATA), options().seed(seed).build()).toBytes();
    List<CompletableFuture<byte[]>> running =
        IntStream.range(0, 6)
            .mapToObj(
                seed ->
                    CompletableFuture.supplyAsync(
                        () -> fit.apply(seed), job -> new Thread(job).start()))
            .toList();
    assertThat(running.stream().map(CompletableFuture::join).toArray(byte[][]::new))
        .isDeepEqualTo(IntStream.range(0, 6).mapToObj(fit).toArray(byte[][]::new));
  }

  /** scikit-learn's NMF(3, tol=1e-12) reaches this loss from each of six random starts. */
  @Test
  void theLossIsThatOfAnOutsideNmf() {
    double[][] data = new double[14][9];
    for (int row = 0; row < data.length; row++) {
      int i = row;
      Arrays.setAll(data[i], c -> (i * i * 7 + c * c * 3 + i * c * 5) % 11 + (i % 4) * (c % 3));
    }
    Options options = Options.builder().atoms(3).sparsity(0).tolerance(0).restarts(6).build();
    assertThat(Cnsc.fit(Rows.of(data), options).loss())
        .isCloseTo(0.06388816, withinPercentage(0.01));
  }

  @Test
  void aRowOfWeightZeroTakesNoPart() throws IOException {
    double[][] data = {{1, 2}, {2, 4}, {1e200, 1}};
    Options options = Options.builder().atoms(1).build();
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.weighted(Rows.of(data), new double[] {1, 1, 0}), options, Progress.NONE);
    Model model = Model.fromBytes(fitted.model().toBytes());
    Model without = Cnsc.fit(Rows.of(Arrays.copyOf(data, 2)), options);
    assertThat(model.lambda()).isCloseTo(without.lambda(), within(1e-9));
    assertThat(model.loss()).isCloseTo(without.loss(), within(1e-6));
    assertThat(model.atom(0)).containsExactly(without.atom(0), within(1e-6));
    assertThat(fitted.code(2)).containsExactly(model.encode(data[2]));
  }

  @ParameterizedTest
  @CsvSource({
    "sparsity,1e308,sparsity",
    "sparsity,1e30,sparsity",
    "atom-sparsity,1e300,atomSparsity"
  })
  void aPenaltyBeyondAnyUseIsRefused(String option, String value, String inJava) {
    assertThatThrownBy(() -> Cnsc.fit(Rows.of(DATA), options().set(Map.of(option, value)).build()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("option " + inJava + " is");
  }

  @ParameterizedTest
  @CsvSource({"sparsity,9e11", "atom-sparsity,9e11"})
  void theLargestPenaltyGivesAFiniteLoss(String option, String value) {
    assertThat(Cnsc.fit(Rows.of(DATA), options().set(Map.of(option, value)).build()).loss())
        .isFinite();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5, 12})
  void everyStageSpendsFromOneBudget(int limit) {
    double[][] gappy = Matrices.times(DATA, 1);
    gappy[3][4] = Double.NaN;
    for (Rows rows :
        List.of(Rows.of(DATA), Rows.of(gappy), Rows.inPasses(List.of(Rows.of(gappy))))) {
      for (SparsityAs meaning : List.of(SparsityAs.RELATIVE, SparsityAs.DENSITY)) {
        List<Iteration> heard = new ArrayList<>();
        Options options =
            options().sparsity(0.2).sparsityAs(meaning).sampleRows(200).iterations(limit).build();
        assertThat(Cnsc.fit(rows, options, heard::add).history())
            .isEqualTo(heard)
            .hasSizeBetween(Math.min(1, limit), limit);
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

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.05})
  void wideDenseRowsLoseLittleToCompression(double sparsity) {
    double[][] parts = Matrices.thinned(8, 14_000, 0.3, 1);
    // One part lies on a few attributes alone, which a sample of them must not miss.
    Arrays.setAll(parts[0], c -> c % 2000 == 7 ? 5 : 0);
    Rows rows = Rows.of(Matrices.mixes(parts, 300, 0.1, 2));
    Options.Builder options = Options.builder().atoms(8).sparsity(sparsity).scale(Scale.NONE);
    Model auto = Cnsc.fit(rows, options.threads(1).build());
    assertThat(auto.overview()).contains("about 4000 attributes");
    assertThat(Cnsc.fit(rows, options.threads(3).build()).atoms()).isDeepEqualTo(auto.atoms());
    Model whole = Cnsc.fit(rows, options.compression(Compression.NONE).build());
    assertThat(Matrices.worstMatch(parts, auto.atoms()))
        .isGreaterThan(Math.max(0.9, Matrices.worstMatch(parts, whole.atoms()) - 0.01));
    assertThat(auto.loss()).isLessThan(1.01 * whole.loss());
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
    assertThatThrownBy(() -> options().sparsity(Double.NaN))
        .hasMessageContaining("option sparsity must");
  }

  @Test
  void aJobBeyondTheHeapIsRefusedWithItsSize() {
    assertThatThrownBy(() -> Cnsc.fit(Rows.of(DATA), options().atoms(1_000_000).build()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("MB");
  }

  @Test
  @Timeout(60)
  void anInterruptStopsARunningFit() throws InterruptedException {
    CountDownLatch iterating = new CountDownLatch(3);
    Options endless = options().iterations(Integer.MAX_VALUE).tolerance(0).build();
    FutureTask<Model> fit =
        new FutureTask<>(
            () -> Cnsc.fit(Rows.of(DATA), endless, iteration -> iterating.countDown()));
    Thread thread = new Thread(fit);
    thread.start();
    iterating.await();
    thread.interrupt();
    assertThatThrownBy(fit::get).hasCauseInstanceOf(CancellationException.class);
  }
}
