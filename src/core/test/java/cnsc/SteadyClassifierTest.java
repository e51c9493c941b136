package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Harmless changes leave the classifier as it is, and its held-out figure is true. */
class SteadyClassifierTest {
  private static final Options DEFAULTS = Options.builder().build();

  /** Rows with one of two classes. */
  private record Labelled(double[][] rows, int[] labels) {
    /** Attributes in several units, of which the first two hint at the rarer class. */
    static Labelled draw(int size, int width, long seed) {
      Random random = new Random(seed);
      int[] labels = random.doubles(size).mapToInt(u -> u < 0.3 ? 1 : 0).toArray();
      double[][] rows = new double[size][width];
      for (int i = 0; i < size; i++) {
        for (int a = 0; a < width; a++) {
          rows[i][a] = Math.pow(10, a % 4) * (5 + (a < 2 ? labels[i] : 0) + random.nextGaussian());
        }
      }
      return new Labelled(rows, labels);
    }

    Labelled chosen(IntStream places) {
      int[] some = places.toArray();
      return new Labelled(
          Arrays.stream(some).mapToObj(i -> rows[i]).toArray(double[][]::new),
          Arrays.stream(some).map(i -> labels[i]).toArray());
    }

    Labelled map(UnaryOperator<double[]> change) {
      return new Labelled(
          Arrays.stream(rows).map(double[]::clone).map(change).toArray(double[][]::new), labels);
    }

    Classifier train(Options options) {
      return train(Rows.of(rows), options);
    }

    Classifier train(Rows given, Options options) {
      return Cnsc.classifier(given, labels, List.of("common", "rare"), options, Progress.NONE);
    }

    double[] chances(Classifier classifier) {
      return Arrays.stream(classifier.probabilities(Rows.of(rows), 1))
          .mapToDouble(p -> p[1])
          .toArray();
    }

    double accuracy(Classifier classifier) {
      double[] found = classifier.predict(Rows.of(rows), 1);
      return IntStream.range(0, found.length)
          .map(i -> found[i] == labels[i] ? 1 : 0)
          .average()
          .orElseThrow();
    }
  }

  enum Resampling {
    NONE,
    BOOTSTRAP,
    BOOTSTRAP_AS_WEIGHTS,
    OVERSAMPLING;

    Classifier train(Labelled data, Random random) {
      int n = data.labels.length;
      int[] rare = IntStream.range(0, n).filter(i -> data.labels[i] == 1).toArray();
      return switch (this) {
        case NONE -> data.train(DEFAULTS);
        case BOOTSTRAP -> data.chosen(random.ints(n, 0, n)).train(DEFAULTS);
        case BOOTSTRAP_AS_WEIGHTS -> {
          double[] weights = new double[n];
          random.ints(n, 0, n).forEach(i -> weights[i]++);
          yield data.train(Rows.weighted(Rows.of(data.rows), weights), DEFAULTS);
        }
        case OVERSAMPLING -> {
          IntStream more = random.ints(n / 2, 0, rare.length).map(t -> rare[t]);
          yield data.chosen(IntStream.concat(IntStream.range(0, n), more)).train(DEFAULTS);
        }
      };
    }
  }

  /** Among so few rows and so much noise, the search finds settings that are lucky. */
  @ParameterizedTest
  @EnumSource
  void theHeldOutFigureIsWhatNewRowsGet(Resampling resampling) {
    Labelled unseen = Labelled.draw(500, 12, -1);
    double excess = 0;
    for (int split = 0; split < 60; split++) {
      Classifier classifier = resampling.train(Labelled.draw(100, 12, split), new Random(-split));
      excess += (classifier.heldOut() - unseen.accuracy(classifier)) / 60;
    }
    assertThat(excess).isCloseTo(0, within(0.03));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7})
  void repeatingEveryRowChangesNothing(int times) {
    Labelled data = Labelled.draw(120, 5, 1);
    Labelled unseen = Labelled.draw(100, 5, 2);
    Classifier once = data.train(DEFAULTS);
    Classifier repeated =
        data.chosen(IntStream.range(0, 120 * times).map(i -> i % 120)).train(DEFAULTS);

    assertThat(unseen.chances(repeated)).containsExactly(unseen.chances(once), within(1e-6));
    assertThat(repeated.heldOut()).isCloseTo(once.heldOut(), within(1e-6));
    assertThat(repeated.toString()).contains("Copies: " + 120 * (times - 1) + " of the rows");
  }

  @Test
  void rowsThatMustRepeatAreNoCopies() {
    double[][] rows =
        IntStream.range(0, 60).mapToObj(i -> new double[] {i % 2, i % 3}).toArray(double[][]::new);
    int[] labels = Arrays.stream(rows).mapToInt(row -> (int) (row[0] + row[1]) % 2).toArray();

    assertThat(new Labelled(rows, labels).train(DEFAULTS).heldOut()).isOne();
  }

  /** The search has only a sample of so many rows. */
  @Test
  void unitsSeedsAndOrdersChangeNothing() {
    Labelled data = Labelled.draw(520, 8, 1);
    Labelled unseen = Labelled.draw(100, 8, 2);
    UnaryOperator<double[]> change =
        row -> IntStream.range(0, 8).mapToDouble(a -> row[7 - a] / (a == 4 ? 1000 : 1)).toArray();
    Classifier changed =
        data.chosen(IntStream.range(0, 520).map(i -> i * 7 % 520))
            .map(change)
            .train(Options.builder().seed(5).build());

    assertThat(unseen.map(change).chances(changed))
        .containsExactly(unseen.chances(data.train(DEFAULTS)), within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "AUTO, 0, 0",
    "AUTO, 0.3, 1e-16",
    "AUTO, 7.1, 4e-7",
    "ROWS, 0, 0",
    "ROWS, 0.3, 1e-16"
  })
  void aConstantColumnHasNoEffectLater(Options.Scale scale, double value, double rounding)
      throws IOException {
    Labelled data = Labelled.draw(100, 5, 1);
    IntStream.range(0, 100).forEach(i -> data.rows[i][4] = value + i % 2 * rounding);
    Classifier saved =
        Classifier.fromBytes(data.train(Options.builder().scale(scale).build()).toBytes());
    double[] before = data.chances(saved);
    Arrays.stream(data.rows).forEach(row -> row[4] = 5000);

    assertThat(data.chances(saved)).containsExactly(before);
    assertThat(saved.toString()).contains("Ignores: 1 of the attributes");
  }

  /** A direction cannot tell a spectrum's total amount, and 1,201 rows cannot all be atoms. */
  @Test
  void aTotalAmountIsPredictedFromManyWideSpectra() {
    double[][] amounts = Matrices.uniform(1401, 3, 1);
    double[][] spectra = Matrices.product(amounts, Matrices.uniform(3, 210, 2));
    Random random = new Random(3);
    Arrays.stream(spectra)
        .forEach(row -> Arrays.setAll(row, band -> row[band] + 0.002 * random.nextGaussian()));
    double[] totals = Arrays.stream(amounts).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
    Classifier model =
        Cnsc.classifier(
            Rows.of(Arrays.copyOf(spectra, 1201)),
            Arrays.copyOf(totals, 1201),
            DEFAULTS,
            Progress.NONE);
    double[] found = model.predict(Rows.of(Arrays.copyOfRange(spectra, 1201, 1401)), 0);

    assertThat(MathArrays.distance(found, Arrays.copyOfRange(totals, 1201, 1401)) / Math.sqrt(200))
        .isLessThan(0.002);
  }

  /** One tiny attribute among 300 decides the class, in sparse rows and in dense ones. */
  @ParameterizedTest
  @ValueSource(doubles = {0.15, 1})
  void wideRowsAreAlsoComparedByAttribute(double density) {
    double[][] rows = Matrices.thinned(400, 300, density, 1);
    Random random = new Random(2);
    Arrays.stream(rows).forEach(row -> row[0] = random.nextInt(2) * 1e-3);
    Labelled all =
        new Labelled(rows, Arrays.stream(rows).mapToInt(row -> row[0] > 0 ? 1 : 0).toArray());
    Classifier classifier = all.chosen(IntStream.range(0, 200)).train(DEFAULTS);

    assertThat(all.chosen(IntStream.range(200, 400)).accuracy(classifier)).isGreaterThan(0.98);
  }
}
