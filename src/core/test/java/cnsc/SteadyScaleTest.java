package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under the scale auto, a small change in the data leaves the answer as it was. */
class SteadyScaleTest {
  private static final Options THREE = Options.builder().atoms(3).build();

  /** Poisson counts of mixes of three parts, times a depth. */
  private static double[][] counts(int width, double depth) {
    Well19937c random = new Well19937c(1);
    double[][] counts = Matrices.mixes(Matrices.thinned(3, width, 0.4, 1), 150, 0.1, 2);
    for (double[] row : counts) {
      Arrays.setAll(row, c -> new PoissonDistribution(random, depth * row[c], 1e-12, 999).sample());
    }
    return counts;
  }

  /** Three groups that differ in all attributes but the first three, which are sums of money. */
  private static double[][] mixed(int width) {
    Random random = new Random(1);
    double[][] table = new double[150][width];
    for (int i = 0; i < table.length; i++) {
      int group = i % 3;
      Arrays.setAll(
          table[i],
          c ->
              (c < 3 ? 4000 : 1)
                  * (5 + (c >= 3 && c % 3 == group ? 3 : 0) + random.nextGaussian()));
    }
    return table;
  }

  private static void assertSameParts(Model expected, Model found) {
    assertThat(found.scale()).isEqualTo(expected.scale());
    assertThat(Matrices.worstMatch(expected.atoms(), found.atoms())).isGreaterThan(0.99);
    assertThat(found.lambda() / expected.lambda()).isBetween(0.9, 1.1);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 1", "0.5, 40", "1e4, 1", "1e4, 40", "1e30, 40", "1e300, 40"})
  void oneStrayCellLeavesThePartsAndThePenalty(double stray, double depth) {
    double[][] counts = counts(96, depth);
    Model clean = Cnsc.fit(Rows.of(counts), THREE);
    counts[7][4] = stray;

    assertSameParts(clean, Cnsc.fit(Rows.of(counts), THREE));
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 96})
  void oneLargeRowLeavesThePartsAndKeepsItsSize(int width) throws IOException {
    double[][] counts = counts(width, 40);
    Model clean = Cnsc.fit(Rows.of(counts), THREE);
    double[] usual = MathArrays.ebeAdd(counts[7], counts[8]);
    counts[7] = MathArrays.scale(25, usual);
    Model model = Model.fromBytes(Cnsc.fit(Rows.of(counts), THREE).toBytes());

    assertSameParts(clean, model);
    assertSameParts(clean, Cnsc.fit(Rows.inPasses(List.of(Rows.of(counts))), THREE));
    assertThat(model.overview()).contains("stray value");
    assertThat(StatUtils.sum(model.rebuild(counts[7])) / StatUtils.sum(model.rebuild(usual)))
        .isCloseTo(25, within(1.0));
    assertThat(StatUtils.sum(model.encode(counts[7])) / StatUtils.sum(model.encode(usual)))
        .isCloseTo(25, within(1.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"words", "counts", "mixed"})
  void aConstantColumnChangesNoCodeAndIsRebuilt(String kind) throws IOException {
    double[][] table = kind.equals("mixed") ? mixed(12) : counts(96, kind.equals("words") ? 1 : 40);
    int width = table[0].length;
    double[][] wider = new double[table.length][];
    for (int i = 0; i < wider.length; i++) {
      wider[i] = Arrays.copyOf(table[i], width + 1);
      wider[i][width] = i % 2 == 0 ? 2024.1 : 2024.1f;
    }
    Model plain = Cnsc.fit(Rows.of(table), THREE);
    Model model = Model.fromBytes(Cnsc.fit(Rows.of(wider), THREE).toBytes());
    double[] later = wider[0].clone();
    later[width] = -5;

    assertThat(model.loss()).isCloseTo(plain.loss(), within(1e-3 * plain.loss()));
    assertThat(model.overview())
        .contains("1 ('attribute" + (width + 1) + "'); constant attributes are left out");
    assertThat(model.encode(later)).isEqualTo(model.encode(wider[0]));
    assertThat(model.rebuild(later)[width]).isCloseTo(2024.1, within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 51, 140})
  void groupsAreFoundBesideMoneyAndByTheirLevel(int width) {
    Random random = new Random(2);
    double[][] levels = new double[90][];
    Arrays.setAll(
        levels, i -> random.doubles(width, 0.8, 1.2).map(x -> x * Math.pow(3, i % 3)).toArray());

    for (double[][] table : List.of(mixed(width), levels)) {
      Clusters clusters =
          Cnsc.cluster(
              Rows.of(table), 3, Assignment.AUTO, Options.builder().build(), Progress.NONE);
      int[] found =
          Arrays.stream(table)
              .map(clusters.model()::encode)
              .mapToInt(clusters::assignCode)
              .toArray();
      assertThat(Arrays.copyOf(found, 3)).doesNotHaveDuplicates();
      assertThat(found)
          .isEqualTo(IntStream.range(0, found.length).map(i -> found[i % 3]).toArray());
    }
  }

  @Test
  void theResidualOfASparseRowAllowsForAConstantColumn() {
    double[][] table = Matrices.thinned(150, 200, 0.05, 1);
    Arrays.stream(table).forEach(row -> row[0] = 7);
    Model model = Cnsc.fit(Matrices.sparse(table), THREE);

    assertThat(model.scale()).isEqualTo(Options.Scale.NONE);
    assertThat(model.residual(table[0]))
        .isCloseTo(MathArrays.distance(table[0], model.rebuild(table[0])), within(1e-6));
  }

  @Test
  void gapsBesideMoneyAreFilledBetterThanByMeans() {
    double[][] truth = mixed(51);
    double[][] gappy = Matrices.times(truth, 1);
    Random random = new Random(3);
    for (double[] row : gappy) {
      Arrays.setAll(row, c -> random.nextDouble() < 0.2 ? Double.NaN : row[c]);
    }
    Encoding filled = Cnsc.fitAndEncode(Rows.of(gappy), Options.builder().build(), Progress.NONE);

    double ours = 0;
    double ofMeans = 0;
    for (int i = 0; i < truth.length; i++) {
      for (int c = 3; c < 51; c++) {
        if (Double.isNaN(gappy[i][c])) {
          ours += Math.pow(filled.rebuilt(i, c) - truth[i][c], 2);
          ofMeans += Math.pow(6 - truth[i][c], 2);
        }
      }
    }
    assertThat(ours).isLessThan(0.7 * ofMeans);
  }

  @ParameterizedTest
  @ValueSource(doubles = {3, 0.5, -1, 7, 5000})
  void oneStrayRatingDoesNotMoveTheEndsOfTheScale(double stray) {
    double[][] ratings = Matrices.thinned(60, 20, 0.5, 1);
    for (double[] row : ratings) {
      Arrays.setAll(row, c -> Math.ceil(5 * Math.pow(row[c], 3)));
    }
    Options options = Options.builder().atoms(2).zeros(Options.Zeros.MISSING).build();
    Model clean = Cnsc.fit(Rows.of(ratings), options);
    ratings[7][4] = stray;
    Model model = Cnsc.fit(Rows.of(ratings), options);

    assertThat(model.lambda() / clean.lambda()).isBetween(0.9, 1.1);
    assertThat(Arrays.stream(ratings).map(model::rebuild).flatMapToDouble(Arrays::stream))
        .allMatch(value -> value >= 1 && value <= 5);
  }
}
