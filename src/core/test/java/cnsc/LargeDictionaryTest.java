package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hundreds of atoms, which are fitted and encoded with sparse codes. */
class LargeDictionaryTest {
  private static final double[][] PLANTED = Matrices.thinned(150, 60, 0.15, 1);
  private static final double[][] DATA =
      Matrices.noisy(Matrices.product(Matrices.thinned(4000, 150, 0.02, 2), PLANTED), 0.01, 3);

  private final Options.Builder options = Options.builder().atoms(180).sparsity(0.1);

  @Test
  void moreAtomsThanAttributesAreRecoveredAndNoneIsDeadOrRepeated() {
    Model model = Cnsc.fit(Rows.of(DATA), options.build());
    double[][] atoms = model.atoms();

    assertThat(
            Arrays.stream(PLANTED)
                .filter(atom -> Matrices.worstMatch(new double[][] {atom}, atoms) > 0.95)
                .count())
        .isGreaterThanOrEqualTo(140);
    assertThat(model.usage()).doesNotContain(0);
    for (int j = 1; j < atoms.length; j++) {
      assertThat(Matrices.worstMatch(new double[][] {atoms[j]}, Arrays.copyOf(atoms, j)))
          .isLessThan(0.9999);
    }
    assertThat(model.loss()).isCloseTo(Matrices.loss(model, DATA), withinPercentage(0.01));
    assertThat(model.toString()).contains("The other 150 atoms").hasLineCount(39);
  }

  @Test
  void repeatedInitialAtomsPart() {
    double[][] start = new double[130][];
    Arrays.setAll(start, j -> PLANTED[j / 2]);

    assertThat(Cnsc.fit(Rows.of(DATA), options.atoms(130).initialAtoms(start).build()).usage())
        .doesNotContain(0);
  }

  @ParameterizedTest
  @CsvSource({"1, auto", "1, none", "0.04, auto"})
  void neitherThreadsNorBatchesChangeABit(double density, String compression) {
    double[][] data = Matrices.thinned(2700, 500, density, 4);
    options.atoms(130).iterations(9).set(Map.of("compression", compression));
    Encoding fitted = Cnsc.fitAndEncode(Rows.of(data), options.threads(1).build(), Progress.NONE);
    Model model = Cnsc.fit(Rows.of(data), options.threads(3).build());
    double[][] batch = model.encode(Matrices.sparse(data));

    assertThat(model.atoms()).isDeepEqualTo(fitted.model().atoms());
    for (int i = 0; i < data.length; i += 30) {
      assertThat(model.encode(data[i])).isEqualTo(batch[i]).isEqualTo(fitted.code(i));
    }
  }

  @ParameterizedTest
  @CsvSource({"signed, both", "sparsity, 0", "atom-sparsity, 0.01", "compression, adaptive"})
  void otherObjectivesFallFromTheirStart(String option, String value) {
    Rows rows = Rows.of(Arrays.copyOf(DATA, 800));
    options.atoms(130).set(Map.of(option, value));

    assertThat(Cnsc.fit(rows, options.iterations(20).build()).loss())
        .isLessThan(0.9 * Cnsc.fit(rows, options.iterations(0).build()).loss());
  }

  @Test
  void passesEndNearTheFitInMemory() {
    Model model = Cnsc.fit(Rows.inPasses(List.of(Rows.of(DATA))), options.sampleRows(2000).build());

    assertThat(model.loss())
        .isCloseTo(Cnsc.fit(Rows.of(DATA), options.build()).loss(), withinPercentage(2));
  }

  @Test
  void fixedAtomsStayAndGapsAreFilled() {
    double[][] data = Arrays.stream(DATA).limit(1500).map(double[]::clone).toArray(double[][]::new);
    IntStream.range(0, 60).forEach(i -> data[i][i] = Double.NaN);
    Model model =
        Cnsc.fit(
            Rows.of(data), options.initialAtoms(Arrays.copyOf(PLANTED, 2)).fixedAtoms(1).build());

    assertThat(Matrices.worstMatch(new double[][] {PLANTED[1]}, new double[][] {model.atom(1)}))
        .isCloseTo(1, within(1e-6));
    assertThat(model.loss())
        .isLessThan(1.05 * Cnsc.fit(Rows.of(Arrays.copyOf(DATA, 1500)), options.build()).loss());
  }
}
