package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The number of atoms that a sweep chooses by itself. */
class BestAtomsTest {
  /** Counts of 100 to 100,000 a row, from dense atoms that share a flat part. */
  private static double[][] counts(int planted) {
    RandomDataGenerator random = new RandomDataGenerator(new Well19937c(planted));
    double[][] atoms = new double[planted][48];
    Arrays.stream(atoms).forEach(atom -> Arrays.setAll(atom, a -> 0.3 + random.nextGamma(0.5, 2)));
    double[][] rows = new double[100][48];
    for (double[] row : rows) {
      double[] mix = new double[row.length];
      for (double[] atom : atoms) {
        mix = MathArrays.ebeAdd(mix, MathArrays.scale(random.nextGamma(0.5, 1), atom));
      }
      double[] means = MathArrays.normalizeArray(mix, Math.pow(10, random.nextUniform(2, 5)));
      Arrays.setAll(row, a -> (double) random.nextPoisson(means[a]));
    }
    return rows;
  }

  @ParameterizedTest
  @CsvSource({"kl,4", "auto,5"})
  void bestFindsThePlantedNumberAndSaysWhy(String loss, int planted) {
    Options options = Options.builder().set(Map.of("atoms", "best", "loss", loss)).build();
    Model model = Cnsc.fit(Rows.of(counts(planted)), options);
    assertThat(model.options()).containsEntry("atoms", String.valueOf(planted));
    assertThat(model).asString().contains(planted + ", by a sweep");
  }

  @Test
  void aSearchStopsSoonAndItsTableAgreesWithItsSentence() {
    Sweep sweep = Cnsc.sweep(Rows.of(counts(3)), Options.builder().build());
    assertThat(sweep.errors()).containsOnlyKeys(1, 2, 3, 4, 5, 6);
    assertThat(sweep).asString().startsWith("3 atoms");
    assertThat(sweep.table().get(2)).contains("3 atoms").endsWith("chosen");
  }

  @Test
  void noiseHasNoParts() {
    double[][] signed = new double[100][];
    Random random = new Random(1);
    Arrays.setAll(signed, i -> DoubleStream.generate(random::nextGaussian).limit(40).toArray());
    for (double[][] noise : List.of(signed, counts(1), Matrices.uniform(100, 40, 1))) {
      Model model = Cnsc.fit(Rows.of(noise), Options.builder().bestAtoms().build());
      assertThat(model.options()).containsEntry("atoms", "1");
      assertThat(model).asString().contains("no parts");
    }
  }

  @ParameterizedTest
  @CsvSource({"8, 2", "12, 3", "4, 6"})
  void independentLabelsHaveNoParts(int attributes, int labels) {
    Random random = new Random(attributes);
    Object[][] rows = new Object[300][attributes];
    Arrays.stream(rows).forEach(row -> Arrays.setAll(row, a -> "side" + random.nextInt(labels)));
    Rows coins = Rows.labelled(Naming.numbered("coin", attributes), rows);
    assertThat(Cnsc.fit(coins, Options.builder().bestAtoms().build()))
        .asString()
        .contains("1, by a sweep", "no parts");
  }

  @Test
  void repeatsAndAnotherOrderOfRowsChangeNoFigure() {
    double[][] rows = counts(3);
    double[][] twice = new double[2 * rows.length][];
    Arrays.setAll(twice, i -> rows[7 * i % rows.length]);
    Sweep once = sweep(rows);
    sweep(twice)
        .errors()
        .forEach(
            (atoms, error) ->
                assertThat(error).isCloseTo(once.errors().get(atoms), withinPercentage(0.1)));
  }

  @ParameterizedTest
  @CsvSource({"1, 1000", "48, 50"})
  void aStrayCellOrALargeRowTakesNoAtom(int cells, double factor) {
    double[][] parts = Matrices.thinned(4, 48, 0.5, 1);
    double[][] rows = Matrices.jittered(Matrices.mixes(parts, 150, 0, 2), 0.1, 3);
    IntStream.range(0, cells).forEach(a -> rows[9][a] = factor * (0.1 + rows[9][a]));
    Model model =
        Cnsc.fit(Rows.of(rows), Options.builder().bestAtoms().scale(Options.Scale.NONE).build());
    assertThat(model).asString().contains("4, by a sweep", "row 10 got less weight");
    assertThat(Matrices.worstMatch(parts, model.atoms())).isGreaterThan(0.97);
  }

  @Test
  void aConstantColumnChangesNoChoice() {
    double[][] rows = counts(3);
    Arrays.setAll(rows, i -> MathArrays.concatenate(rows[i], new double[] {1e6}));
    assertThat(sweep(rows).choice()).isEqualTo(3);
  }

  private static Sweep sweep(double[][] rows) {
    return Cnsc.sweep(Rows.of(rows), Options.builder().build());
  }

  @Test
  void clusteringRefusesBest() {
    Options best = Options.builder().bestAtoms().build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.cluster(Rows.of(counts(3)), 2, Assignment.AUTO, best, Progress.NONE))
        .withMessageContaining("cannot be best");
  }
}
