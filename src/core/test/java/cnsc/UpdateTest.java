package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.store.FittedModel;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that learn from more rows. */
class UpdateTest {
  private static final double[][] PARTS = Matrices.thinned(6, 60, 0.25, 1);

  private static double[][] mixes(int from, int to, long seed) {
    return Matrices.mixes(Arrays.copyOfRange(PARTS, from, to), 400, 0.01, seed);
  }

  private static Model update(Model model, double[][] rows, double forget) {
    return Cnsc.update(model, Rows.of(rows), forget, 0, Progress.NONE);
  }

  @Test
  void aNewPartTakesOverASpareAtomAndTheOthersKeepTheirPlaces() throws IOException {
    Model first =
        Cnsc.fit(Rows.of(mixes(0, 5, 2)), Options.builder().atoms(6).names(Names.TOP).build());
    Model second = Model.fromBytes(update(first, mixes(4, 6, 3), 0).toBytes());

    assertThat(Matrices.worstMatch(PARTS, second.atoms())).isGreaterThan(0.98);
    assertThat(
            IntStream.range(0, 6)
                .filter(j -> Matrices.dot(first.atom(j), second.atom(j)) > 0.9)
                .count())
        .isGreaterThanOrEqualTo(4);
    assertThat(second.atomNames()).isEqualTo(first.atomNames());
    assertThat(second.lambda()).isEqualTo(first.lambda());
    assertThat(second.overview()).contains("from 800 rows", "Degrees moved");
  }

  @Test
  void earlierRowsCountUntilTheyAreForgotten() {
    double[][] old = mixes(0, 3, 2);
    double[][] fresh = Arrays.copyOf(mixes(3, 6, 3), 20);
    Model first = Cnsc.fit(Rows.of(old), Options.builder().atoms(3).build());

    assertThat(Matrices.loss(update(first, fresh, 0), old))
        .isLessThan(Matrices.loss(first, old) + 0.01);
    assertThat(Matrices.loss(update(first, fresh, 1), fresh)).isLessThan(0.05);
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 130})
  void batchesEndNearOneFitOfAll(int atoms) {
    double[][] all = Matrices.mixes(Matrices.thinned(2 * atoms, 60, 0.25, 1), 3000, 0.1, 2);
    Options options = Options.builder().atoms(atoms).sparsity(0.05).sampleRows(1000).build();
    Model model = Cnsc.fit(Rows.of(Arrays.copyOf(all, 1000)), options);
    model =
        Cnsc.update(
            model,
            Rows.inPasses(List.of(Rows.of(Arrays.copyOfRange(all, 1000, 3000)))),
            0,
            0,
            Progress.NONE);

    assertThat(Matrices.loss(model, all)).isLessThan(1.05 * Cnsc.fit(Rows.of(all), options).loss());
  }

  @ParameterizedTest
  @CsvSource({"4, 0", "7, 0", "4, 0.2"})
  void countsWithANewPartEndNearOneFitOfAll(int atoms, double gaps) {
    RandomDataGenerator random = new RandomDataGenerator(new Well19937c(atoms));
    double[][] parts = new double[atoms][60];
    Arrays.stream(parts).forEach(part -> Arrays.setAll(part, a -> random.nextGamma(0.7, 4)));
    double[][] amounts = new double[400][atoms];
    for (int i = 0; i < amounts.length; i++) {
      for (int j = i < 200 ? 1 : 0; j < atoms; j++) {
        amounts[i][j] = random.nextExponential(1);
      }
    }
    double[][] all = Matrices.product(amounts, parts);
    for (double[] row : all) {
      Arrays.setAll(
          row, a -> random.nextUniform(0, 1) < gaps ? Double.NaN : random.nextPoisson(row[a]));
    }
    Options options = Options.builder().atoms(atoms).loss(Options.Loss.KL).build();
    Model first = Cnsc.fit(Rows.of(Arrays.copyOf(all, 200)), options);
    Model second = update(first, Arrays.copyOfRange(all, 200, 400), 0);

    assertThat(deviance(second, all))
        .isLessThan(1.05 * deviance(Cnsc.fit(Rows.of(all), options), all));
  }

  private static double deviance(Model model, double[][] rows) {
    double sum = 0;
    for (double[] row : rows) {
      double[] means = model.decode(model.encode(row));
      for (int a = 0; a < row.length; a++) {
        sum +=
            Double.isNaN(row[a]) ? 0 : model.fitted().dictionary().loss().error(row[a], means[a]);
      }
    }
    return sum;
  }

  @Test
  void aModelWithoutMomentsHasThemEstimated() {
    Model first = Cnsc.fit(Rows.of(mixes(0, 5, 2)), Options.builder().atoms(6).build());
    FittedModel fitted = first.fitted();
    Model updated =
        update(
            first.with(
                new FittedModel(
                    fitted.dictionary().withPrior(null),
                    fitted.readout(),
                    fitted.options(),
                    fitted.report(),
                    Map.of())),
            mixes(4, 6, 3),
            0);

    assertThat(Matrices.worstMatch(PARTS, updated.atoms())).isGreaterThan(0.97);
    assertThat(updated.overview()).contains("estimated from the atoms' shares and usage");
  }

  @Test
  void knownAtomsStayAndClustersAreRefused() {
    double[][] rows = mixes(0, 3, 2);
    Model known =
        Cnsc.fit(
            Rows.of(rows),
            Options.builder()
                .dictionary(Atoms.of(List.of(), Rows.of(Arrays.copyOf(PARTS, 2))))
                .extraAtoms(1)
                .build());

    Model clustered =
        Cnsc.cluster(Rows.of(rows), 2, Assignment.KMEANS, Options.builder().build(), Progress.NONE)
            .model();

    assertThat(update(known, mixes(3, 6, 3), 0).atom(1)).isEqualTo(known.atom(1));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> update(clustered, rows, 0))
        .withMessageContaining("clusters");
  }

  @Test
  void aPoorFitOfSomeRowsDoesNotCountForAllInTheNextUpdate() {
    Model first = Cnsc.fit(Rows.of(mixes(0, 3, 2)), Options.builder().atoms(3).build());
    Model second = update(first, Arrays.copyOf(mixes(3, 6, 3), 4), 0);
    List<Iteration> history = update(second, mixes(0, 3, 4), 0).history();

    assertThat(second.loss()).isGreaterThan(0.3);
    assertThat(history.get(history.size() - 1).loss()).isLessThan(first.loss() + 0.02);
  }

  @Test
  void manyUpdatesForgetNothing() {
    double[][] old = mixes(0, 3, 2);
    Model first = Cnsc.fit(Rows.of(old), Options.builder().atoms(3).build());
    Model last = first;
    for (int i = 0; i < 30; i++) {
      last = update(last, new double[][] {old[i]}, 0);
    }
    assertThat(Vectors.sum(last.fitted().dictionary().prior().mean()))
        .isCloseTo(Vectors.sum(first.fitted().dictionary().prior().mean()), withinPercentage(3));
  }

  @Test
  void theLastInitialAtomStaysTheFixedOne() {
    Model first =
        Cnsc.fit(
            Rows.of(mixes(0, 4, 2)),
            Options.builder()
                .atoms(4)
                .initialAtoms(Arrays.copyOf(PARTS, 2))
                .set(Map.of("fixed", "last"))
                .build());
    Model second = update(first, mixes(2, 6, 3), 0.5);
    assertThat(second.atom(1)).isEqualTo(first.atom(1));
    assertThat(second.atom(3)).isNotEqualTo(first.atom(3));
  }

  @Test
  void aWarningStaysUntilItNoLongerHolds() {
    double[][] rows = mixes(0, 3, 2);
    Arrays.stream(rows).forEach(row -> row[0] = Double.NaN);
    Model first = Cnsc.fit(Rows.of(rows), Options.builder().atoms(3).build());
    assertThat(update(first, rows, 0).warnings())
        .anyMatch(text -> text.contains("No row has a value"));
    assertThat(update(first, mixes(0, 3, 3), 0).warnings()).isEmpty();
  }
}
