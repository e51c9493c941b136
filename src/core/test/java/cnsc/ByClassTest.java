package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Codes on atoms that are learned class by class. */
class ByClassTest {
  private static final Options DEFAULTS = Options.builder().build();
  private static final int[] PARTS = {2, 3, 2};

  private static List<String> classes(int count) {
    return IntStream.range(0, count).mapToObj(c -> "c" + c).toList();
  }

  private static int[] inTurn(int rows, int classes) {
    return IntStream.range(0, rows).map(i -> i % classes).toArray();
  }

  private static Encoding fit(double[][] rows, int[] labels, int classes) {
    return Cnsc.fitByClass(Rows.of(rows), labels, classes(classes), DEFAULTS, Progress.NONE);
  }

  private static double[][] partsOf(int label, long seed) {
    return Matrices.thinned(PARTS[label], 60, 0.25, 101 * seed + label);
  }

  /** Rows of the classes in turn, each a noisy mix of its class's parts. */
  private static double[][] planted(int each, long seed) {
    double[][][] mixes = new double[PARTS.length][][];
    Arrays.setAll(mixes, c -> Matrices.mixes(partsOf(c, seed), each, 0.02, 7 * seed + c));
    return IntStream.range(0, each * PARTS.length)
        .mapToObj(i -> mixes[i % PARTS.length][i / PARTS.length])
        .toArray(double[][]::new);
  }

  private static DoubleStream onAtomsOf(Encoding codes, int row, String label) {
    List<String> classes = codes.model().atomClasses();
    return IntStream.range(0, classes.size())
        .filter(j -> classes.get(j).equals(label))
        .mapToDouble(j -> codes.code(row, j));
  }

  private static double probability(Encoding codes, int row, String label) {
    return onAtomsOf(codes, row, label).sum();
  }

  private static double largestShare(Encoding codes, int row, String label) {
    return onAtomsOf(codes, row, label).max().orElseThrow() / probability(codes, row, label);
  }

  private static double accuracy(Encoding codes, int[] labels) {
    return IntStream.range(0, labels.length)
        .mapToDouble(i -> probability(codes, i, "c" + labels[i]) > 0.5 ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void eachClassFindsItsPlantedParts(long seed) {
    Model model = fit(planted(100, seed), inTurn(300, 3), 3).model();
    for (int c = 0; c < PARTS.length; c++) {
      String label = "c" + c;
      double[][] own =
          IntStream.range(0, model.size())
              .filter(j -> model.atomClasses().get(j).equals(label))
              .mapToObj(model::atomInDataUnits)
              .toArray(double[][]::new);
      assertThat(Matrices.worstMatch(partsOf(c, seed), own)).isGreaterThan(0.95);
    }
  }

  @Test
  void codesAreNonnegativeSharesThatAreNamedForTheirClass() {
    Encoding codes = fit(planted(40, 1), inTurn(120, 3), 3);
    for (int i = 0; i < codes.size(); i++) {
      assertThat(Arrays.stream(codes.code(i)).min().orElseThrow()).isZero();
      assertThat(Arrays.stream(codes.code(i)).sum()).isCloseTo(1, within(1e-9));
    }
    assertThat(codes.model().codeNames().get(0)).isEqualTo("c0_1");
    Model telling = codes.model().with(Names.TOP);
    assertThat(telling.codeNames().get(0)).startsWith("c0_1_attribute");
    assertThat(telling.with(Names.NUMBERS).codeNames()).isEqualTo(codes.model().codeNames());
    assertThat(codes.model().toString()).containsSubsequence("Class c0", "Class c1", "Class c2");
  }

  @Test
  void heldOutCodesDoNotTellClassesThatWereDrawnByLot() {
    int[] labels = new Random(1).ints(400, 0, 2).toArray();
    Encoding codes = fit(Matrices.uniform(400, 200, 2), labels, 2);
    assertThat(accuracy(codes, labels)).isBetween(0.42, 0.58);
  }

  @Test
  void theAtomsOfAHeldOutCodeDoNotRememberItsRow() {
    int[] labels = inTurn(200, 2);
    Encoding codes = fit(Matrices.uniform(200, 200, 3), labels, 2);
    // A row that helped to place an atom would lean on it more than the other class's rows do.
    double excess =
        IntStream.range(0, labels.length)
            .mapToDouble(
                i ->
                    largestShare(codes, i, "c" + labels[i])
                        - largestShare(codes, i, "c" + (1 - labels[i])))
            .average()
            .orElseThrow();
    assertThat(excess).isCloseTo(0, within(0.03));
  }

  @Test
  void aSavedModelCodesRowsWithGapsAloneAsInABatch() throws IOException {
    double[][] rows = planted(40, 2);
    IntStream.range(0, rows.length).forEach(i -> rows[i][i % 60] = Double.NaN);
    Model model = fit(rows, inTurn(120, 3), 3).model();
    Model loaded = Model.fromBytes(model.toBytes());
    Encoding batch = model.encoding(Rows.of(rows), 0);
    assertThat(loaded.atomClasses()).isEqualTo(model.atomClasses());
    assertThat(accuracy(batch, inTurn(120, 3))).isGreaterThan(0.95);
    for (int i = 0; i < rows.length; i += 7) {
      assertThat(loaded.encode(rows[i])).isEqualTo(batch.code(i));
    }
  }

  @Test
  void rowsWithoutAClassOrAWeightGetTheFittedModelsCodes() {
    double[][] rows = planted(40, 3);
    int[] labels = inTurn(120, 3);
    double[] weights = new Random(1).doubles(120, 0.5, 2).toArray();
    labels[4] = -1;
    weights[9] = 0;
    Encoding codes =
        Cnsc.fitByClass(
            Rows.weighted(Matrices.sparse(rows), weights),
            labels,
            classes(3),
            DEFAULTS,
            Progress.NONE);
    assertThat(codes.code(4)).isEqualTo(codes.model().encode(rows[4]));
    assertThat(codes.code(9)).isEqualTo(codes.model().encode(rows[9]));
  }

  @Test
  void theNumberOfThreadsChangesNoBit() {
    List<double[]> codes =
        IntStream.of(1, 3)
            .mapToObj(threads -> Options.builder().threads(threads).build())
            .map(
                options ->
                    Cnsc.fitByClass(
                        Rows.of(planted(30, 4)), inTurn(90, 3), classes(3), options, Progress.NONE))
            .map(all -> IntStream.range(0, 90).mapToObj(all::code).flatMapToDouble(Arrays::stream))
            .map(all -> all.toArray())
            .toList();
    assertThat(codes.get(0)).isEqualTo(codes.get(1));
  }

  @Test
  void aNumberIsCutIntoNamedRangesWhoseMixGivesItBack() {
    double[][] rows = Matrices.uniform(160, 5, 1);
    double[] targets = IntStream.rangeClosed(1, 160).asDoubleStream().toArray();
    IntStream.range(0, 160).forEach(i -> rows[i][0] = targets[i] / 160);
    Encoding codes = Cnsc.fitByClass(Rows.of(rows), targets, DEFAULTS, Progress.NONE);
    assertThat(codes.model().atomClasses().stream().distinct())
        .hasSize(8)
        .startsWith("1..20", "21..40");
    assertThat(codes.model().codeNames().get(0)).startsWith("1..20_1");
    double[] knots = {1, 30, 50, 70, 90, 110, 130, 160};
    for (int i = 0; i < rows.length; i++) {
      assertThat(Matrices.dot(codes.code(i), knots)).isCloseTo(targets[i], within(2.0));
      assertThat(Matrices.dot(codes.model().encode(rows[i]), knots))
          .isCloseTo(targets[i], within(2.0));
    }
  }

  @Test
  void patchesTellTexturesApart() {
    Random random = new Random(1);
    double[][] images = new double[60][144];
    for (int i = 0; i < images.length; i++) {
      int phase = random.nextInt(4);
      boolean across = i % 2 == 0;
      Arrays.setAll(
          images[i], p -> ((across ? p / 12 : p % 12) + phase) % 4 + 0.5 * random.nextDouble());
    }
    Options options = Options.builder().patch(4).pool(2).build();
    Encoding codes =
        Cnsc.fitByClass(Rows.of(images), inTurn(60, 2), classes(2), options, Progress.NONE);
    assertThat(codes.model().options()).containsEntry("patch", "4");
    assertThat(accuracy(codes, inTurn(60, 2))).isGreaterThan(0.95);
    assertThat(accuracy(codes.model().encoding(Rows.of(images), 0), inTurn(60, 2))).isEqualTo(1);
  }

  @Test
  void oneClassGetsItsAtoms() {
    assertThat(fit(planted(10, 1), new int[30], 2).model().atomClasses()).containsOnly("c0");
  }

  @Test
  void aClassOfOneRowGetsOneAtomAndNoHeldOutCodeOnIt() {
    int[] labels = inTurn(60, 2);
    labels[5] = 2;
    Encoding codes = fit(planted(20, 1), labels, 3);
    assertThat(codes.model().atomClasses()).containsOnlyOnce("c2");
    assertThat(probability(codes, 5, "c2")).isLessThan(0.1);
  }

  @Test
  void threeHundredClassesGetAnAtomEach() {
    double[][] centres = Matrices.uniform(300, 20, 1);
    double[][] rows = new double[900][];
    Arrays.setAll(rows, i -> centres[i % 300]);
    Encoding codes = fit(Matrices.noisy(rows, 0.02, 2), inTurn(900, 300), 300);
    assertThat(codes.model().atomClasses()).isEqualTo(classes(300));
    assertThat(accuracy(codes, inTurn(900, 300))).isGreaterThan(0.9);
  }

  @Test
  void whatHasNoMeaningByClassIsRefused() {
    int[] none = new int[30];
    Arrays.fill(none, -1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fit(planted(10, 1), none, 2))
        .withMessageContaining("class");
    Model model = fit(planted(10, 1), inTurn(30, 3), 3).model();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.update(model, Rows.of(planted(10, 2)), 0, 0, Progress.NONE))
        .withMessageContaining("by class");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.with(Units.AMOUNTS))
        .withMessageContaining("by class");
  }
}
