package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The classifier on planted tables with noise, gaps, rare classes and awkward numbers. */
class DailyClassifierTest {
  private static final List<String> CLASSES = List.of("no", "yes");
  private final Random random = new Random(1);

  private double[][] gaussian(int rows, int width) {
    double[][] data = new double[rows][width];
    Arrays.stream(data).forEach(row -> Arrays.setAll(row, a -> random.nextGaussian()));
    return data;
  }

  private static int[] labels(double[][] rows, Predicate<double[]> rule) {
    return Arrays.stream(rows).mapToInt(row -> rule.test(row) ? 1 : 0).toArray();
  }

  private static Classifier train(double[][] rows, int[] labels, Map<String, String> options) {
    return Cnsc.classifier(
        Rows.of(rows), labels, CLASSES, Options.builder().set(options).build(), Progress.NONE);
  }

  private static Classifier train(double[][] rows, double[] targets) {
    return Cnsc.classifier(Rows.of(rows), targets, Options.builder().build(), Progress.NONE);
  }

  private static double[] targets(double[][] rows, ToDoubleFunction<double[]> rule) {
    return Arrays.stream(rows).mapToDouble(rule).toArray();
  }

  private static double accuracy(Classifier classifier, double[][] rows, int[] labels) {
    int[] predicted = classifier.classify(Rows.of(rows), 0);
    return IntStream.range(0, rows.length).filter(i -> predicted[i] == labels[i]).count()
        / (double) rows.length;
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 2000})
  void attributesThatTellOnlyTogetherAreFoundAmongFiftyOfNoise(int size) throws IOException {
    Predicate<double[]> rule = row -> row[0] > -0.3 && row[1] + row[2] > 0;
    double[][] rows = gaussian(size, 53);
    double[][] later = gaussian(1000, 53);
    Classifier trained = train(rows, labels(rows, rule), Map.of());
    Classifier saved = Classifier.fromBytes(trained.toBytes());

    double accuracy = accuracy(saved, later, labels(later, rule));
    assertThat(accuracy).isGreaterThan(0.9).isCloseTo(saved.heldOut(), within(0.05));
    assertThat(saved.probabilities(Rows.of(later), 2)[7])
        .containsExactly(trained.probabilities(later[7]));
    List<Double> importance = List.copyOf(saved.importance().values());
    double noise = importance.stream().skip(3).mapToDouble(share -> share).max().orElseThrow();
    assertThat(importance.subList(0, 3)).allMatch(share -> share > 2 * noise);
    assertThat(saved.toString().lines().filter(line -> line.contains("Set apart by")))
        .hasSize(2)
        .allMatch(
            line -> line.matches(" +Set apart by:( attribute[123] \\S+ \\(all: \\S+\\),?){3}"));
  }

  @Test
  void aRareClassIsFoundAndItsProbabilitiesAreCalibrated() {
    Predicate<double[]> rule =
        row -> (row[0] > 1.5 && row[1] > 1.7) || (row[2] < -1.8 && row[3] > 1.5);
    double[][] rows = gaussian(20_000, 8);
    double[][] later = gaussian(20_000, 8);
    Classifier classifier = train(rows, labels(rows, rule), Map.of());
    double[][] rare = Arrays.stream(later).filter(rule).toArray(double[][]::new);

    double recall = accuracy(classifier, rare, labels(rare, rule));
    assertThat(recall).isGreaterThan(0.8);
    assertThat(accuracy(classifier, later, labels(later, rule))).isGreaterThan(0.998);
    assertThat(
            Arrays.stream(classifier.probabilities(Rows.of(later), 0)).mapToDouble(p -> p[1]).sum())
        .isBetween(0.75 * rare.length, 1.33 * rare.length);
    assertThat(classifier.toString())
        .containsPattern(
            "Class yes: 0\\.\\d% of the rows, \\d+ atoms; held-out recall \\d+.\\d%, precision"
                + " \\d");
  }

  @ParameterizedTest
  @CsvSource({"600, 1", "600, 1000", "2000, 1"})
  void aGapThatTellsTheClassIsEvidence(int size, double unit) throws IOException {
    double[][] all = gaussian(size + 1000, 3);
    int[] labels = new int[all.length];
    for (int i = 0; i < all.length; i++) {
      boolean gap = random.nextDouble() < 0.3;
      all[i][1] = gap ? Double.NaN : unit * (5 + all[i][1]);
      labels[i] = gap == (random.nextDouble() < 0.92) ? 1 : 0;
    }
    Classifier classifier =
        Classifier.fromBytes(
            train(Arrays.copyOf(all, size), Arrays.copyOf(labels, size), Map.of()).toBytes());

    assertThat(
            accuracy(
                classifier,
                Arrays.copyOfRange(all, size, all.length),
                Arrays.copyOfRange(labels, size, all.length)))
        .isGreaterThan(0.89)
        .isCloseTo(classifier.heldOut(), within(0.04));
    assertThat(classifier.importance().get("attribute2")).isGreaterThan(0.5);
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 3000})
  void anIntervalHoldsWhatItSays(int size) {
    ToDoubleFunction<double[]> rule =
        row -> Math.sin(2 * row[0]) + row[1] + 0.3 * Math.exp(random.nextGaussian() / 2);
    double[][] rows = gaussian(size, 6);
    double[][] later = gaussian(3000, 6);
    double[] truth = targets(later, rule);
    double[][] intervals = train(rows, targets(rows, rule)).interval(Rows.of(later), 0.9, 0);

    assertThat(
            IntStream.range(0, later.length)
                    .filter(i -> intervals[i][0] <= truth[i] && truth[i] <= intervals[i][1])
                    .count()
                / 3000.0)
        .isBetween(0.87, 0.93);
  }

  @Test
  void aTrendGoesOnWhereTheRowsAtTheEndSupportIt() throws IOException {
    double[][] rows =
        random.doubles(200, 0, 10).mapToObj(x -> new double[] {x}).toArray(double[][]::new);
    Classifier line = train(rows, targets(rows, row -> 2 * row[0] + random.nextGaussian() / 10));
    Classifier level =
        train(rows, targets(rows, row -> Math.min(row[0], 5) + random.nextGaussian() / 10));

    assertThat(Classifier.fromBytes(line.toBytes()).predict(new double[] {30}))
        .isCloseTo(60, within(2.0));
    assertThat(level.predict(new double[] {30})).isCloseTo(5, within(0.5));
  }

  @Test
  void aMistypedNumberIsNamedAndHarmsNothing() {
    double[][] rows = gaussian(300, 4);
    double[] prices = targets(rows, row -> 200 + 40 * row[0] + 10 * random.nextGaussian());
    Classifier clean = train(rows, prices);
    prices[16] *= 100;
    Classifier typed = train(rows, prices);

    assertThat(typed.predict(Rows.of(rows), 0))
        .containsExactly(clean.predict(Rows.of(rows), 0), within(8.0));
    assertThat(typed.toString()).contains("the class of row 17 (");
    assertThat(clean.toString()).doesNotContain("mistake");
  }

  @Test
  void aClassThatIsNeverNegativeStaysSo() {
    double[][] rows = gaussian(500, 4);
    Classifier claims =
        train(
            rows,
            targets(
                rows,
                row ->
                    random.nextGaussian() < row[0] - 1
                        ? 1000 * Math.exp(random.nextGaussian())
                        : 0));

    assertThat(Arrays.stream(claims.predict(Rows.of(gaussian(400, 4)), 0)).min().orElseThrow())
        .isNotNegative();
    assertThat(claims.interval(new double[] {-2, 0, 0, 0}, 0.9)[0]).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "200, auto",
    "200, learned",
    "1500, auto",
    "200, ranks",
    "200, roots",
    "1500, directions"
  })
  void thePrintedOptionsRepeatTheChoice(int size, String comparison) {
    double[][] rows = gaussian(size, 5);
    int[] labels = labels(rows, row -> row[0] * row[1] + random.nextGaussian() / 4 > 0);
    Classifier first = train(rows, labels, Map.of("compare", comparison));
    Matcher line =
        Pattern.compile("compare (\\w+)(?:, scale (\\S+))?, gamma (\\S+) and ridge ([^)]+)")
            .matcher(first.toString());
    assertThat(line.find()).isTrue();
    String scale = line.group(2) == null ? "auto" : line.group(2);
    Classifier again =
        train(
            rows,
            labels,
            Map.of(
                "compare",
                line.group(1),
                "scale",
                scale,
                "gamma",
                line.group(3),
                "ridge",
                line.group(4)));

    assertThat(again.toString()).contains(line.group());
    double[][] later = gaussian(200, 5);
    assertThat(accuracy(again, later, first.classify(Rows.of(later), 0))).isGreaterThan(0.98);
  }

  @Test
  void aComparisonByAttributeRefusesAScaleOfDirections() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                train(
                    gaussian(4, 2),
                    new int[] {0, 1, 0, 1},
                    Map.of("compare", "ranks", "scale", "tfidf")))
        .withMessageContaining("does not go with");
  }
}
