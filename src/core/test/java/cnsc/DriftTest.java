package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check of scored rows against the training rows. */
class DriftTest {
  private static final List<String> NAMES = List.of("x", "income", "region");
  private static final List<String> REGIONS = List.of("north", "south", "east");
  private static final Model MODEL =
      Cnsc.fit(rows(400, 0, row -> {}), Options.builder().atoms(2).build());

  /** An even x from 0 to 10, a skewed income with some gaps, and a label. */
  private static Rows rows(int count, long seed, Consumer<@Nullable Object[]> change) {
    Random random = new Random(seed);
    @Nullable Object[][] rows = new Object[count][];
    for (int i = 0; i < count; i++) {
      double income = random.nextInt(20) == 0 ? Double.NaN : 3e4 * Math.exp(random.nextGaussian());
      rows[i] = new Object[] {10 * random.nextDouble(), income, REGIONS.get(random.nextInt(3))};
      change.accept(rows[i]);
    }
    return Rows.labelled(NAMES, rows);
  }

  private static Consumer<@Nullable Object[]> times(int attribute, double factor) {
    return row -> row[attribute] = row[attribute] instanceof Double value ? factor * value : null;
  }

  private static String warning(Consumer<@Nullable Object[]> change) {
    return Drift.of(MODEL).check(rows(200, 1, change)).orElse("");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 10, 300})
  void rowsLikeTheTrainingRowsGetNoWarning(int size) {
    Drift drift = Drift.of(MODEL);
    for (int seed = 1; seed <= 3000 / size; seed++) {
      assertThat(drift.check(rows(size, 7919L * seed, row -> {}))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {100, 12, 0.1, 0.01, 0, -1})
  void anotherUnitNamesItsAttributeAlone(double factor) {
    assertThat(warning(times(0, factor))).contains("'x' is").doesNotContain("income", "region");
    assertThat(warning(times(1, factor))).contains("'income' is").doesNotContain("'x'", "region");
  }

  @Test
  void oneWarningNamesChangedGapsAndLabels() {
    assertThat(
            warning(
                row -> {
                  row[0] = null;
                  row[2] = "east".equals(row[2]) ? "E" : row[2];
                }))
        .contains("'x' is missing in 200 of 200 rows (in training 0%)")
        .contains("'region' is missing or has an unknown label")
        .doesNotContain("income");
    assertThat(warning(row -> row[2] = "north")).contains("'region' is 'east' in 0 of 200 rows");
  }

  @Test
  void labelsMatchInEveryCaseThatOneFileHolds() {
    Random random = new Random(1);
    Consumer<@Nullable Object[]> capitals =
        row -> row[2] = "east".equals(row[2]) && random.nextBoolean() ? "EAST" : row[2];
    assertThat(MODEL.encode(rows(50, 1, capitals)))
        .isDeepEqualTo(MODEL.encode(rows(50, 1, row -> {})));
    assertThat(warning(capitals)).isEmpty();
  }

  @Test
  void aFarRowIsWarnedOfInASavedModelAndLateInAStream() throws IOException {
    Model saved = Model.fromBytes(MODEL.toBytes());
    assertThat(saved.schema().measuredRows()).isEqualTo(400);
    Drift drift = Drift.of(saved);
    assertThat(stream(drift, 1500, row -> {})).isEmpty();
    assertThat(stream(drift, 1, row -> row[0] = 30)).singleElement().asString().contains("to 30 ");
    assertThat(drift.check(rows(100, 1, row -> {}))).isEmpty();
  }

  @Test
  void aStreamIsWarnedOnceForAChangeAndNotForBeingSorted() {
    assertThat(stream(Drift.of(MODEL), 1500, row -> row[2] = "west")).hasSize(1);
    assertThat(stream(Drift.of(MODEL), 100, times(0, 0.01))).hasSize(1);
    assertThat(stream(Drift.of(MODEL), 300, row -> row[2] = "north")).isEmpty();
    assertThat(stream(Drift.of(MODEL), 50, times(0, 0.12))).isEmpty();
    assertThat(stream(Drift.of(MODEL), 10, row -> row[1] = null)).isEmpty();
  }

  private static List<String> stream(Drift drift, int count, Consumer<@Nullable Object[]> change) {
    Stream<Optional<String>> warnings =
        IntStream.rangeClosed(1, count).mapToObj(i -> drift.check(rows(1, 7919L * i, change)));
    return warnings.flatMap(Optional::stream).toList();
  }
}
