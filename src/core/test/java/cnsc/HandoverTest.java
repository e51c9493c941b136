package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Known atoms, units, names and absent attributes. */
class HandoverTest {
  private static final List<String> ABC = List.of("a", "b", "c");
  private static final Atoms COLOURS =
      Atoms.of(
          List.of("red", "blue"),
          Rows.named(Rows.of(new double[][] {{0, 1, 10}, {1, 1, 0}}), List.of("c", "b", "a")));
  private static final double[][] MIXES = {{20, 2, 0}, {0, 3, 3}, {10, 2, 1}};

  private static Encoding refit(Options.Builder options) {
    return Cnsc.fitAndEncode(
        Rows.named(Rows.of(MIXES), ABC), options.dictionary(COLOURS).build(), Progress.NONE);
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "ATTRIBUTES", "ROWS"})
  void amountsAreMultiplesOfTheAtomsAsGiven(Options.Scale scale) throws IOException {
    Encoding fitted = refit(Options.builder().scale(scale));
    Model model = Model.fromBytes(fitted.model().toBytes());

    assertThat(model.atomNames()).containsExactly("red", "blue");
    assertThat(Matrices.flat(fitted.codes()))
        .containsExactly(new double[] {2, 0, 0, 3, 1, 1}, within(1e-5));
    assertThat(model.encode(MIXES[2])).isEqualTo(fitted.code(2));
    assertThat(model.decode(fitted.code(2))).containsExactly(MIXES[2], within(1e-4));
    assertThat(fitted.rebuilt(1)).containsExactly(MIXES[1], within(1e-4));
    assertThat(fitted.cosine(0)).isCloseTo(1, within(1e-9));
    assertThat(StatUtils.sum(model.with(Units.SHARES).decode(new double[] {0.5, 0.5})))
        .isCloseTo(1, within(1e-9));
  }

  /** The expected values are from scipy.optimize.nnls. */
  @Test
  void amountsAgreeWithScipy() {
    double[][] atoms = new double[6][12];
    double[][] rows = new double[3][12];
    IntStream.range(0, 6)
        .forEach(j -> Arrays.setAll(atoms[j], c -> 1 + (j + 2) * (c + 1) * (c + j) % 11));
    IntStream.range(0, 3)
        .forEach(i -> Arrays.setAll(rows[i], c -> (7 * i + 5 * c * c + 3) % 23 - 2));
    double[] expected = {
      2.041152, 0, 0, 0, 0, 0, 0, 0.625149, 0.472179, 0, 0, 0.755716, 0, 0, 0, 0.286239, 0, 1.530275
    };
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(rows),
            Options.builder()
                .sparsity(0)
                .dictionary(Atoms.of(List.of(), Rows.of(atoms)))
                .select(Options.Select.NONE)
                .build(),
            Progress.NONE);

    assertThat(Matrices.flat(fitted.codes())).containsExactly(expected, within(1e-5));
  }

  @Test
  void extraAtomsLearnWhatTheKnownOnesLeave() {
    double[][] planted = Matrices.thinned(3, 30, 0.4, 1);
    Atoms known = Atoms.of(List.of("x", "y"), Rows.of(Arrays.copyOf(planted, 2)));
    Model model =
        Cnsc.fit(
            Rows.of(Matrices.mixes(planted, 200, 0, 2)),
            Options.builder().dictionary(known).extraAtoms(1).build());

    assertThat(model.atomNames()).containsExactly("x", "y", "atom3");
    assertThat(model.profile(1)).containsExactly(planted[1], within(1e-6));
    assertThat(StatUtils.sum(model.profile(2))).isCloseTo(1, within(1e-6));
    assertThat(Matrices.worstMatch(planted, model.atoms())).isGreaterThan(0.99);
  }

  @Test
  void aScaleThatBendsAtomsIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> refit(Options.builder().scale(Options.Scale.LOG_ROWS)))
        .withMessageContaining("add up in the data's units");
  }

  @Test
  void topNamesPassOverWhatAllAtomsHave() {
    double[][] texts = {{9, 3, 2, 0, 0}, {9, 0, 0, 3, 2}, {18, 6, 4, 0, 0}};
    Model model =
        Cnsc.fit(
            Rows.named(Rows.of(texts), List.of("the", "=corn", "whe'at", "oil", "gas")),
            Options.builder().atoms(2).names(Names.TOP).build());

    assertThat(model.atomNames()).containsExactly("atom1_=corn_whe'at", "atom2_oil_gas");
  }

  @Test
  void absentAttributesAreCountedOrTakenAsSaid() {
    Model model = refit(Options.builder()).model();
    Rows lacking = Rows.named(Rows.of(new double[][] {{3}}), List.of("c"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.encode(lacking))
        .withMessageContainingAll("lacks 2 ('a'", "set absent to");
    assertThat(model.with(Absent.ZERO).encode(lacking)[0])
        .isEqualTo(model.encode(new double[] {0, 0, 3}));
    assertThat(model.with(Absent.MISSING).encode(lacking)[0])
        .isEqualTo(model.encode(new double[] {Double.NaN, Double.NaN, 3}));
  }

  @Test
  void theMatchingIsTheBestAsAWhole() {
    Atoms first =
        Atoms.of(
            List.of("p", "q"), Rows.named(Rows.of(new double[][] {{1, 0.9, 0}, {1, 0, 0}}), ABC));
    Atoms inColumns =
        Atoms.of(
            ABC,
            Rows.named(
                Rows.of(new double[][] {{1, 0.3, 0}, {0.6, 1, 0}, {0, 0, 1}}),
                List.of("x", "y", "z")));

    assertThat(first.match(inColumns))
        .extracting(match -> match.first() + match.second())
        .containsExactly("qx", "py");
    assertThat(inColumns.match(first).get(0).cosine())
        .isCloseTo(1 / Math.sqrt(1.36), within(1e-12));
  }

  @Test
  void initialAtomsAreTheWholeDictionaryAndMayLoseNegativeParts() {
    Model split =
        Cnsc.fit(
            Rows.named(Rows.of(new double[][] {{-1, 2, 1}, {3, 1, 0}}), ABC),
            Options.builder().atoms(2).build());
    Options warm =
        Options.builder()
            .startFrom(Rows.named(Rows.of(split.atoms()), split.columnNames()))
            .iterations(0)
            .build();

    Model model = Cnsc.fit(Rows.named(Rows.of(MIXES), ABC), warm);
    assertThat(model.size()).isEqualTo(2);
    assertThat(model.warnings()).anyMatch(text -> text.contains("negative parts"));
  }
}
