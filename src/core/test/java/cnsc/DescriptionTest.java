package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Description.Label;
import cnsc.Description.Mean;
import cnsc.Description.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptionTest {
  private static final int GROUPS = 3;
  private static final int ROWS = 300;

  /**
   * Group g is high in the attribute planted{g}. Long-tailed attributes in other units are noise.
   */
  private static double[][] planted(long seed, int skewed) {
    Random random = new Random(seed);
    double[][] rows = new double[ROWS][GROUPS + skewed];
    for (int i = 0; i < ROWS; i++) {
      for (int a = 0; a < rows[i].length; a++) {
        double value =
            a < GROUPS
                ? 10 + random.nextGaussian() + (a == i % GROUPS ? 5 : 0)
                : Math.exp(1.5 * random.nextGaussian());
        rows[i][a] = value * Math.pow(10, a % 4);
      }
    }
    return rows;
  }

  private static Rows named(double[][] rows) {
    return Rows.named(
        Rows.of(rows),
        IntStream.range(0, rows[0].length)
            .mapToObj(a -> (a < GROUPS ? "planted" : "skewed") + a)
            .toList());
  }

  /** Whether each group has one description, which begins with its attribute being high. */
  private static boolean beginWithPlanted(IntFunction<Description> descriptions) {
    return IntStream.range(0, GROUPS)
        .mapToObj(g -> descriptions.apply(g).traits().get(0).word())
        .sorted()
        .toList()
        .equals(List.of("high_planted0", "high_planted1", "high_planted2"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 8})
  void atomsAndClustersBeginWithTheirPlantedAttribute(int skewed) {
    int atoms = 0;
    int clusters = 0;
    for (int seed = 0; seed < 10; seed++) {
      Rows rows = named(planted(seed, skewed));
      Options three = Options.builder().atoms(GROUPS).seed(seed).build();
      Options plain = Options.builder().seed(seed).build();
      atoms += beginWithPlanted(Cnsc.fit(rows, three)::describe) ? 1 : 0;
      Clusters found = Cnsc.cluster(rows, GROUPS, Assignment.AUTO, plain, Progress.NONE);
      clusters += beginWithPlanted(found::describe) ? 1 : 0;
    }
    assertThat(List.of(atoms, clusters)).allMatch(right -> right >= 9);
  }

  @Test
  void aClustersTraitsAreItsMeansAndOutlastSaving() throws IOException {
    double[][] data = planted(1, 2);
    Clusters found =
        Cnsc.cluster(
            named(data), GROUPS, Assignment.AUTO, Options.builder().build(), Progress.NONE);
    Model saved = Model.fromBytes(found.model().toBytes());
    int cluster = found.assignRow(data[0]);
    Mean first = (Mean) saved.clusters().orElseThrow().describe(cluster).traits().get(0);

    assertThat(first.attribute()).isEqualTo("planted0");
    assertThat(first.mean()).isCloseTo(found.centre(cluster)[0], within(1e-9));
    assertThat(first.overall()).isCloseTo(found.mean()[0], within(1e-9));
    assertThat(saved.describe(0)).isEqualTo(found.model().describe(0));
  }

  @Test
  void theSizesOfClustersFittedInPassesSumToAllRows() {
    Rows rows = Rows.inPasses(List.of(named(planted(1, 0)), named(planted(2, 0))));
    Options sampled = Options.builder().sampleRows(200).build();
    Clusters found = Cnsc.cluster(rows, GROUPS, Assignment.AUTO, sampled, Progress.NONE);

    assertThat(Arrays.stream(found.sizes()).sum()).isCloseTo(2 * ROWS, within(1e-6));
    assertThat(beginWithPlanted(found::describe)).isTrue();
  }

  @Test
  void traitsAreWordedInTheDatasUnits() {
    List<Trait> traits =
        List.of(
            new Mean("age", 61.2, 48.4),
            new Label("chest_pain", "asympt", 0.921, 0.42),
            new Mean("dose", 0.00412, 0.00131));
    assertThat(new Description(traits))
        .hasToString(
            "age 61 (all: 48), chest_pain = asympt in 92% (42%), dose 0.0041 (all: 0.0013)");
  }

  @Test
  void namesKeepLabelsWhole() {
    List<String> labels = List.of("car", "real estate", "0<=X<200");
    Schema schema = Schema.of(List.of(Schema.Attribute.nominal("property_magnitude", labels)));
    Object[][] cells = new Object[30][];
    Arrays.setAll(cells, i -> new Object[] {labels.get(i % 3)});
    Model model =
        Cnsc.fit(Rows.labelled(schema, cells), Options.builder().names(Names.TOP).build());

    assertThat(model.atomNames().stream().map(name -> name.replaceFirst("atom\\d_", "")))
        .containsExactlyInAnyOrder(
            "property_magnitude=car",
            "property_magnitude=real_estate",
            "property_magnitude=0<=X<200");
  }

  @Test
  void autoKeepsOnlyAtomsThatDifferInWhatTheySay() {
    // Twelve measurements of two quantities leave 13 atoms little to say.
    Random random = new Random(3);
    double[][] rows = new double[ROWS][12];
    for (double[] row : rows) {
      double[] hidden = {random.nextGaussian(), random.nextGaussian()};
      Arrays.setAll(
          row, a -> Math.pow(10, a % 4) * (9 + hidden[a / 9] + random.nextGaussian() / 20));
    }
    Model model = Cnsc.fit(named(rows), Options.builder().names(Names.TOP).build());

    assertThat(model.size()).isBetween(3, 12);
    assertThat(IntStream.range(0, model.size()).mapToObj(model::describe))
        .extracting(
            atom -> atom.traits().stream().limit(3).map(Trait::word).collect(Collectors.toSet()))
        .doesNotHaveDuplicates();
    assertThat(model.atomNames())
        .extracting(name -> name.replaceFirst("atom\\d+", ""))
        .doesNotHaveDuplicates();
  }

  @Test
  void aSpectrumIsDescribedByItsPeaksAndNotTheirFlanks() {
    int[][] peaks = {{30, 120}, {70, 160}};
    Random random = new Random(2);
    double[][] rows = new double[100][200];
    for (double[] row : rows) {
      int[] own = peaks[random.nextInt(2)];
      double size = 1 + random.nextDouble();
      Arrays.setAll(
          row,
          c ->
              size
                  * Arrays.stream(own)
                      .mapToDouble(p -> Math.exp(-Math.pow((c - p) / 6.0, 2)))
                      .sum());
    }
    List<String> names = IntStream.range(0, 200).mapToObj(c -> "nm" + c).toList();
    Model model = Cnsc.fit(Rows.named(Rows.of(rows), names), Options.builder().atoms(2).build());

    List<String> found = new ArrayList<>();
    for (int j = 0; j < 2; j++) {
      model.describe(j).traits().stream().limit(2).map(Trait::attribute).forEach(found::add);
    }
    assertThat(found).containsExactlyInAnyOrder("nm30", "nm120", "nm70", "nm160");
  }

  @Test
  void anAtomInTheDatasUnitsIsARowThatATableCouldHold() {
    Model model = Cnsc.fit(named(planted(1, 0)), Options.builder().atoms(GROUPS).build());
    List<Schema.Usual> usual = model.schema().usual();

    assertThat(model.scale()).isEqualTo(Options.Scale.RANGE);
    assertThat(model.atomInDataUnits(0)).hasSize(GROUPS);
    for (int a = 0; a < GROUPS; a++) {
      Schema.Usual column = usual.get(a);
      assertThat(model.atomInDataUnits(0)[a])
          .isBetween(column.least() - column.deviation(), column.most() + column.deviation());
    }
  }
}
