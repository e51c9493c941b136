package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A start is likely to miss a part that few rows have, so atoms are replaced under every loss. */
class RarePartsTest {
  private static final int PARTS = 15;

  @ParameterizedTest
  @CsvSource({"SQUARED, 0", "SQUARED, 0.3", "KL, 0"})
  void mostStartsFindAPartThatOneRowInTwoHundredHas(Options.Loss loss, double gaps) {
    assertThat(IntStream.rangeClosed(1, 5).filter(seed -> findsAllParts(loss, gaps, seed)).count())
        .isGreaterThanOrEqualTo(4);
  }

  private static boolean findsAllParts(Options.Loss loss, double gaps, int seed) {
    double[][] parts = Matrices.thinned(PARTS, 80, 0.25, seed);
    double[][] amounts = Matrices.thinned(2000, PARTS, 0.5, seed + 100);
    IntStream.range(0, amounts.length).forEach(i -> amounts[i][0] = i % 200 == 0 ? 1.5 : 0);
    double[][] counts = Matrices.product(amounts, parts);
    Random random = new Random(seed);
    for (double[] row : counts) {
      Arrays.setAll(
          row, c -> random.nextDouble() < gaps ? Double.NaN : noisy(100 * row[c], random));
    }
    Options options =
        Options.builder().atoms(PARTS).loss(loss).scale(Options.Scale.NONE).seed(seed).build();
    return Matrices.worstMatch(parts, Cnsc.fit(Rows.of(counts), options).atoms()) > 0.95;
  }

  private static double noisy(double mean, Random random) {
    return Math.max(0, Math.rint(mean + Math.sqrt(mean) * random.nextGaussian()));
  }
}
