package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Explanation.Effect;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reasons, on rows whose causes are known. */
class ExplanationTest {
  private static final int TRAINING = 400;
  private static final int EXPLAINED = 100;
  private static final List<String> CLASSES = List.of("good", "bad");
  private static final List<String> REGIONS = List.of("north", "south", "west");

  /** How the first three attributes make a row bad. */
  enum Cause {
    ADDITIVE,
    THRESHOLD,
    INTERACTION,
    LABEL,
    GAP,
    NUMBER
  }

  /** A row, its class or number, and the attributes that caused it; none in an ordinary row. */
  private record Planted(Object[] cells, double target, List<String> causes) {}

  /** Numbers in units that differ by powers of ten, and then a label. */
  private static Planted plant(Cause kind, int width, Random random) {
    double[] z = Stream.generate(random::nextGaussian).limit(width).mapToDouble(x -> x).toArray();
    int cause = random.nextInt(3);
    boolean planted = random.nextInt(3) == 0;
    List<String> causes = List.of("x" + cause);
    String region = REGIONS.get(random.nextInt(3));
    double target = planted ? 1 : 0;
    switch (kind) {
      case ADDITIVE, NUMBER -> {
        z[cause] = planted ? 4 + random.nextDouble() : z[cause];
        double sum = z[0] + z[1] + z[2];
        target = kind == Cause.NUMBER ? 1000 * sum : sum > 2 ? 1 : 0;
        planted &= kind == Cause.NUMBER || sum > 2;
      }
      case THRESHOLD -> {
        IntStream.range(0, 3).forEach(a -> z[a] = 3 * random.nextDouble() - 2);
        z[cause] = planted ? 1 + random.nextDouble() : z[cause];
      }
      case INTERACTION -> {
        planted = z[0] * z[1] > 0.3;
        target = planted ? 1 : 0;
        causes = List.of("x0", "x1");
      }
      case LABEL -> {
        region = REGIONS.get(planted ? 2 : random.nextInt(2));
        causes = List.of("region");
      }
      case GAP -> z[cause] = planted ? Double.NaN : z[cause];
    }
    Object[] cells = new Object[width + 1];
    Arrays.setAll(cells, a -> a == width ? "" : (Object) ((5 + z[a]) * Math.pow(10, a % 5)));
    cells[width] = region;
    return new Planted(cells, target, planted ? causes : List.of());
  }

  private static Rows rows(List<Planted> planted) {
    int width = planted.get(0).cells().length - 1;
    List<String> names =
        IntStream.rangeClosed(0, width).mapToObj(a -> a < width ? "x" + a : "region").toList();
    return Rows.labelled(names, planted.stream().map(Planted::cells).toArray(Object[][]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "ADDITIVE, 5",
    "ADDITIVE, 29",
    "THRESHOLD, 5",
    "THRESHOLD, 15",
    "INTERACTION, 9",
    "LABEL, 15",
    "GAP, 9",
    "NUMBER, 5",
    "NUMBER, 29"
  })
  void theFirstReasonIsThePlantedCauseAndAllAddUp(Cause kind, int width) {
    Random random = new Random(width);
    List<Planted> training =
        Stream.generate(() -> plant(kind, width, random)).limit(TRAINING).toList();
    double[] targets = training.stream().mapToDouble(Planted::target).toArray();
    int[] labels = Arrays.stream(targets).mapToInt(target -> (int) target).toArray();
    Options options = Options.builder().build();
    Classifier classifier =
        kind == Cause.NUMBER
            ? Cnsc.classifier(rows(training), targets, options, Progress.NONE)
            : Cnsc.classifier(rows(training), labels, CLASSES, options, Progress.NONE);
    List<Planted> asked =
        Stream.generate(() -> plant(kind, width, random))
            .filter(row -> !row.causes().isEmpty())
            .limit(EXPLAINED)
            .toList();

    List<Explanation> explained = classifier.explain(rows(asked), 0);

    long named =
        IntStream.range(0, EXPLAINED)
            .filter(i -> asked.get(i).causes().contains(explained.get(i).reasons().get(0).name()))
            .count();
    assertThat(named).isGreaterThanOrEqualTo(EXPLAINED * 9 / 10);
    assertThat(explained)
        .allSatisfy(
            row ->
                assertThat(row.reasons().stream().mapToDouble(Effect::contribution).sum())
                    .isCloseTo(row.prediction() - row.usual(), within(1e-9)));
  }

  @Test
  void reasonsAreInTheDataUnits() {
    Object[][] cells = new Object[40][];
    Arrays.setAll(
        cells,
        i ->
            new Object[] {12_000 + i % 4 * 24_000, i % 5 == 0 ? "west" : "east", i % 5 / 2 * 1e-8});
    List<String> names = List.of("income", "region", "dose");
    double[] spending = IntStream.range(0, 40).mapToDouble(i -> i % 4 + i % 5).toArray();
    Classifier classifier =
        Cnsc.classifier(
            Rows.labelled(names, cells), spending, Options.builder().build(), Progress.NONE);
    Object[][] asked = {{12_000, "west", 2e-8}, {12_000, "west", null}};

    List<Explanation> explained = classifier.explain(Rows.labelled(names, asked), 1);

    assertThat(explained.get(0).reasons())
        .extracting(Effect::description)
        .containsExactlyInAnyOrder(
            "income 12,000 (usual 48,000)",
            "region = west (in 20% of rows)",
            "dose 0.00000002 (usual 0.000000008)");
    assertThat(explained.get(1).toString()).contains("dose is missing (in 0% of rows): ");
    assertThat(new Effect("income", "income 12,000 (usual 48,000)", 0.213, "bad"))
        .hasToString("income 12,000 (usual 48,000): +0.21 for bad");
  }

  @Test
  void aDateIsShownAsOne() {
    Schema schema = Schema.of(List.of(Schema.Attribute.date("joined").as(Schema.Role.CODED)));
    ZonedDateTime first = LocalDate.of(2020, 3, 1).atTime(12, 0).atZone(ZoneId.systemDefault());
    Object[][] cells = new Object[21][];
    Arrays.setAll(cells, i -> new Object[] {first.plusDays(i).toInstant().toEpochMilli()});
    Rows rows = Rows.labelled(schema, cells);
    double[] days = IntStream.range(0, cells.length).asDoubleStream().toArray();
    Classifier classifier = Cnsc.classifier(rows, days, Options.builder().build(), Progress.NONE);

    assertThat(classifier.explain(rows, 1).get(0).reasons().get(0).description())
        .isEqualTo("joined 2020-03-01 (usual 2020-03-11)");
  }

  @Test
  void aRowAloneGetsTheReasonsThatItGetsAmongRows() {
    double[][] rows = Matrices.uniform(40, 12, 1);
    Classifier classifier = train(rows);

    assertThat(classifier.explain(Rows.of(rows), 2))
        .isEqualTo(Arrays.stream(rows).map(classifier::explain).toList());
    assertThat(classifier.explain(Rows.of(new double[0][]), 1)).isEmpty();
  }

  @Test
  void wordsAreExplainedByAtoms() {
    double[][] rows = Matrices.thinned(40, 300, 0.05, 1);
    Explanation explanation = train(rows).explain(rows[0]);

    assertThat(explanation.isByAttribute()).isFalse();
    assertThat(explanation.reasons().get(0).toString()).matches("atom\\d+ of class .* for \\w+");
  }

  private static Classifier train(double[][] rows) {
    int[] labels = Arrays.stream(rows).mapToInt(row -> row[0] > row[1] ? 1 : 0).toArray();
    return Cnsc.classifier(
        Rows.of(rows), labels, CLASSES, Options.builder().build(), Progress.NONE);
  }
}
