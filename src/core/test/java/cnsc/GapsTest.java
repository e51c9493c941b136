package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows with missing values, from a few to nearly all. */
class GapsTest {
  private static double[][] hide(double[][] data, double share, long seed) {
    Random random = new Random(seed);
    return Arrays.stream(data)
        .map(
            row ->
                Arrays.stream(row).map(x -> random.nextDouble() < share ? Double.NaN : x).toArray())
        .toArray(double[][]::new);
  }

  private static double[][] planted(int rows, int columns, int rank, double noise) {
    Random random = new Random(3);
    return Arrays.stream(
            Matrices.product(Matrices.uniform(rows, rank, 1), Matrices.uniform(rank, columns, 2)))
        .map(
            row ->
                Arrays.stream(row).map(x -> Math.abs(x + noise * random.nextGaussian())).toArray())
        .toArray(double[][]::new);
  }

  private static double hiddenError(
      double[][] truth, double[][] gappy, IntFunction<double[]> filled) {
    DescriptiveStatistics errors = new DescriptiveStatistics();
    for (int i = 0; i < truth.length; i++) {
      double[] row = filled.apply(i);
      for (int a = 0; a < row.length; a++) {
        if (Double.isNaN(gappy[i][a])) {
          errors.addValue(row[a] - truth[i][a]);
        }
      }
    }
    return errors.getQuadraticMean();
  }

  @ParameterizedTest
  @CsvSource({"4, 3, 2, NONE", "4, 3, 2, LOG_ROWS", "20, 15, 5, NONE", "40, 140, 5, NONE"})
  void fewObservedValuesGiveModestFills(int width, int atoms, int rank, Options.Scale scale) {
    double[][] truth = planted(400, width, rank, 0.1);
    double[][] gappy = hide(truth, 0.25, 4);
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(gappy),
            Options.builder().atoms(atoms).sparsity(0).scale(scale).build(),
            Progress.NONE);
    double[] means =
        IntStream.range(0, width)
            .mapToDouble(
                a -> Arrays.stream(truth).mapToDouble(row -> row[a]).average().orElseThrow())
            .toArray();

    assertThat(
            IntStream.range(0, 400)
                .mapToDouble(i -> StatUtils.max(fitted.rebuilt(i)))
                .max()
                .orElseThrow())
        .isLessThan(3 * StatUtils.max(Matrices.flat(truth)));
    // A scaled row's length is that of its observed values, which on four attributes misleads.
    if (scale == Options.Scale.NONE) {
      assertThat(hiddenError(truth, gappy, fitted::rebuilt))
          .isLessThan(0.85 * hiddenError(truth, gappy, i -> means));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 150})
  void aLargeDictionaryFillsAsWellAsASmallOne(int sampleRows) throws IOException {
    double[][] truth = planted(300, 20, 4, 0.3);
    double[][] gappy = hide(truth, 0.2, 4);
    Rows rows = Rows.inPasses(List.of(Rows.of(gappy)));
    Model small = Cnsc.fit(rows, Options.builder().atoms(20).build());
    Model large = Cnsc.fit(rows, Options.builder().atoms(130).sampleRows(sampleRows).build());
    Model saved = Model.fromBytes(large.toBytes());

    assertThat(fillError(saved, truth, gappy)).isLessThan(1.05 * fillError(small, truth, gappy));
    assertThat(saved.encode(gappy[0])).isEqualTo(large.encode(gappy[0]));
    assertThat(saved.encode(hide(truth, 1, 4)[0])).containsOnly(0);
  }

  @Test
  void anUpdatedLargeDictionaryFillsNewPartsAsWellAsASmallOne() {
    double[][] parts = Matrices.thinned(6, 20, 0.5, 1);
    double[][] first = hide(Matrices.mixes(Arrays.copyOf(parts, 3), 300, 0.05, 2), 0.2, 3);
    double[][] truth = Matrices.mixes(parts, 300, 0.05, 4);
    double[][] later = hide(truth, 0.2, 5);
    double[] errors =
        IntStream.of(20, 130)
            .mapToObj(atoms -> Cnsc.fit(Rows.of(first), Options.builder().atoms(atoms).build()))
            .map(model -> Cnsc.update(model, Rows.of(later), 0, 0, Progress.NONE))
            .mapToDouble(model -> fillError(model, truth, later))
            .toArray();

    assertThat(errors[1]).isLessThan(1.1 * errors[0]);
  }

  @Test
  void manyAtomsPredictRatingsAsWellAsFew() {
    double[][] truth = planted(150, 20, 3, 0.2);
    double[][] gappy = hide(truth, 0.5, 4);
    Options.Builder ratings = Options.builder().zeros(Options.Zeros.MISSING).iterations(8);

    assertThat(fillError(Cnsc.fit(Rows.of(gappy), ratings.atoms(130).build()), truth, gappy))
        .isLessThan(
            1.1 * fillError(Cnsc.fit(Rows.of(gappy), ratings.atoms(10).build()), truth, gappy));
  }

  private static double fillError(Model model, double[][] truth, double[][] gappy) {
    return hiddenError(truth, gappy, model.encoding(Rows.of(gappy), 0)::rebuilt);
  }

  @ParameterizedTest
  @CsvSource({"300, 6, 7, 0.2", "400, 30, 25, 0.2", "400, 30, 5, 0.6", "40, 300, 25, 0.2"})
  void theHistoryFallsAndEndsAtItsLowest(int rows, int width, int atoms, double gaps) {
    Rows gappy = Rows.of(hide(planted(rows, width, 4, 0.3), gaps, 4));
    double[] losses =
        Cnsc.fit(gappy, Options.builder().atoms(atoms).build()).history().stream()
            .mapToDouble(Iteration::loss)
            .toArray();

    assertThat(losses[losses.length - 1])
        .isLessThan(losses[0])
        .isCloseTo(StatUtils.min(losses), withinPercentage(1));
  }

  @Test
  void aTableThatIsNearlyAllGapsIsFittedToItsNoise() {
    double[][] truth = planted(2000, 500, 5, 0.1);
    double[][] gappy = hide(truth, 0.95, 4);
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(gappy), Options.builder().atoms(5).sparsity(0).build(), Progress.NONE);
    double meanSquare = Matrices.energy(truth) / 2000 / 500;

    // Least squares leaves σ²(1 − 5·2,500 / 50,000) in each observed value.
    assertThat(fitted.model().loss()).isLessThan(1.1 * 0.01 * 0.75 / meanSquare);
    assertThat(hiddenError(truth, gappy, fitted::rebuilt)).isLessThan(0.13);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 600})
  void zerosThatAreMissingArePredicted(int sampleRows) throws IOException {
    double[][] truth = planted(3000, 100, 3, 0.05);
    double[][] gappy = hide(truth, 0.85, 4);
    Rows ratings =
        Matrices.sparse(
            Arrays.stream(gappy)
                .map(row -> Arrays.stream(row).map(x -> Double.isNaN(x) ? 0 : x).toArray())
                .toArray(double[][]::new));
    Options options =
        Options.builder().atoms(3).zeros(Options.Zeros.MISSING).sampleRows(sampleRows).build();
    Model model = Model.fromBytes(Cnsc.fit(Rows.inPasses(List.of(ratings)), options).toBytes());
    Encoding coded = model.encoding(ratings, 0);

    assertThat(hiddenError(truth, gappy, coded::rebuilt)).isLessThan(0.075);
    assertThat(coded.rebuilt(7, 9)).isCloseTo(coded.rebuilt(7)[9], within(1e-9));
    assertThat(model.encode(gappy[7])).isEqualTo(coded.code(7));
  }

  @Test
  void anAttributeWithoutValuesStaysMissing() throws IOException {
    double[][] data = Matrices.uniform(30, 4, 1);
    Arrays.stream(data).forEach(row -> row[2] = Double.NaN);
    Model model =
        Model.fromBytes(Cnsc.fit(Rows.of(data), Options.builder().atoms(2).build()).toBytes());

    assertThat(model.rebuild(data[0])[2]).isNaN();
    assertThat(model.rebuild(data[0])[1]).isFinite();
    assertThat(model.warnings())
        .anyMatch(text -> text.contains("No row has a value for 'attribute3'"));
  }

  @Test
  void aGapInTheLargestAttributeIsFilledUnderAPenalty() {
    Random random = new Random(1);
    double[][] rows =
        random
            .doubles(400, 0.6, 1.5)
            .mapToObj(size -> new double[] {1000 * size, 3 * size, 1 + 6 * random.nextDouble()})
            .toArray(double[][]::new);
    Model model = Cnsc.fit(Rows.of(rows), Options.builder().atoms(1).build());

    assertThat(model.decode(model.encode(new double[] {Double.NaN, 3, 4}))[0])
        .isBetween(900.0, 1200.0);
  }

  @Test
  void theFillsHaveNoCliffAtHalfTheCells() {
    double[][] truth = planted(500, 60, 5, 0.03);
    double[] errors =
        DoubleStream.of(0.48, 0.52)
            .map(
                share -> {
                  double[][] gappy = hide(truth, share, 4);
                  return hiddenError(
                      truth,
                      gappy,
                      Cnsc.fitAndEncode(
                              Rows.of(gappy),
                              Options.builder().atoms(5).sparsity(0).build(),
                              Progress.NONE)
                          ::rebuilt);
                })
            .toArray();
    assertThat(errors[0]).isCloseTo(errors[1], withinPercentage(15)).isLessThan(1.3 * 0.03);
  }
}
