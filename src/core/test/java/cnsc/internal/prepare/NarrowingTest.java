package cnsc.internal.prepare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.internal.linalg.Workers;
import cnsc.spi.Table;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NarrowingTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void drawnColumnsKeepTheLengthOfRowsThatEachLieInOneOfInterleavedChannels(int seed) {
    double[][] rows = new double[3][12_000];
    for (int c = 0; c < rows[0].length; c++) {
      rows[c % 3][c] = 1;
    }
    Table table = new ArrayTable(rows);
    try (Workers workers = new Workers(1)) {
      Block wide =
          Layout.DENSE.load(table, Preparation.none(table), new float[] {1, 1, 1}, workers);
      Block narrow = Narrowing.of(wide, 4000, seed, workers).block();

      assertThat(narrow.width()).isCloseTo(4000, withinPercentage(1));
      for (int i = 0; i < rows.length; i++) {
        assertThat(narrow.squaredLength(i)).isCloseTo(wide.squaredLength(i), withinPercentage(8));
      }
    }
  }
}
