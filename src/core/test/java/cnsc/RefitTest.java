package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import cnsc.internal.linalg.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows on a catalogue of dense, similar atoms, of which each holds a few. */
class RefitTest {
  private static final double[][] CATALOGUE =
      Arrays.stream(Matrices.uniform(40, 96, 1))
          .map(
              atom ->
                  MathArrays.normalizeArray(
                      Arrays.stream(atom).map(x -> Math.pow(x, 4) + 0.01).toArray(), 1))
          .toArray(double[][]::new);

  private static Options.Builder known(double[][] atoms) {
    return Options.builder().dictionary(Atoms.of(List.of(), Rows.of(atoms)));
  }

  /** Three atoms a row, in totals from 1,000 to 1,000,000. */
  private static double[][] amounts(int rows) {
    Random random = new Random(2);
    double[][] amounts = new double[rows][CATALOGUE.length];
    for (double[] row : amounts) {
      double total = Math.pow(10, random.nextDouble(3, 6));
      random
          .ints(0, row.length)
          .distinct()
          .limit(3)
          .forEach(j -> row[j] = total * random.nextDouble(0.2, 0.5));
    }
    return amounts;
  }

  private static double[][] noisy(double[][] amounts, boolean counts) {
    RandomDataGenerator random = new RandomDataGenerator(new Well19937c(3));
    return Arrays.stream(Matrices.product(amounts, CATALOGUE))
        .map(
            row ->
                Arrays.stream(row)
                    .map(
                        mean ->
                            counts
                                ? random.nextPoisson(mean)
                                : random.nextGaussian(mean, 0.1 * StatUtils.mean(row)))
                    .toArray())
        .toArray(double[][]::new);
  }

  @ParameterizedTest
  @CsvSource({"true, AMOUNTS", "false, AMOUNTS", "true, SHARES"})
  void rowsKeepTheirOwnAtomsAndIntervalsHoldTheTruth(boolean counts, Units units)
      throws IOException {
    double[][] amounts = amounts(80);
    double[][] rows = noisy(amounts, counts);
    Encoding fitted =
        Cnsc.fitAndEncode(Rows.of(rows), known(CATALOGUE).units(units).build(), Progress.NONE);
    int wrong = 0;
    int held = 0;
    for (int i = 0; i < rows.length; i++) {
      double[] truth =
          units == Units.SHARES ? MathArrays.normalizeArray(amounts[i], 1) : amounts[i];
      double[][] ends = fitted.intervals(i);
      for (int j = 0; j < truth.length; j++) {
        wrong += (truth[j] > 0) == (fitted.code(i, j) > 0) ? 0 : 1;
        held += truth[j] > 0 && ends[0][j] <= truth[j] && truth[j] <= ends[1][j] ? 1 : 0;
      }
    }

    assertThat(fitted.model().options()).containsEntry("loss", counts ? "kl" : "squared");
    assertThat(wrong).isLessThan(rows.length / 5);
    assertThat(held / 3.0 / rows.length).isBetween(0.9, 0.99);
    assertThat(Model.fromBytes(fitted.model().toBytes()).encode(rows[5])).isEqualTo(fitted.code(5));
  }

  @ParameterizedTest
  @CsvSource({"1, AMOUNTS", "2, AMOUNTS", "2, SHARES", "3, SHARES"})
  void aRowThatUsesEveryAtomHasIntervals(int size, Units units) {
    double[][] atoms = Matrices.uniform(size, 30, 1);
    double[][] rows =
        Matrices.noisy(Matrices.product(new double[][] {Vectors.ones(size)}, atoms), 0.01, 2);
    Encoding fitted =
        Cnsc.fitAndEncode(Rows.of(rows), known(atoms).units(units).build(), Progress.NONE);
    double[][] ends = fitted.intervals(0);

    for (int j = 0; j < size; j++) {
      assertThat(fitted.code(0, j)).isPositive().isStrictlyBetween(ends[0][j], ends[1][j]);
      assertThat(ends[1][j] - ends[0][j]).isLessThan(0.1 * fitted.code(0, j));
    }
  }

  @Test
  void withoutSelectionARowHasManyAtoms() {
    Model plain =
        Cnsc.fit(
            Rows.of(noisy(amounts(10), true)),
            known(CATALOGUE).select(Options.Select.NONE).build());
    assertThat(StatUtils.sum(plain.usage())).isGreaterThan(6);
  }

  @Test
  void aSampleWithoutCountsIsZeroAndASingleCountIsKept() {
    double[][] rows = {{0, 0, 0}, {50, 50, 1}, {10, 10, 0}};
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(rows), known(new double[][] {{0.5, 0.5, 0}, {0, 0, 1}}).build(), Progress.NONE);

    assertThat(fitted.code(0)).containsOnly(0);
    assertThat(fitted.intervals(0)[1]).containsOnly(0);
    assertThat(fitted.code(1)).containsExactly(new double[] {100, 1}, within(1e-3));
  }

  @Test
  void aRepeatedAtomIsNamed() {
    double[][] atoms = {CATALOGUE[0], CATALOGUE[1], MathArrays.scale(2, CATALOGUE[0])};
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.fit(Rows.of(CATALOGUE), known(atoms).build()))
        .withMessageContaining("'atom1' and 'atom3'");
  }

  @ParameterizedTest
  @EnumSource
  void aPenaltyThatLeavesNoAtomIsNamedAsTheCause(Options.Zeros zeros) {
    Atoms known = Atoms.of(List.of(), Rows.of(new double[][] {{1, 0, 1}, {0, 1, 1}}));
    Rows rows = Rows.of(new double[][] {{1, 0, 3}, {2, 1, 0}, {0, 4, 1}, {3, 3, 3}});

    Model model =
        Cnsc.fit(rows, Options.builder().dictionary(known).zeros(zeros).sparsity(1e12).build());

    assertThat(model.warnings())
        .anyMatch(text -> text.startsWith("Every code is zero: lower sparsity"));
  }
}
