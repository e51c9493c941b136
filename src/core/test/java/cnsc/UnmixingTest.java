package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options pure and consensus, on mixtures of three known spectra that overlap everywhere. */
class UnmixingTest {
  private static final int BANDS = 60;
  private static final double[][] MATERIALS = {spectrum(18), spectrum(30), spectrum(40)};

  @Test
  void nearlyPureRowsGiveTheMaterialsUnderEachLoss() {
    Rows rows = Rows.of(mixtures(1, 400, 0.3, 1));
    for (Options.Loss loss : List.of(Options.Loss.SQUARED, Options.Loss.KL)) {
      Model model = Cnsc.fit(rows, pure().loss(loss).build());
      assertThat(angle(model)).isLessThan(1.5);
      assertThat(model.loss()).isFinite();
    }
  }

  @Test
  void theMaterialsLieBeyondRowsThatAreAllMixed() {
    Rows rows = Rows.of(mixtures(2, 600, 1, 0.8));
    assertThat(angle(Cnsc.fit(rows, pure().build())))
        .isLessThan(angle(Cnsc.fit(rows, pure().pure(false).build())) / 2);
  }

  @Test
  void sharesAreThoseOfTheMixture() {
    Model model = Cnsc.fit(Rows.of(mixtures(3, 400, 0.3, 1)), pure().units(Units.SHARES).build());
    double[] shares =
        model.encode(
            MatrixUtils.createRealMatrix(MATERIALS).preMultiply(new double[] {0.1, 0.3, 0.6}));
    Arrays.sort(shares);
    assertThat(shares).containsExactly(new double[] {0.1, 0.3, 0.6}, within(0.03));
    assertThat(StatUtils.sum(shares)).isCloseTo(1, within(1e-9));
  }

  @Test
  void gapsAndPassesAreUnmixedToo() {
    double[][] rows = mixtures(4, 1200, 0.3, 1);
    assertThat(
            angle(Cnsc.fit(Rows.inPasses(List.of(Rows.of(rows))), pure().sampleRows(400).build())))
        .isLessThan(1.5);
    SplittableRandom random = new SplittableRandom(4);
    Arrays.stream(rows).forEach(row -> random.ints(10, 0, BANDS).forEach(c -> row[c] = Double.NaN));
    assertThat(angle(Cnsc.fit(Rows.of(rows), pure().consensus(true).restarts(2).build())))
        .isLessThan(1.5);
  }

  @Test
  void withoutANumberTheMaterialsAreCounted() {
    double[][] rows = mixtures(7, 300, 0.3, 1);
    rows[5][20] *= 10;
    Model model = Cnsc.fit(Rows.of(rows), Options.builder().pure(true).build());
    assertThat(model).asString().contains("3, by a sweep");
    assertThat(angle(model)).isLessThan(1);
  }

  @ParameterizedTest
  @CsvSource({
    "60, 1, 10",
    "400, 1, 3",
    "400, 1, 10",
    "400, 1, 10000",
    "400, 12, 10",
    "5000, 1, 30"
  })
  void spikesHardlyMoveTheMaterials(int size, int spikes, double factor) {
    double[][] rows = mixtures(8, size, 1, 0.8);
    Options options = pure().scale(Options.Scale.NONE).build();
    double clean = angle(Cnsc.fit(Rows.of(rows), options));
    IntStream.range(0, spikes).forEach(i -> rows[i][(20 + 7 * i) % BANDS] *= factor);
    assertThat(angle(Cnsc.fit(Rows.of(rows), options))).isCloseTo(clean, within(0.3));
  }

  @Test
  void theOnlyRowOfAMaterialIsNoSpike() {
    double[][] rows = withoutTheThird(100);
    rows[0] = MATERIALS[2];
    Model model = Cnsc.fit(Rows.of(rows), pure().build());
    assertThat(Arrays.stream(model.atoms()))
        .anyMatch(atom -> Vectors.cosine(atom, MATERIALS[2]) > 0.999);
  }

  @ParameterizedTest
  @CsvSource({"SQUARED, 1, 0", "SQUARED, 400, 0", "SQUARED, 400, 1", "KL, 400, 0"})
  void updatesKeepTheAtomsPureAndInTheirPlaces(Options.Loss loss, int size, double forget) {
    Model first = Cnsc.fit(Rows.of(mixtures(9, 400, 1, 0.8)), pure().loss(loss).build());
    Model last = first;
    for (int batch = 0; batch < 5; batch++) {
      Rows rows = Rows.of(mixtures(9 + batch, size, 1, 0.8));
      last = Cnsc.update(last, rows, forget, 0, Progress.NONE);
      Model oneFit = forget == 1 ? Cnsc.fit(rows, pure().build()) : first;
      assertThat(angle(last)).isLessThan(angle(oneFit) + 0.3);
    }
    for (int j = 0; j < first.size(); j++) {
      assertThat(Vectors.cosine(first.atom(j), last.atom(j))).isGreaterThan(0.999);
    }
  }

  @Test
  void anUpdateKeepsAMaterialThatItsRowsLack() {
    Model first = Cnsc.fit(Rows.of(mixtures(9, 400, 0.3, 1)), pure().build());
    Rows later = Rows.of(withoutTheThird(400));
    assertThat(angle(Cnsc.update(first, later, 0, 0, Progress.NONE)))
        .isLessThan(angle(first) + 0.3);
  }

  @Test
  void aFixedAtomStays() {
    Model model =
        Cnsc.fit(
            Rows.of(mixtures(5, 400, 0.3, 1)),
            pure()
                .consensus(true)
                .initialAtoms(new double[][] {MATERIALS[1]})
                .set(Map.of("fixed", "1"))
                .build());
    assertThat(Vectors.cosine(model.atom(0), MATERIALS[1])).isCloseTo(1, within(1e-6));
    assertThat(angle(model)).isLessThan(1.5);
  }

  @Test
  void exactMixturesAreUnmixedOrSaidToHoldFewerMaterials() {
    Rows rows = Rows.of(MATERIALS);
    assertThat(angle(Cnsc.fit(rows, pure().build()))).isLessThan(0.1);
    Model tooMany =
        Cnsc.fit(
            Rows.of(new double[][] {MATERIALS[0], MATERIALS[1], MATERIALS[0], MATERIALS[1]}),
            pure().build());
    assertThat(tooMany.warnings()).anyMatch(warning -> warning.contains("do not mix 3"));
  }

  @Test
  void pureRefusesWhatIsNoMixture() {
    Rows rows = Rows.of(MATERIALS);
    assertThatThrownBy(() -> Cnsc.fit(rows, pure().scale(Options.Scale.RANGE).build()))
        .hasMessageContaining("add up");
    assertThatThrownBy(() -> Cnsc.fit(rows, pure().signed(Options.Signed.CODES).build()))
        .hasMessageContaining("negative shares");
  }

  @Test
  void aConsensusTakesSeveralStartsUntold() {
    Model model =
        Cnsc.fit(
            Rows.of(mixtures(6, 100, 0.3, 1)), Options.builder().atoms(3).consensus(true).build());
    assertThat(Arrays.stream(model.stability())).hasSize(3).allMatch(cosine -> cosine > 0.95);
  }

  private static Options.Builder pure() {
    return Options.builder().atoms(3).pure(true);
  }

  private static double[][] withoutTheThird(int size) {
    return Matrices.jittered(Matrices.mixes(Arrays.copyOf(MATERIALS, 2), size, 0, 1), 0.02, 2);
  }

  /** A broad peak on a baseline, with a mean of 1000 counts. */
  private static double[] spectrum(int centre) {
    return MathArrays.normalizeArray(
        IntStream.range(0, BANDS)
            .mapToDouble(c -> 0.3 + Math.exp(-Math.pow((c - centre) / 10.0, 2)))
            .toArray(),
        1000 * BANDS);
  }

  /**
   * Counts of varied brightness and Poisson variance, with Dirichlet shares of which none is above
   * a limit.
   */
  private static double[][] mixtures(int seed, int size, double evenness, double mostShare) {
    RandomDataGenerator random = new RandomDataGenerator(new Well19937c(seed));
    return Stream.generate(
            () -> DoubleStream.generate(() -> random.nextGamma(evenness, 1)).limit(3).toArray())
        .filter(shares -> StatUtils.max(shares) <= mostShare * StatUtils.sum(shares))
        .limit(size)
        .map(shares -> MathArrays.normalizeArray(shares, random.nextUniform(0.5, 1.5)))
        .map(MatrixUtils.createRealMatrix(MATERIALS)::preMultiply)
        .map(
            means ->
                Arrays.stream(means)
                    .map(mean -> Math.rint(random.nextGaussian(mean, Math.sqrt(mean))))
                    .toArray())
        .toArray(double[][]::new);
  }

  /** The mean angle in degrees from a material to the nearest atom. */
  private static double angle(Model model) {
    return Arrays.stream(MATERIALS)
        .mapToDouble(
            material ->
                IntStream.range(0, model.size())
                    .mapToDouble(j -> Vectors.cosine(material, model.atomInDataUnits(j)))
                    .max()
                    .orElseThrow())
        .map(cosine -> Math.toDegrees(Math.acos(Math.min(1, cosine))))
        .average()
        .orElseThrow();
  }
}
