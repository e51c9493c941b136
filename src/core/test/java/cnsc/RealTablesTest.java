package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Options.Scale;
import cnsc.internal.loss.Dictionary;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gaps, restarts, the sweep and the warnings. */
class RealTablesTest {
  private static final double[][] PLANTED = Matrices.thinned(5, 60, 0.4, 1);
  private static final double[][] DATA = Matrices.mixes(PLANTED, 400, 0.02, 2);

  private static double[][] hidden(double share) {
    Random random = new Random(3);
    return Arrays.stream(DATA)
        .map(
            row ->
                Arrays.stream(row).map(x -> random.nextDouble() < share ? Double.NaN : x).toArray())
        .toArray(double[][]::new);
  }

  @Test
  void aFitAroundGapsIsNearlyAsGoodAsOneThatSawAll() {
    Options options = Options.builder().atoms(5).build();
    Model model = Cnsc.fit(Rows.of(hidden(0.4)), options);
    assertThat(Matrices.worstMatch(PLANTED, model.atoms())).isGreaterThan(0.995);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.95})
  void codesFollowTheObservedValuesAndThePriorAndTheLossOnlyTheValues(double share) {
    double[][] data = hidden(share);
    Model model = Cnsc.fit(Rows.of(data), Options.builder().atoms(5).iterations(10).build());
    double[][] codes = model.encode(Rows.of(data));
    Dictionary dictionary = model.fitted().dictionary();
    double[][] precision = dictionary.prior().precision();
    double[] mean = MathArrays.scale(dictionary.preparation().unit(), dictionary.prior().mean());
    double loss = 0;
    double energy = 0;
    for (int i = 0; i < data.length; i++) {
      assertThat(model.encode(data[i])).containsExactly(codes[i]);
      if (Arrays.stream(data[i]).allMatch(Double::isNaN)) {
        assertThat(codes[i]).containsOnly(0.0);
        continue;
      }
      double[] residual = observed(Matrices.residual(data[i], codes[i], model.atoms()));
      for (int j = 0; j < codes[i].length; j++) {
        double excess =
            Matrices.dot(model.atoms()[j], residual)
                - model.lambda() / 2 * observedShare(model.atoms()[j], data[i])
                - Matrices.dot(precision[j], MathArrays.ebeSubtract(codes[i], mean));
        assertThat(codes[i][j] > 0 ? Math.abs(excess) : excess).isLessThan(1e-5);
      }
      loss += Matrices.dot(residual, residual) + model.lambda() * Arrays.stream(codes[i]).sum();
      energy += Matrices.dot(observed(data[i]), observed(data[i]));
    }
    assertThat(model.loss()).isCloseTo(loss / energy, within(1e-6));
  }

  private static double observedShare(double[] atom, double[] row) {
    return IntStream.range(0, row.length)
        .filter(c -> !Double.isNaN(row[c]))
        .mapToDouble(c -> atom[c] * atom[c])
        .sum();
  }

  private static double[] observed(double[] row) {
    return Arrays.stream(row).map(x -> Double.isNaN(x) ? 0 : x).toArray();
  }

  @Test
  void restartsKeepTheBestAndTellStableAtomsFromChance() {
    Options.Builder options = Options.builder().atoms(9);
    int improved = 0;
    for (int seed = 1; seed <= 6; seed++) {
      double once = Cnsc.fit(Rows.of(DATA), options.seed(seed).restarts(1).build()).loss();
      double best = Cnsc.fit(Rows.of(DATA), options.restarts(4).build()).loss();
      assertThat(best).isLessThanOrEqualTo(once);
      improved += best < once ? 1 : 0;
    }
    assertThat(improved).as("seeds on which a later start is kept").isBetween(2, 6);
    assertThat(leastStability(DATA)).isGreaterThan(0.99);
    assertThat(leastStability(Matrices.thinned(400, 60, 0.3, 4))).isLessThan(0.9);
  }

  private static double leastStability(double[][] data) {
    return StatUtils.min(
        Cnsc.fit(Rows.of(data), Options.builder().atoms(5).restarts(4).build()).stability());
  }

  @ParameterizedTest
  @CsvSource({"5,1,NONE", "5,2,NONE", "5,3,ROWS", "12,1,NONE", "12,2,NONE", "12,3,ATTRIBUTES"})
  void theSweepFindsThePlantedNumber(int atoms, int seed, Scale scale) {
    double[][] data = Matrices.mixes(Matrices.thinned(atoms, 80, 0.3, seed), 600, 0.15, seed + 10);
    Sweep sweep =
        Cnsc.sweep(
            Rows.of(data),
            Options.builder().scale(scale).build(),
            IntStream.rangeClosed(2, 18).toArray());
    // The noise has a positive mean, which may count as one more atom.
    assertThat(sweep.choice()).as("%s", sweep.errors()).isBetween(atoms, atoms + 1);
  }

  @Test
  void anAttributeThatDrownsTheOthersIsNamed() {
    double[][] data = Matrices.uniform(50, 4, 1);
    Arrays.stream(data).forEach(row -> row[2] *= 1000);
    Options.Builder options = Options.builder().atoms(2).scale(Scale.NONE);
    assertThat(Cnsc.fit(Rows.of(data), options.build()).warnings())
        .anyMatch(text -> text.contains("'attribute3'") && text.contains("set scale to"));
    assertThat(Cnsc.fit(Rows.of(data), options.scale(Scale.ATTRIBUTES).build()).warnings())
        .isEmpty();
  }

  @Test
  void theIterationLimitIsReported() {
    assertThat(Cnsc.fit(Rows.of(DATA), Options.builder().atoms(5).iterations(2).build()).warnings())
        .anyMatch(text -> text.contains("limit of 2 iterations"));
  }
}
