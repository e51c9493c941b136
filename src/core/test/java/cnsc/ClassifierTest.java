package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The classifier, on classes that are known. */
class ClassifierTest {
  private static final List<String> CLASSES = List.of("a", "b", "c");

  /** Row i mixes the four parts of class i mod 3. */
  private static double[][] cones(int rows, double noise, long seed) {
    double[][][] byClass = new double[3][][];
    Arrays.setAll(
        byClass,
        c ->
            Matrices.noisy(
                Matrices.product(
                    Matrices.uniform(rows, 4, seed + c), Matrices.thinned(4, 60, 0.4, c)),
                noise,
                seed + 7 + c));
    return IntStream.range(0, rows).mapToObj(i -> byClass[i % 3][i]).toArray(double[][]::new);
  }

  /** The first attribute tells the class, the second hints at it, and two more are noise. */
  private static double[][] told(int rows, double hint, long seed) {
    Random random = new Random(seed);
    double[] gaps = {8, hint, 0, 0};
    return IntStream.range(0, rows)
        .mapToObj(
            i ->
                Arrays.stream(gaps)
                    .map(gap -> 10 + gap * (i % 3) + random.nextGaussian())
                    .toArray())
        .toArray(double[][]::new);
  }

  private static double confidence(double[][] probabilities) {
    return Arrays.stream(probabilities).mapToDouble(StatUtils::max).average().orElseThrow();
  }

  private static double accuracy(double[][] probabilities) {
    return IntStream.range(0, probabilities.length)
        .map(i -> probabilities[i][i % 3] == StatUtils.max(probabilities[i]) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static int[] labels(int rows) {
    return IntStream.range(0, rows).map(i -> i % 3).toArray();
  }

  private static Classifier train(Rows rows, int[] labels, Options.Builder options) {
    return Cnsc.classifier(rows, labels, CLASSES, options.build(), Progress.NONE);
  }

  @Test
  void confidenceMatchesAccuracyOnUnseenRows() {
    Classifier classifier = train(Rows.of(cones(900, 4, 10)), labels(900), Options.builder());
    double[][] probabilities = classifier.probabilities(Rows.of(cones(1500, 4, 50)), 0);

    assertThat(accuracy(probabilities)).isBetween(0.6, 0.98);
    assertThat(confidence(probabilities)).isCloseTo(accuracy(probabilities), within(0.05));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 1.5})
  void confidenceMatchesAccuracyWithoutTheTellingAttribute(double hint) throws IOException {
    Classifier classifier = train(Rows.of(told(600, hint, 1)), labels(600), Options.builder());
    double[][] unseen = told(600, hint, 2);
    Arrays.stream(unseen).forEach(row -> row[0] = Double.NaN);
    double[][] probabilities = classifier.probabilities(Rows.of(unseen), 2);

    assertThat(confidence(probabilities)).isCloseTo(accuracy(probabilities), within(0.1));
    assertThat(Classifier.fromBytes(classifier.toBytes()).probabilities(unseen[477]))
        .isEqualTo(probabilities[477]);
  }

  @Test
  void threadsBatchesAndSavingChangeNoBit(@TempDir Path folder) throws IOException {
    double[][] data = cones(400, 1, 10);
    Classifier one = train(Rows.of(data), labels(400), Options.builder().threads(1));
    train(Rows.of(data), labels(400), Options.builder().threads(3)).save(folder.resolve("saved"));
    Classifier loaded = Classifier.load(folder.resolve("saved"));

    assertThat(loaded.toBytes()).isEqualTo(one.toBytes());
    assertThat(loaded.probabilities(data[77])).isEqualTo(one.probabilities(Rows.of(data), 2)[77]);
    assertThatIOException()
        .isThrownBy(() -> Model.load(folder.resolve("saved")))
        .withMessageContaining("not a CNSC model");
    assertThatIOException()
        .isThrownBy(() -> Classifier.fromBytes(Arrays.copyOf(one.toBytes(), 200)))
        .withMessageContaining("damaged");
  }

  @Test
  void gapsAndSparseRowsAreTaken() {
    double[][] data = cones(120, 0, 10);
    IntStream.range(0, 120).forEach(i -> data[i][i % 60] = Double.NaN);
    Classifier classifier = train(Matrices.sparse(data), labels(120), Options.builder());

    assertThat(Arrays.stream(data).mapToInt(classifier::classify).toArray()).isEqualTo(labels(120));
  }

  /** Four attributes are compared one by one, and 60 by their direction. */
  @ParameterizedTest
  @CsvSource({"false, 900, 3", "true, 900, 3", "false, 30, 50", "true, 30, 50"})
  void aGivenNumberOfAtomsSavesNoTrainingRow(boolean wide, int rows, int atoms) {
    double[][] data = wide ? cones(rows, 1, 10) : told(rows, 1, 1);
    Classifier classifier = train(Rows.of(data), labels(rows), Options.builder().atoms(atoms));

    // An attribute takes its values in the atoms, and at most 49 knots and levels.
    assertThat(classifier.toBytes().length)
        .isLessThan(
            3000 + data[0].length * 2 * (Float.BYTES * classifier.size() + 49 * Double.BYTES));
    assertThat(classifier.size()).isLessThanOrEqualTo(Math.min(3 * atoms, rows / 2));
    assertThat(classifier.toString()).contains("no training rows");
    assertThat(accuracy(classifier.probabilities(Rows.of(data), 1))).isGreaterThan(0.9);
  }

  @Test
  void theSummarySaysWhereAtomsAreTrainingRows() {
    assertThat(train(Rows.of(told(90, 1, 1)), labels(90), Options.builder()).toString())
        .contains("90 training rows as atoms");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 40})
  void fewAtomsStillFillGaps(int atoms) {
    Classifier classifier =
        train(Rows.of(cones(600, 0.3, 10)), labels(600), Options.builder().atoms(atoms));
    double[][] unseen = cones(300, 0.3, 50);
    Random random = new Random(1);
    for (double[] row : unseen) {
      Arrays.setAll(row, a -> random.nextBoolean() ? Double.NaN : row[a]);
    }
    double[][] probabilities = classifier.probabilities(Rows.of(unseen), 2);

    assertThat(accuracy(probabilities)).isGreaterThan(0.97);
    assertThat(classifier.probabilities(unseen[77])).isEqualTo(probabilities[77]);
  }

  @Test
  void aRowWithoutValuesGetsTheClassesShares() {
    int[] labels = IntStream.range(0, 400).map(i -> i % 4 == 0 ? 1 : 0).toArray();
    double[][] data = Matrices.uniform(400, 3, 1);
    IntStream.range(0, 400).forEach(i -> data[i][0] += 5 * labels[i]);
    double[] nothing = {Double.NaN, Double.NaN, Double.NaN};

    assertThat(train(Rows.of(data), labels, Options.builder().atoms(5)).probabilities(nothing))
        .containsExactly(new double[] {0.75, 0.25, 0}, within(0.02));
  }

  @Test
  void aClassMayHaveOneRowOrNone() {
    double[][] data = {{1, 0, 0}, {0, 0, 5}, {0, 1, 4}, {0, 1, 6}, {9, 9, 9}};
    Classifier classifier = train(Rows.of(data), new int[] {0, 2, 2, 2, -1}, Options.builder());

    assertThat(classifier.classify(data[0])).isZero();
    assertThat(classifier.classify(data[2])).isEqualTo(2);
    assertThat(classifier.probabilities(data[4])[1]).isZero();
  }

  @Test
  void weightsDecideBetweenEqualRows() {
    Rows rows = Rows.of(new double[][] {{1, 2}, {1, 2}});

    assertThat(
            train(Rows.weighted(rows, new double[] {1, 9}), labels(2), Options.builder())
                .classify(new double[] {1, 2}))
        .isOne();
    assertThat(
            train(Rows.weighted(rows, new double[] {9, 1}), labels(2), Options.builder())
                .classify(new double[] {1, 2}))
        .isZero();
  }

  @Test
  void givenOptionsAreKeptAndNamesAreMatched() {
    Rows rows =
        Rows.named(Rows.of(new double[][] {{5, 1}, {1, 5}, {6, 1}, {1, 6}}), List.of("x", "y"));
    Classifier classifier =
        train(
            rows,
            new int[] {0, 1, 0, 1},
            Options.builder().atoms(1).sparsity(0.05).scale(Options.Scale.ROWS));

    assertThat(classifier.toString())
        .contains("2 atoms", "compare directions, scale rows,")
        .containsPattern("Class b.*\n  Set apart by: x 1.0 .*, y 5.5 ");
    assertThat(
            classifier
                .probabilities(Rows.named(Rows.of(new double[][] {{7, 1}}), List.of("y", "x")), 1)[
                0][1])
        .isGreaterThan(0.9);
  }

  @Test
  void rowsWithoutAClassShapeNothing() {
    double[][] rows = Matrices.uniform(60, 4, 1);
    int[] labels =
        IntStream.range(0, 60).map(i -> i >= 50 ? -1 : rows[i][0] > 0.5 ? 1 : 0).toArray();
    Function<Rows, double[]> answer =
        given ->
            Cnsc.classifier(
                    given, labels, List.of("a", "b"), Options.builder().build(), Progress.NONE)
                .probabilities(rows[0]);
    double[] before = answer.apply(Rows.of(rows));
    Arrays.stream(rows, 50, 60).forEach(row -> row[1] *= 1000);
    assertThat(answer.apply(Rows.of(rows))).isEqualTo(before);
  }

  @Test
  void aNonlinearNumberIsPredictedNearItsNoise() {
    double[][] rows = Matrices.uniform(2000, 6, 1);
    Random random = new Random(2);
    double[] targets =
        Arrays.stream(rows)
            .mapToDouble(
                x ->
                    10 * Math.sin(Math.PI * x[0] * x[1])
                        + 20 * Math.pow(x[2] - 0.5, 2)
                        + 0.3 * random.nextGaussian())
            .toArray();
    Classifier model =
        Cnsc.classifier(
            Rows.of(Arrays.copyOf(rows, 1500)),
            Arrays.copyOf(targets, 1500),
            Options.builder().build(),
            Progress.NONE);
    double error =
        MathArrays.distance(
                model.predict(Rows.of(Arrays.copyOfRange(rows, 1500, 2000)), 0),
                Arrays.copyOfRange(targets, 1500, 2000))
            / Math.sqrt(500);

    assertThat(error).isLessThan(1.3 * 0.3).isCloseTo(model.heldOut(), withinPercentage(20));
    assertThat(model.size()).isLessThan(1500);
    assertThat(model.explain(Rows.of(rows)))
        .isNotEmpty()
        .allMatch(reason -> Math.abs(reason.contribution()) < 15);
  }

  /** A baseline makes the spectra's directions nearly equal, and a given scale compares those. */
  @ParameterizedTest
  @CsvSource({"3, AUTO", "3, ROWS", "200, ROWS"})
  void anAmountIsPredictedFromSmoothSpectraOnABaseline(double baseline, Options.Scale scale) {
    double[][] amounts = Matrices.uniform(1500, 4, 1);
    double[][] peaks = new double[4][210];
    for (int k : new int[] {0, 1, 2, 3}) {
      Arrays.setAll(peaks[k], band -> Math.exp(-Math.pow((band - 40.0 * (k + 1)) / 25, 2)));
    }
    double[][] spectra = Matrices.product(amounts, peaks);
    Random random = new Random(2);
    for (double[] row : spectra) {
      Arrays.setAll(row, band -> baseline + row[band] + 0.001 * random.nextGaussian());
    }
    double[] first = Arrays.stream(amounts).mapToDouble(row -> row[0]).toArray();
    Classifier model =
        Cnsc.classifier(
            Rows.of(Arrays.copyOf(spectra, 1300)),
            Arrays.copyOf(first, 1300),
            Options.builder().scale(scale).build(),
            Progress.NONE);

    assertThat(model.predict(Rows.of(Arrays.copyOfRange(spectra, 1300, 1500)), 0))
        .containsExactly(Arrays.copyOfRange(first, 1300, 1500), within(0.01));
  }

  @Test
  void aRowAloneGetsWhatItGetsAmongRows() {
    double[][] rows = told(30, 0, 1);
    Classifier classifier = train(Rows.of(rows), labels(30), Options.builder());

    assertThat(classifier.classify(Rows.of(rows), 0))
        .containsExactly(Arrays.stream(rows).mapToInt(classifier::classify).toArray());
    assertThat(classifier.predict(Rows.of(rows), 0))
        .containsExactly(Arrays.stream(rows).mapToDouble(classifier::predict).toArray());
  }

  @Test
  void aPredictionIsExplainedByAtomsOfItsClass() {
    Classifier classifier = train(Rows.of(told(150, 0, 1)), labels(150), Options.builder());
    List<Classifier.Reason> reasons =
        classifier.explain(Rows.of(new double[][] {{26, 10, 10, 10}}));

    assertThat(reasons.get(0).className()).isEqualTo("c");
    assertThat(reasons)
        .isSortedAccordingTo(Comparator.comparingDouble(reason -> -reason.contribution()));
    assertThat(classifier.toString()).containsPattern("Class a.*\n  Set apart by: attribute1 10");
  }

  @Test
  void anAttributeInTinyUnitsIsShownWithItsDigits() {
    double[][] rows =
        IntStream.range(0, 30)
            .mapToObj(i -> new double[] {(1 + i % 3) * 1e-8})
            .toArray(double[][]::new);
    Classifier classifier =
        Cnsc.classifier(
            Rows.of(rows),
            IntStream.range(0, 30).map(i -> i % 3).toArray(),
            CLASSES,
            Options.builder().scale(Options.Scale.RANGE).build(),
            Progress.NONE);
    assertThat(classifier.explain(Rows.of(rows)).get(0).topAttributes()).endsWith(" 0.00000001");
  }
}
