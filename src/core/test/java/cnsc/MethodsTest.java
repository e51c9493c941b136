package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Compression;
import cnsc.Options.Signed;
import cnsc.Options.Solver;
import cnsc.Options.SparsityAs;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The papers' solvers and extensions, through the public API. */
class MethodsTest {
  private static final double[][] PLANTED = Matrices.thinned(4, 120, 0.3, 1);
  private static final double[][] DATA = Matrices.mixes(PLANTED, 200, 0.02, 2);

  private static Model fit(double[][] data, Options.Builder options) {
    return Cnsc.fit(Rows.of(data), options.build());
  }

  @ParameterizedTest
  @EnumSource(Solver.class)
  void everySolverWorksWithEveryCompression(Solver solver) {
    double best = fit(DATA, Options.builder().atoms(4)).loss();
    for (Compression compression : Compression.values()) {
      Options.Builder options = Options.builder().atoms(4).solver(solver).compression(compression);
      assertThat(fit(DATA, options.projections(80, 120).iterations(400)).loss())
          .as("%s", compression)
          .isLessThan(1.25 * best);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"COORDINATE", "LARS", "MULTIPLICATIVE"})
  void atomSparsityShrinksTheAtomsEntries(Solver solver) {
    Options.Builder options = Options.builder().atoms(4).solver(solver);
    double plain = Arrays.stream(Matrices.flat(fit(DATA, options).atoms())).sum();
    double sparse =
        Arrays.stream(Matrices.flat(fit(DATA, options.atomSparsity(0.3)).atoms())).sum();
    assertThat(sparse).isLessThan(0.98 * plain);
  }

  /** Eckart and Young: without signs or penalty, the best fit is the truncated SVD. */
  @ParameterizedTest
  @EnumSource(names = {"COORDINATE", "ACTIVE_SET", "PROJECTED_GRADIENT"})
  void liftingBothSignsGivesTheSingularValueBound(Solver solver) {
    double[][] data = new BlockRealMatrix(Matrices.uniform(40, 12, 3)).scalarAdd(-0.5).getData();
    double[] singular =
        new SingularValueDecomposition(new BlockRealMatrix(data)).getSingularValues();
    double bound = Arrays.stream(singular).skip(3).map(s -> s * s).sum() / Matrices.energy(data);
    Options.Builder options =
        Options.builder().atoms(3).sparsity(0).signed(Signed.BOTH).solver(solver).tolerance(0);
    assertThat(fit(data, options).loss()).isCloseTo(bound, withinPercentage(0.1));
  }

  @Test
  void liftingOneSignKeepsTheOther() {
    double[][] data = new BlockRealMatrix(Matrices.uniform(40, 12, 3)).scalarAdd(-0.5).getData();
    for (Signed signed : List.of(Signed.ATOMS, Signed.CODES)) {
      Model model = fit(data, Options.builder().atoms(3).signed(signed));
      assertThat(hasNegatives(model.atoms())).isEqualTo(signed == Signed.ATOMS);
      assertThat(hasNegatives(model.encode(Rows.of(data)))).isEqualTo(signed == Signed.CODES);
    }
  }

  private static boolean hasNegatives(double[][] matrix) {
    return Arrays.stream(Matrices.flat(matrix)).anyMatch(value -> value < 0);
  }

  @Test
  void aSolverSaysWhatItCannotHonour() {
    assertThatThrownBy(() -> Options.builder().solver(Solver.LARS).signed(Signed.ATOMS).build())
        .hasMessageContainingAll("lars", "signed atoms");
    assertThatThrownBy(() -> Options.builder().solver(Solver.ACTIVE_SET).atomSparsity(1).build())
        .hasMessageContaining("atomSparsity");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.2, 0.4})
  void theWantedDensityIsMet(double density) {
    double[][] data = Matrices.uniform(5000, 30, 4);
    Model model =
        fit(data, Options.builder().atoms(10).sparsityAs(SparsityAs.DENSITY).sparsity(density));
    double[] codes = Matrices.flat(model.encode(Rows.of(data)));
    assertThat(Arrays.stream(codes).filter(code -> code != 0).count() / (double) codes.length)
        .isCloseTo(density, within(0.02));
  }

  @Test
  void aDensityOutOfReachIsReported() {
    assertThat(
            fit(DATA, Options.builder().atoms(12).sparsityAs(SparsityAs.DENSITY).sparsity(1))
                .warnings())
        .anyMatch(text -> text.contains("No lambda gives a density of 1.0"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void restartsOnSparseRowsShareAProjectionAndLoseNothing(boolean consensus) {
    double[][] parts = Matrices.thinned(6, 1500, 0.02, 3);
    Rows rows = Matrices.sparse(Matrices.jittered(Matrices.mixes(parts, 1500, 0, 4), 0.3, 5));
    Options.Builder options =
        Options.builder().atoms(6).scale(Options.Scale.NONE).restarts(4).consensus(consensus);
    Model projected = Cnsc.fit(rows, options.build());
    Model exact = Cnsc.fit(rows, options.compression(Compression.NONE).build());

    assertThat(projected.toString()).contains("all rows, projected on 32 directions");
    assertThat(projected.loss()).isCloseTo(exact.loss(), withinPercentage(1));
    assertThat(Matrices.worstMatch(parts, projected.atoms())).isGreaterThan(0.99);
  }
}
