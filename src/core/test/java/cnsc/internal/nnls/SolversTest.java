package cnsc.internal.nnls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Matrices;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule against the papers' formulas, worked out in Commons Math. */
class SolversTest {
  private static final RealMatrix X = new BlockRealMatrix(Matrices.uniform(12, 9, 1));
  private static final RealMatrix G = new BlockRealMatrix(Matrices.uniform(12, 3, 2));
  private static final RealMatrix F = unitRows(new BlockRealMatrix(Matrices.uniform(3, 9, 3)));
  private static final RealMatrix RN =
      new BlockRealMatrix(Matrices.uniform(5, 12, 4)).scalarAdd(-0.5);
  private static final RealMatrix RD =
      new BlockRealMatrix(Matrices.uniform(9, 4, 5)).scalarAdd(-0.5);

  private final Workers workers = new Workers(1);

  @Test
  void equation4() {
    RealMatrix gx = G.transpose().multiply(X);
    RealMatrix ggf = G.transpose().multiply(G).multiply(F);
    RealMatrix expected = unitRows(scaled(F, gx.add(along(ggf)), ggf.add(along(gx)), 1));

    float[][] atoms = floats(F);
    new Multiplicative(false).improveOnSphere(problem(G, X, 0), atoms, workers);
    assertClose(atoms, expected);
  }

  @Test
  void equation7() {
    RealMatrix g = RN.multiply(G);
    RealMatrix gamma = g.transpose().multiply(RN.multiply(X));
    RealMatrix theta = g.transpose().multiply(g);
    RealMatrix up = part(gamma, 1).add(part(theta, -1).multiply(F));
    RealMatrix down = part(gamma, -1).add(part(theta, 1).multiply(F));
    RealMatrix expected = unitRows(scaled(F, up.add(along(down)), down.add(along(up)), 0.5));

    float[][] atoms = floats(F);
    new Multiplicative(true).improveOnSphere(problem(g, RN.multiply(X), 0), atoms, workers);
    assertClose(atoms, expected);
  }

  @Test
  void theSemiNmfRuleForAtoms() {
    assertSemiNmfStep(RN.multiply(G), RN.multiply(X), F);
  }

  @Test
  void theSemiNmfRuleForCodes() {
    assertSemiNmfStep(F.multiply(RD).transpose(), X.multiply(RD).transpose(), G.transpose());
  }

  private void assertSemiNmfStep(RealMatrix known, RealMatrix data, RealMatrix start) {
    RealMatrix rhs = known.transpose().multiply(data);
    RealMatrix gram = known.transpose().multiply(known);
    RealMatrix up = part(rhs, 1).add(part(gram, -1).multiply(start));
    RealMatrix down = part(rhs, -1).add(part(gram, 1).multiply(start));

    float[][] values = floats(start);
    new Multiplicative(true).improve(problem(known, data, 0), values, workers);
    assertClose(values, scaled(start, up, down, 0.5));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void theExactSolversAgree(int seed) {
    RealMatrix atoms =
        new BlockRealMatrix(Matrices.uniform(30, 3 + 2 * seed, seed)).scalarAdd(-0.3);
    Quadratic problem =
        problem(atoms, new BlockRealMatrix(Matrices.uniform(30, 20, -seed)), 0.1 * (seed % 3));
    float[][] lars = new float[problem.size()][problem.columns()];
    new ColumnByColumn(Lars::new).improve(problem, lars, workers);
    for (HalfStep solver :
        List.of(new ColumnByColumn(LawsonHanson::new), new CoordinateDescent(3000, 0, 1))) {
      float[][] values = new float[problem.size()][problem.columns()];
      solver.improve(problem, values, workers);
      assertClose(values, matrix(lars));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.4, 0.7, 1})
  void aSupportOfAnySizeIsSolvedExactlyFromAnyGuess(double share) {
    RealMatrix atoms = new BlockRealMatrix(Matrices.uniform(60, 20, 1));
    RealMatrix gram = atoms.transpose().multiply(atoms);
    double[] chances = Matrices.uniform(1, 20, 2)[0];
    double[] planted = Arrays.stream(chances).map(u -> u < share ? 1 + u : 0).toArray();
    double[] c = gram.operate(planted);
    Arrays.setAll(c, j -> planted[j] > 0 ? c[j] : c[j] - chances[j]);

    ExactSolver solver = new ExactSolver(gram.getData(), true, 1);

    double[] fromZeros = new double[20];
    double[] fromOnes = Vectors.ones(20);
    solver.solve(c, fromZeros);
    solver.solve(c, fromOnes);

    assertThat(fromZeros).containsExactly(planted, within(1e-11)).containsExactly(fromOnes);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aWorkingSetOfAlikeAtomsDescendsToTheExactCode(int seed) {
    RealMatrix atoms =
        unitRows(new BlockRealMatrix(Matrices.uniform(40, 30, seed)).scalarAdd(0.5)).transpose();
    Quadratic problem = problem(atoms, new BlockRealMatrix(Matrices.uniform(30, 1, -seed)), 0.05);
    float[][] exact = new float[problem.size()][1];
    new ColumnByColumn(LawsonHanson::new).improve(problem, exact, workers);
    float[] products = floats(matrix(problem.rhs()).transpose())[0];
    WorkingSet set =
        new WorkingSet(Vectors.toFloats(problem.gram()), problem.penalty(), false, 0.1);

    // The first code rests on one atom by chance, which must be able to leave.
    SparseVector code = new SparseVector(new int[] {0}, new float[] {3});
    double loss = Double.POSITIVE_INFINITY;
    for (int step = 0; step < 15; step++) {
      code = set.improve(products, code, 1);
      float[][] values = new float[problem.size()][1];
      for (int t = 0; t < code.columns().length; t++) {
        assertThat(code.values()[t]).isPositive();
        values[code.columns()[t]][0] = code.values()[t];
      }
      assertThat(objective(problem, values)).isLessThanOrEqualTo(loss + 1e-5);
      loss = objective(problem, values);
    }
    assertThat(loss).isCloseTo(objective(problem, exact), within(1e-4));
  }

  static Stream<Arguments> monotoneRules() {
    RealMatrix g = RN.multiply(G);
    return Stream.of(
        Arguments.of(new Multiplicative(false), problem(G, X, 0.1)),
        Arguments.of(new Multiplicative(true), problem(g, RN.multiply(X), 0.1)),
        Arguments.of(new CoordinateDescent(1, 0, 1), problem(g, RN.multiply(X), 0.1)),
        Arguments.of(new ColumnByColumn(ProjectedGradient::new), problem(g, RN.multiply(X), 0.1)));
  }

  @ParameterizedTest
  @MethodSource("monotoneRules")
  void monotoneRulesNeverRaiseTheirObjective(HalfStep solver, Quadratic problem) {
    float[][] values = floats(F);
    double first = objective(problem, values);
    for (int step = 0; step < 50; step++) {
      double before = objective(problem, values);
      solver.improve(problem, values, workers);
      assertThat(objective(problem, values)).isLessThanOrEqualTo(before + 1e-5);
    }
    assertThat(objective(problem, values)).isLessThan(first);
  }

  private static double objective(Quadratic problem, float[][] values) {
    RealMatrix v = matrix(values);
    RealMatrix rest =
        new BlockRealMatrix(problem.gram())
            .multiply(v)
            .subtract(matrix(problem.rhs()).scalarMultiply(2));
    return v.transpose().multiply(rest.scalarAdd(problem.penalty())).getTrace();
  }

  /** Minimises ‖data − known · V‖² + penalty · ΣV. */
  private static Quadratic problem(RealMatrix known, RealMatrix data, double penalty) {
    return new Quadratic(
        known.transpose().multiply(known).getData(),
        floats(known.transpose().multiply(data)),
        penalty,
        false);
  }

  /** diag((M ⊙ F)·1)·F, the papers' correction for the atoms' unit length. */
  private static RealMatrix along(RealMatrix m) {
    return entries(F, (j, c) -> F.getEntry(j, c) * m.getRowVector(j).dotProduct(F.getRowVector(j)));
  }

  private static RealMatrix part(RealMatrix m, int sign) {
    return entries(m, (j, c) -> (Math.abs(m.getEntry(j, c)) + sign * m.getEntry(j, c)) / 2);
  }

  private static RealMatrix scaled(RealMatrix m, RealMatrix up, RealMatrix down, double power) {
    return entries(
        m, (j, c) -> m.getEntry(j, c) * Math.pow(up.getEntry(j, c) / down.getEntry(j, c), power));
  }

  private static RealMatrix unitRows(RealMatrix m) {
    return entries(m, (j, c) -> m.getEntry(j, c) / m.getRowVector(j).getNorm());
  }

  private static RealMatrix entries(RealMatrix shape, ToDoubleBiFunction<Integer, Integer> entry) {
    double[][] values = shape.getData();
    IntStream.range(0, values.length)
        .forEach(j -> Arrays.setAll(values[j], c -> entry.applyAsDouble(j, c)));
    return new BlockRealMatrix(values);
  }

  private static float[][] floats(RealMatrix m) {
    return Arrays.stream(m.getData()).map(Vectors::toFloats).toArray(float[][]::new);
  }

  private static RealMatrix matrix(float[][] values) {
    return new BlockRealMatrix(
        Arrays.stream(values).map(Vectors::toDoubles).toArray(double[][]::new));
  }

  private static void assertClose(float[][] values, RealMatrix expected) {
    assertThat(Matrices.flat(matrix(values).getData()))
        .containsExactly(Matrices.flat(expected.getData()), within(2e-5));
  }
}
