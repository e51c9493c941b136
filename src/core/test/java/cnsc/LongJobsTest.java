package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Options.Compression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts of long jobs give the answers of the plain ways, on any number of threads. */
class LongJobsTest {
  private static final double[][] PARTS = Matrices.thinned(6, 60, 0.3, 1);

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.45})
  void filledGapsGiveTheLossAndTheFillsOfTheObservedValuesAlone(double share) {
    double[][] whole = Matrices.mixes(PARTS, 7000, 0.2, 2);
    double[][] data = Matrices.times(whole, 1);
    Random random = new Random(3);
    Arrays.stream(data)
        .forEach(row -> Arrays.setAll(row, c -> random.nextDouble() < share ? Double.NaN : row[c]));
    Options.Builder options = Options.builder().atoms(8);

    Model filled = sameOnAnyThreads(Rows.of(data), options);
    Model plain = Cnsc.fit(Rows.of(data), options.compression(Compression.NONE).build());

    assertThat(filled.overview())
        .contains("a sample of about 4000 rows, with missing values filled in");
    assertThat(filled.loss()).isLessThan(1.01 * plain.loss());
    assertThat(error(filled, data, whole)).isLessThan(1.02 * error(plain, data, whole));
  }

  /** With few values for each atom, the fills depend on a prior that has settled. */
  @Test
  void aNarrowNoisyTableIsFilledAsWellAsWithoutCompression() {
    double[][] whole = Matrices.mixes(Matrices.thinned(6, 40, 0.5, 1), 1500, 1, 2);
    double[][] data = Matrices.times(whole, 1);
    Random random = new Random(3);
    Arrays.stream(data)
        .forEach(row -> Arrays.setAll(row, c -> random.nextDouble() < 0.2 ? Double.NaN : row[c]));
    Options.Builder options = Options.builder().atoms(15).sparsity(0).scale(Options.Scale.NONE);

    Model filled = Cnsc.fit(Rows.of(data), options.build());
    Model plain = Cnsc.fit(Rows.of(data), options.compression(Compression.NONE).build());

    assertThat(filled.overview()).contains("with missing values filled in");
    assertThat(error(filled, data, whole)).isLessThan(1.01 * error(plain, data, whole));
  }

  @Test
  void aSampleOfCountsGivesTheLossOfAll() {
    Rows rows = Rows.of(counts(Matrices.mixes(PARTS, 7000, 0, 2), 20));
    Options.Builder options = Options.builder().atoms(6).loss(Options.Loss.KL);

    Model sampled = sameOnAnyThreads(rows, options);
    Model plain = Cnsc.fit(rows, options.compression(Compression.NONE).build());

    assertThat(sampled.overview()).contains("a sample");
    assertThat(sampled.loss()).isLessThan(1.01 * plain.loss());
  }

  @Test
  void aSweepOnAProjectionFindsThePlantedNumberAndTellsOfEachCandidate() {
    double[][] parts = Matrices.thinned(5, 1500, 0.06, 4);
    Rows rows = Matrices.sparse(counts(Matrices.mixes(parts, 1500, 0, 5), 3));
    Options.Builder options = Options.builder().bestAtoms();
    List<Iteration> heard = new ArrayList<>();

    Model model = Cnsc.fit(rows, options.build(), heard::add);

    assertThat(model.size()).isEqualTo(parts.length);
    assertThat(model.overview()).contains("directions");
    assertThat(heard.size()).isGreaterThan(model.history().size() + parts.length);
    assertThat(Cnsc.sweep(rows, Options.builder().threads(1).build(), 4, 5).errors())
        .isEqualTo(Cnsc.sweep(rows, Options.builder().threads(5).build(), 4, 5).errors());
  }

  @Test
  void restartsSideBySideAreHeardInOrderOnTheCallersThread() {
    Rows rows = Rows.of(Matrices.mixes(PARTS, 400, 0.2, 2));
    Thread caller = Thread.currentThread();
    IntFunction<List<Iteration>> heard =
        threads -> {
          List<Iteration> steps = new ArrayList<>();
          Cnsc.fit(
              rows,
              Options.builder().atoms(6).restarts(7).threads(threads).build(),
              step -> {
                assertThat(Thread.currentThread()).isSameAs(caller);
                steps.add(step);
              });
          return steps;
        };

    assertThat(heard.apply(4)).hasSizeGreaterThan(7 * 3).isEqualTo(heard.apply(1));
  }

  @Test
  void sixtyClustersAreFound() {
    double[][] centres = Matrices.thinned(60, 80, 0.2, 6);
    double[][] data = new double[1200][];
    Arrays.setAll(data, i -> centres[i % centres.length]);
    double[][] noisy = Matrices.noisy(data, 0.1, 7);

    Clusters clusters =
        Cnsc.cluster(
            Rows.of(noisy), 60, Assignment.NEIGHBOURS, Options.builder().build(), Progress.NONE);

    int[] labels = Arrays.stream(noisy).mapToInt(clusters::assignRow).toArray();
    assertThat(IntStream.of(labels).distinct().count()).isEqualTo(centres.length);
    assertThat(IntStream.range(0, labels.length))
        .allMatch(i -> labels[i] == labels[i % centres.length]);
  }

  private static Model sameOnAnyThreads(Rows rows, Options.Builder options) {
    Model alone = Cnsc.fit(rows, options.threads(1).build());
    assertThat(Cnsc.fit(rows, options.threads(3).build()).atoms()).isDeepEqualTo(alone.atoms());
    return alone;
  }

  private static double error(Model model, double[][] data, double[][] whole) {
    Encoding encoding = model.encoding(Rows.of(data), 0);
    double squares = 0;
    for (int i = 0; i < data.length; i++) {
      double[] filled = encoding.filled(i);
      for (int c = 0; c < filled.length; c++) {
        squares += Math.pow(filled[c] - whole[i][c], 2);
      }
    }
    return Math.sqrt(squares);
  }

  private static double[][] counts(double[][] means, double factor) {
    Well19937c random = new Well19937c(8);
    return Arrays.stream(means)
        .map(
            row ->
                Arrays.stream(row)
                    .map(
                        mean ->
                            mean == 0
                                ? 0
                                : new PoissonDistribution(random, factor * mean, 1e-12, 1000)
                                    .sample())
                    .toArray())
        .toArray(double[][]::new);
  }
}
