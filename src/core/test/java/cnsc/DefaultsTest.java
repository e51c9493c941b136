package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import cnsc.Options.Scale;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user gets who gives no option. */
class DefaultsTest {
  private static final Options NONE = Options.builder().build();
  private static final List<String> ABC = List.of("a", "b", "c");
  private static final Atoms TWO =
      Atoms.of(List.of("left", "right"), named(new double[][] {{0.5, 0.5, 0}, {0, 0.2, 0.8}}));

  private static Rows named(double[][] matrix) {
    return Rows.named(Rows.of(matrix), ABC);
  }

  private static double[][] mapped(double[][] matrix, DoubleBinaryOperator ofValueAndColumn) {
    Arrays.stream(matrix)
        .forEach(row -> Arrays.setAll(row, c -> ofValueAndColumn.applyAsDouble(row[c], c)));
    return matrix;
  }

  private static double[][] words() {
    return mapped(Matrices.thinned(60, 200, 0.05, 1), (x, c) -> Math.ceil(40 * Math.pow(x, 6)));
  }

  static Stream<Arguments> kinds() {
    double[][] stray = Matrices.uniform(40, 9, 1);
    stray[3][4] = 1e30;
    return Stream.of(
        Arguments.of("words", words(), Scale.TFIDF),
        Arguments.of(
            "thin strokes",
            mapped(Matrices.thinned(60, 200, 0.15, 1), (x, c) -> Math.ceil(255 * Math.sqrt(x))),
            Scale.NONE),
        Arguments.of(
            "pixels",
            mapped(Matrices.uniform(60, 100, 1), (x, c) -> 100 + Math.ceil(99 * x)),
            Scale.NONE),
        Arguments.of("narrow, from zero", Matrices.uniform(60, 5, 1), Scale.NONE),
        Arguments.of(
            "mixtures",
            Matrices.product(
                mapped(Matrices.uniform(200, 3, 1), (x, c) -> 1 + x), Matrices.uniform(3, 12, 2)),
            Scale.NONE),
        Arguments.of(
            "mixed units",
            mapped(Matrices.uniform(60, 5, 1), (x, c) -> x * Math.pow(10, c)),
            Scale.RANGE),
        Arguments.of(
            "levels", mapped(Matrices.uniform(60, 5, 1), (x, c) -> x + c + 1), Scale.RANGE),
        Arguments.of(
            "wide, mixed",
            mapped(Matrices.uniform(60, 80, 1), (x, c) -> c == 3 ? 1000 * x : x),
            Scale.RANGE),
        Arguments.of("a stray", stray, Scale.NONE));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("kinds")
  void theScaleFollowsTheKindOfData(String kind, double[][] data, Scale scale) throws IOException {
    Model model = Model.fromBytes(Cnsc.fit(Rows.of(data), NONE).toBytes());

    assertThat(model.scale()).isEqualTo(scale);
    assertThat(model.overview())
        .contains(
            scale + ", because ",
            "Atoms:         "
                + model.size()
                + (model.size() == 25 ? " (the default)" : ", because "));
    assertThat(model.usage()).doesNotContain(0);
    assertThat(model.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "units, amounts",
    "units, shares",
    "loss, kl",
    "sparsity-as, lambda",
    "solver, lars",
    "zeros, missing"
  })
  void optionsThatAskForSumsGetALinearScale(String option, String value) {
    Options options = Options.builder().atoms(2).set(Map.of(option, value)).build();
    assertThat(Cnsc.fit(Rows.of(words()), options).scale()).isIn(Scale.NONE, Scale.ROWS);
  }

  @ParameterizedTest
  @CsvSource({"200, 4, 5", "200, 100, 25", "8, 100, 7", "1, 3, 1"})
  void theAtomsAreNoMoreThanTheDataCarries(int rows, int width, int atoms) {
    assertThat(Cnsc.fit(Rows.of(Matrices.uniform(rows, width, 1)), NONE).size()).isEqualTo(atoms);
  }

  @Test
  void atomsThatNoRowUsesAreDropped() {
    double[][] copies = Collections.nCopies(10, new double[] {1, 2, 3}).toArray(double[][]::new);
    Encoding fitted = Cnsc.fitAndEncode(Rows.of(copies), NONE, Progress.NONE);

    assertThat(fitted.code(0)).doesNotContain(0).isEqualTo(fitted.model().encode(copies[0]));
  }

  @Test
  void shortRowsBesideLongOnesGetCodes() {
    double[][] data = Matrices.product(Matrices.uniform(90, 3, 1), Matrices.uniform(3, 60, 2));
    IntStream.range(0, data.length)
        .forEach(i -> MathArrays.scaleInPlace(Math.pow(30, i % 3), data[i]));
    Model model = Cnsc.fit(Rows.of(data), NONE);

    assertThat(model.residual(data[0])).isLessThan(0.05 * MathArrays.safeNorm(data[0]));
  }

  @ParameterizedTest
  @EnumSource(names = {"AMOUNTS", "LENGTHS"})
  void aSmallSampleOnKnownAtomsIsTreatedAsALargeOne(Units units) throws IOException {
    double[][] samples = {{50000, 52000, 8000}, {10, 12, 8}};
    Model model =
        Model.fromBytes(
            Cnsc.fit(named(samples), Options.builder().dictionary(TWO).units(units).build())
                .toBytes());

    assertThat(model.with(Units.AMOUNTS).encode(samples[1]))
        .containsExactly(new double[] {20, 10}, within(1e-4));
    assertThat(model.encode(new double[] {1e4, 1.2e4, 8e3}))
        .containsExactly(MathArrays.scale(1000, model.encode(samples[1])), within(0.01));
  }

  @Test
  void aNegativeKnownAtomIsNoMeanOfCounts() {
    Atoms negative = Atoms.of(List.of("left"), named(new double[][] {{0.5, -0.5, 1}}));
    Options options = Options.builder().dictionary(negative).loss(Options.Loss.KL).build();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.fit(named(new double[][] {{1, 2, 3}}), options))
        .withMessageContainingAll("'left'", "-0.5", "'b'");
  }

  @Test
  void atomsAreComparedOverAllNames() {
    Atoms other =
        Atoms.of(
            List.of("up"), Rows.named(Rows.of(new double[][] {{3, 4, 0}}), List.of("a", "y", "z")));
    assertThat(TWO.match(other).get(0).cosine()).isCloseTo(0.6 / Math.sqrt(2), within(1e-12));
  }

  @ParameterizedTest
  @EnumSource(Absent.class)
  void dataWithNoneOfTheAttributesIsRefused(Absent absent) {
    Model model = Cnsc.fit(named(Matrices.uniform(9, 3, 1)), NONE).with(absent);

    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                model.encode(
                    Rows.named(Rows.of(Matrices.uniform(1, 3, 1)), List.of("x", "y", "z"))))
        .withMessageContaining("none of the model's");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.encodeByName(Map.of("x", 1)))
        .withMessageContaining("none of the model's");
  }

  @Test
  void atomsInTheDatasUnitsServeAsKnownAndAsInitialOnes() {
    double[][] data = mapped(Matrices.uniform(40, 3, 1), (x, c) -> x * Math.pow(30, c));
    Supplier<Options.Builder> options = () -> Options.builder().scale(Scale.ATTRIBUTES).sparsity(0);
    Model model = Cnsc.fit(named(data), options.get().atoms(2).build());
    Rows atoms = named(new double[][] {model.initialAtom(0), model.initialAtom(1)});

    for (Options.Builder given :
        List.of(
            options.get().dictionary(Atoms.of(List.of(), atoms)),
            options.get().startFrom(atoms).iterations(0))) {
      assertThat(Cnsc.fit(named(data), given.build()).rebuild(data[0]))
          .containsExactly(model.rebuild(data[0]), within(1e-2));
    }
  }

  @Test
  void aGapAmongCountsIsNotPulledTowardZero() {
    double[][] counts = {{10, 20, 30}, {20, 40, 60}, {5, 10, 15}, {1000, 2000, Double.NaN}};
    Model model =
        Cnsc.fit(Rows.of(counts), Options.builder().loss(Options.Loss.KL).atoms(1).build());

    assertThat(model.rebuild(counts[3]))
        .containsExactly(new double[] {1000, 2000, 3000}, within(0.5));
    assertThat(model.rebuild(counts[2])).containsExactly(counts[2], within(0.005));
  }

  @Test
  void aListedZeroIsARatingAndRatingsStayInTheirRange() throws IOException {
    Rows ratings =
        Rows.sparse(
            3,
            new int[][] {{0, 1}, {0, 1, 2}, {0, 1, 2}, {0, 2}},
            new double[][] {{0, 0}, {4, 4, 5}, {2, 2, 3}, {5, 5}});
    Model model =
        Model.fromBytes(
            Cnsc.fit(
                    Rows.inPasses(List.of(ratings)),
                    Options.builder().zeros(Options.Zeros.MISSING).build())
                .toBytes());

    Rows exact =
        Rows.sparse(
            2, new int[][] {{0, 1}, {0, 1}, {0, 1}}, new double[][] {{0, 0}, {4, 4}, {2, 2}});

    assertThat(
            Cnsc.fitAndEncode(
                    exact, Options.builder().zeros(Options.Zeros.MISSING).build(), Progress.NONE)
                .rebuilt(0))
        .containsExactly(new double[2], within(0.01));
    assertThat(model.encoding(ratings, 1).rebuilt(0, 0)).isBetween(0.0, 1.0);
    assertThat(model.rebuild(new double[] {50, 50, 0})).containsOnly(5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e3, 1e30, 1e300})
  void anUpdateThatWouldRuinTheModelIsRefusedWithItsCell(double huge) {
    Model model = Cnsc.fit(named(Matrices.uniform(40, 3, 1)), NONE);
    double[][] more = Matrices.uniform(9, 3, 2);
    more[3][1] = huge;

    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Cnsc.update(model, Rows.inPasses(List.of(named(more))), 0, 1, Progress.NONE))
        .withMessageContaining("row 4, attribute 'b'");
  }

  @Test
  void topNamesShowTheSign() {
    double[][] data = {{-9, 0, 0}, {-5, 0, 0}, {0, 7, 0}, {0, 4, 0}};
    Model model = Cnsc.fit(named(data), Options.builder().atoms(2).names(Names.TOP).build());

    assertThat(model.atomNames()).containsExactly("atom1_low_a", "atom2_b");
  }

  @Test
  void residualsFindOutliersAmongRowsThatTheModelHasNotSeen() {
    double[][] data =
        mapped(
            Matrices.mixes(Matrices.uniform(2, 4, 1), 300, 0.05, 2),
            (x, c) -> (x + 1) * Math.pow(5, c));
    Model model = Cnsc.fit(Rows.of(Arrays.copyOf(data, 150)), NONE);
    double usual = Arrays.stream(data).skip(150).mapToDouble(model::residual).max().orElseThrow();

    assertThat(model.residual(new double[] {2, 5, 50, 125})).isGreaterThan(usual);
    assertThat(model.residual(new double[] {1, 5, 25, 2500})).isGreaterThan(usual);
  }

  @Test
  void aTallPeakDoesNotPutASpectrumInMixedUnits() {
    double[][] spectra = Matrices.uniform(30, 200, 1);
    for (double[] row : spectra) {
      for (int c = 0; c < 8; c++) {
        row[100 + c] *= 256 >> c;
      }
    }
    assertThat(Cnsc.fit(Rows.of(spectra), Options.builder().build()).scale())
        .isEqualTo(Options.Scale.NONE);
  }

  @Test
  void topNamesKeepVowelSigns() {
    Rows words = Rows.named(Rows.of(new double[][] {{1}, {2}}), List.of("किताब"));

    assertThat(Cnsc.fit(words, Options.builder().atoms(1).names(Names.TOP).build()).atomNames())
        .containsExactly("atom1_किताब");
  }
}
