package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither the loss nor the selection of known atoms hangs on one cell, a unit or a misfit. */
class SteadyRefitTest {
  private final RandomDataGenerator random = new RandomDataGenerator(new Well19937c(1));
  private final double[][] catalogue =
      Arrays.stream(matrix(12, 96, () -> random.nextGamma(0.4, 1)))
          .map(atom -> MathArrays.normalizeArray(atom, 1))
          .toArray(double[][]::new);

  private static double[][] matrix(int rows, int width, DoubleSupplier cell) {
    return Stream.generate(() -> DoubleStream.generate(cell).limit(width).toArray())
        .limit(rows)
        .toArray(double[][]::new);
  }

  private static double[][] map(double[][] rows, DoubleUnaryOperator change) {
    return Arrays.stream(rows)
        .map(row -> Arrays.stream(row).map(change).toArray())
        .toArray(double[][]::new);
  }

  /** Rows of three atoms each, with a given total. */
  private double[][] amounts(int rows, int atoms, double total) {
    double[][] amounts = new double[rows][atoms];
    for (double[] row : amounts) {
      Arrays.stream(random.nextPermutation(atoms, 3))
          .forEach(j -> row[j] = random.nextUniform(0.3, 1));
      MathArrays.scaleInPlace(total / StatUtils.sum(row), row);
    }
    return amounts;
  }

  private double[][] counts(double[][] amounts) {
    return map(Matrices.product(amounts, catalogue), mean -> (double) random.nextPoisson(mean));
  }

  /** Levels of expression, of which one in twenty marks its cell type. */
  private double[][] cellTypes() {
    return matrix(
        6, 150, () -> Math.exp(random.nextGaussian(1, 1)) * (random.nextInt(1, 20) == 1 ? 40 : 1));
  }

  private static Options.Builder known(double[][] atoms) {
    return Options.builder().dictionary(Atoms.of(List.of(), Rows.of(atoms)));
  }

  private static Encoding fit(double[][] rows, Options.Builder options) {
    return Cnsc.fitAndEncode(Rows.of(rows), options.build(), Progress.NONE);
  }

  /** The mean share of a row that goes to the wrong atoms. */
  private static double misassigned(Encoding fitted, double[][] amounts) {
    return IntStream.range(0, amounts.length)
        .mapToDouble(i -> MathArrays.distance1(shares(fitted.code(i)), shares(amounts[i])) / 2)
        .average()
        .orElseThrow();
  }

  private static double[] shares(double[] amounts) {
    return MathArrays.normalizeArray(amounts, 1);
  }

  /** The share of the present atoms whose intervals hold their amounts. */
  private static double held(Encoding fitted, double[][] amounts) {
    double held = 0;
    for (int i = 0; i < amounts.length; i++) {
      double[][] ends = fitted.intervals(i);
      for (int j = 0; j < amounts[i].length; j++) {
        double amount = amounts[i][j];
        held += amount > 0 && ends[0][j] <= amount && amount <= ends[1][j] ? 1 : 0;
      }
    }
    return held / 3 / amounts.length;
  }

  @ParameterizedTest
  @CsvSource({"0.98, 1, 100", "0.98, 1, 3000", "1, 100, 100", "1, 0.98, 100", "0.001, 100, 3000"})
  void aFactorOnTheCountsOrTheCatalogueOnlyScalesTheAmounts(
      double onCounts, double onAtoms, double total) {
    double[][] counts = counts(amounts(30, 12, total));
    Encoding plain = fit(counts, known(catalogue));
    Encoding scaled =
        fit(Matrices.times(counts, onCounts), known(Matrices.times(catalogue, onAtoms)));

    assertThat(scaled.model().toString()).contains("kl, because the known atoms are distributions");
    for (int i = 0; i < counts.length; i++) {
      assertThat(MathArrays.scale(onAtoms / onCounts, scaled.code(i)))
          .containsExactly(plain.code(i), within(1e-3 * total));
      assertThat(MathArrays.scale(onAtoms / onCounts, scaled.intervals(i)[1]))
          .containsExactly(plain.intervals(i)[1], within(1e-3 * total));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, -1, 1e6})
  void oneOddCellChangesNoRowMuch(double cell) {
    double[][] amounts = amounts(60, 12, 3000);
    double[][] counts = counts(amounts);
    Encoding plain = fit(counts, known(catalogue));
    counts[7][4] = cell;
    Encoding changed = fit(counts, known(catalogue));

    assertThat(changed.model().options()).containsEntry("loss", "kl");
    assertThat(changed.model().warnings()).isEmpty();
    assertThat(held(changed, amounts)).isBetween(0.9, 0.99);
    for (int i = 0; i < counts.length; i++) {
      assertThat(changed.code(i)).containsExactly(plain.code(i), within(60.0));
    }
  }

  @Test
  void aNegativeCountIsZeroBesideExtraAtomsAndManyAreRefused() {
    double[][] counts = counts(amounts(20, 12, 3000));
    counts[7][4] = -1;
    Model model = fit(counts, known(catalogue).extraAtoms(1).iterations(5)).model();

    assertThat(model.options()).containsEntry("loss", "kl");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.encode(MathArrays.scale(-1, counts[0])))
        .withMessageContaining("is negative");
  }

  @Test
  void aNegativeCountIsZeroInRowsThatAreNotAllHeld() {
    double[][] counts = counts(amounts(60, 12, 3000));
    Options options = known(catalogue).extraAtoms(1).sampleRows(30).build();
    counts[7][4] = -1;
    Model model = Cnsc.fit(Rows.inPasses(List.of(Rows.of(counts))), options);

    assertThat(model.options()).containsEntry("loss", "kl");
    assertThat(model.loss()).isBetween(0.01, 0.2);
  }

  @Test
  void theNoiseTellsCorrectedCountsFromMeasurements() {
    double[][] amounts = amounts(40, 12, 3000);
    double[][] corrected = map(counts(amounts), count -> count * random.nextUniform(0.95, 1.05));
    double[][] measured =
        map(Matrices.product(amounts, catalogue), mean -> Math.abs(random.nextGaussian(mean, 2)));

    assertThat(fit(corrected, known(catalogue)).model().options()).containsEntry("loss", "kl");
    assertThat(fit(measured, known(catalogue)).model().toString())
        .contains("squared, because large values have no more noise than small ones");
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "false, 6", "true, 1", "true, 6"})
  void valuesFromAnUnknownSourceAreLeftOutAndWarnedOf(boolean areCounts, int size)
      throws IOException {
    double[][] atoms = areCounts ? catalogue : cellTypes();
    double[][] amounts = amounts(size, atoms.length, areCounts ? 3000 : 1);
    double[][] rows =
        areCounts
            ? counts(amounts)
            : map(Matrices.product(amounts, atoms), x -> x * random.nextGaussian(1, 0.1));
    Arrays.stream(rows).forEach(row -> Arrays.fill(row, 0, 3, 4000));
    Encoding fitted = fit(rows, known(atoms));

    assertThat(misassigned(fitted, amounts))
        .isLessThan(0.05)
        .isLessThan(misassigned(fit(rows, known(atoms).select(Options.Select.NONE)), amounts));
    assertThat(fitted.model().loss()).isGreaterThan(0.9);
    assertThat(fitted.model().warnings()).singleElement().asString().contains("less than half");
    assertThat(Model.fromBytes(fitted.model().toBytes()).encode(rows[0])).isEqualTo(fitted.code(0));
  }

  @Test
  void zScoresAsADictionaryAreWarnedOf() {
    double[][] atoms = cellTypes();
    double[][] rows = Matrices.product(amounts(5, 6, 1), atoms);
    double[][] scores = Arrays.stream(atoms).map(StatUtils::normalize).toArray(double[][]::new);

    assertThat(fit(rows, known(scores)).model().warnings()).anyMatch(w -> w.contains("z-scores"));
    assertThat(fit(Matrices.product(amounts(5, 6, 1), scores), known(scores)).model().warnings())
        .isEmpty();
  }

  @Test
  void theLossOfOneRowTellsAFitFromAMisfit() {
    Model own = fit(counts(amounts(1, 12, 3000)), known(catalogue)).model();
    Model few = fit(counts(amounts(1, 12, 20)), known(catalogue)).model();
    Model alien =
        fit(matrix(1, 96, () -> Math.rint(random.nextGamma(0.2, 100))), known(catalogue)).model();

    assertThat(own.loss()).isBetween(0.01, 0.2);
    assertThat(own.warnings()).isEmpty();
    assertThat(few.warnings()).isEmpty();
    assertThat(alien.loss()).isGreaterThan(0.7);
    assertThat(alien.warnings()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"1, AUTO", "100, AUTO", "100, NONE"})
  void intervalsHoldOnColumnsInMixedUnits(int rowsInAFit, Options.Select select) {
    double[] units = matrix(1, 30, () -> Math.pow(10, random.nextUniform(-1, 3)))[0];
    double[][] plain = Matrices.uniform(5, 30, 1);
    double held = 0;
    for (int rows = 0; rows < 100; rows += rowsInAFit) {
      double[][] amounts = amounts(rowsInAFit, 5, 1);
      double[][] noisy = map(Matrices.product(amounts, plain), x -> random.nextGaussian(x, 0.03));
      Encoding fitted = fit(inUnits(noisy, units), known(inUnits(plain, units)).select(select));
      held += held(fitted, amounts) * rowsInAFit / 100;
    }

    assertThat(held).isBetween(0.9, 0.99);
  }

  private static double[][] inUnits(double[][] rows, double[] units) {
    return Arrays.stream(rows)
        .map(row -> MathArrays.ebeMultiply(row, units))
        .toArray(double[][]::new);
  }

  @Test
  void intervalsHoldWhereTheNoiseIsAShareOfTheValue() {
    double[][] atoms = cellTypes();
    double[][] amounts = amounts(80, 6, 1);
    double[][] rows = map(Matrices.product(amounts, atoms), x -> x * random.nextGaussian(1, 0.1));

    assertThat(held(fit(rows, known(atoms)), amounts)).isBetween(0.9, 0.99);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40})
  void tailsBelowADetectionLimitDoNotPullTheAmountsDown(int size) {
    double[][] peaks = new double[4][200];
    for (int j = 0; j < peaks.length; j++) {
      int centre = 70 + 20 * j;
      Arrays.setAll(peaks[j], c -> Math.exp(-Math.pow((c - centre) / 9.0, 2)));
    }
    double[][] amounts = amounts(size, 4, 1);
    double[][] rows =
        map(
            Matrices.product(amounts, peaks),
            x -> x < 0.001 ? 0 : x * random.nextGaussian(1, 0.05));
    Encoding fitted = fit(rows, known(peaks));

    for (int i = 0; i < size; i++) {
      assertThat(fitted.code(i)).containsExactly(amounts[i], within(0.025));
    }
  }

  @Test
  void theOrderOfTheRowsChangesNoCode() {
    double[][] rows = counts(amounts(330, 12, 100));
    double[][] reversed =
        IntStream.range(0, rows.length)
            .mapToObj(i -> rows[rows.length - 1 - i])
            .toArray(double[][]::new);

    assertThat(fit(reversed, known(catalogue)).model().toString())
        .isEqualTo(fit(rows, known(catalogue)).model().toString());
  }

  @Test
  void namedRowsAreFittedOnWhatTheyShareWithTheDictionary() {
    double[][] atoms = {{1, 2, 0, 5}, {0, 1, 3, 5}};
    Options.Builder options =
        Options.builder()
            .dictionary(
                Atoms.of(List.of(), Rows.named(Rows.of(atoms), List.of("a", "b", "c", "d"))));
    Rows rows = Rows.named(Rows.of(new double[][] {{9, 3, 5, 2}}), List.of("x", "c", "b", "a"));
    Model model = Cnsc.fit(rows, options.build());

    assertThat(model.attributeNames()).containsExactly("c", "b", "a");
    assertThat(Cnsc.fit(Rows.inPasses(List.of(rows, rows)), options.build()).attributeNames())
        .containsExactly("c", "b", "a");
    assertThat(model.encode(rows)[0]).containsExactly(new double[] {2, 1}, within(1e-4));
    assertThat(Cnsc.fit(rows, options.absent(Absent.ZERO).build()).attributeNames())
        .containsExactly("c", "b", "a", "d");
  }
}
