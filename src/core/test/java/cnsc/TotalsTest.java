package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.guess.TotalsRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A row of totals is found wherever it stands, and no other row is taken for one. */
class TotalsTest {
  private static final Options TWO = Options.builder().atoms(2).build();

  private final Random random = new Random(1);

  private static double[][] table(int rows, int width, DoubleSupplier cells) {
    return Stream.generate(() -> DoubleStream.generate(cells).limit(width).toArray())
        .limit(rows)
        .toArray(double[][]::new);
  }

  private static double[][] withTotals(double[][] rows, int place) {
    double[] sums = new double[rows[0].length];
    Arrays.setAll(sums, c -> Arrays.stream(rows).mapToDouble(row -> row[c]).sum());
    List<double[]> all = new ArrayList<>(List.of(rows));
    all.add(place, sums);
    return all.stream().map(double[]::clone).toArray(double[][]::new);
  }

  private static long found(double[][] rows) {
    return TotalsRow.in(Rows.of(rows).table()).map(TotalsRow.Found::place).orElse(-1L);
  }

  @ParameterizedTest
  @CsvSource({"12, 4, 0", "30, 3, 17", "30, 500, 30", "2000, 5, 1"})
  void totalsSurviveRoundingAndOneOddCell(int rows, int width, int place) {
    double[][] table = withTotals(table(rows, width, () -> 10 * random.nextDouble()), place);
    Arrays.stream(table).forEach(row -> Arrays.setAll(row, c -> Math.rint(row[c])));
    assertThat(found(table)).isEqualTo(place);
    table[place][0] /= rows;
    assertThat(found(table)).as("with a mean").isEqualTo(place);
    table[5][0] = 1e6;
    assertThat(found(table)).as("with a typing error").isEqualTo(place);
  }

  @Test
  void totalsOfSignedValuesAreFound() {
    assertThat(found(withTotals(table(25, 3, random::nextGaussian), 4))).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"4, 2", "5, 3", "8, 4", "30, 2", "200, 3"})
  void ordinaryTablesSeldomSeemToHaveTotals(int rows, int width) {
    for (DoubleSupplier cells :
        List.<DoubleSupplier>of(
            random::nextDouble, random::nextGaussian, () -> Math.exp(random.nextGaussian()))) {
      assertThat(
              Stream.generate(() -> table(rows, width, cells))
                  .limit(300)
                  .filter(table -> found(table) >= 0))
          .hasSizeLessThan(3);
    }
  }

  @Test
  void twoHugeRowsAreNoTotals() {
    double[][] table = table(100, 4, random::nextDouble);
    Arrays.fill(table[3], -9999);
    Arrays.fill(table[50], -9999);
    assertThat(found(table)).isEqualTo(-1);
  }

  @Test
  void aFitIsThatOfTheOtherRowsInMemoryAndInPasses() {
    double[][] plain = table(40, 4, random::nextDouble);
    Rows rows = Rows.of(withTotals(plain, 7));
    double[][] atoms = Cnsc.fit(Rows.of(plain), TWO).atoms();
    Encoding encoding = Cnsc.fitAndEncode(rows, TWO, Progress.NONE);

    assertThat(encoding.size()).isEqualTo(41);
    for (Model model : List.of(encoding.model(), Cnsc.fit(Rows.inPasses(List.of(rows)), TWO))) {
      assertThat(model.atoms()).isDeepEqualTo(atoms);
      assertThat(model.guesses()).singleElement().asString().startsWith("row 8 is not learned");
    }
    assertThat(Cnsc.fit(rows, Options.builder().atoms(2).totals(Guess.NONE).build()).overview())
        .contains("from 41 rows");
  }
}
