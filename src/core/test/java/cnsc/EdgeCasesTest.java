package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Options.Compression;
import cnsc.Options.Solver;
import cnsc.Options.SparsityAs;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Small inputs with known answers. */
class EdgeCasesTest {
  private static final double[][] LINE = {{1, 2}, {2, 4}};
  private static final double[][] AXES = {{1, 0}, {0, 1}};

  private static Options.Builder options(int atoms, double lambda) {
    return Options.builder().atoms(atoms).sparsityAs(SparsityAs.LAMBDA).sparsity(lambda);
  }

  private static Model fit(double[][] data, Options.Builder options) {
    return Cnsc.fit(Rows.of(data), options.build());
  }

  private static double[] encode(double[][] atoms, double lambda, double... row) {
    return fit(atoms, options(atoms.length, lambda).initialAtoms(atoms).iterations(0)).encode(row);
  }

  @Test
  void anEmptyRowGetsExactlyZero() {
    double[][] data = {{1, 2}, {0, 0}, {2, 4}};
    double[][] codes = fit(data, Options.builder().atoms(1)).encode(Rows.of(data));
    assertThat(codes[1]).containsExactly(0);
    assertThat(codes[2][0]).isPositive();
  }

  @Test
  void anEmptyColumnStaysEmpty() {
    Model model = fit(new double[][] {{1, 3, 0}, {2, 6, 0}}, options(1, 0));
    assertThat(model.loss()).isLessThan(1e-6);
    assertThat(model.atoms()[0][2]).isZero();
  }

  @Test
  void nothingAtAllNeedsNoSingularVectors() {
    assertThat(fit(new double[9][4], Options.builder().atoms(1)).encode(new double[4]))
        .containsExactly(0);
  }

  @Test
  void nothingAtAllGivesZeroCodesAndAWarning() {
    Model model = fit(new double[3][3], Options.builder().atoms(2));
    assertThat(model.encode(new double[3])).containsExactly(0, 0);
    assertThat(Matrices.flat(model.atoms())).doesNotContain(Double.NaN);
    assertThat(model.loss()).isZero();
    assertThat(model.warnings()).anyMatch(text -> text.contains("Every coded value is zero"));
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void atomsMayOutnumberRowsAndColumns(Compression compression) {
    for (int atoms : new int[] {4, 8}) {
      Model model = fit(Matrices.uniform(3, 5, 1), options(atoms, 0).compression(compression));
      assertThat(model.atoms()).hasDimensions(atoms, 5);
      assertThat(model.loss()).isLessThan(1e-3);
    }
  }

  @Test
  void thePenaltyDoesNotDriftWithTheNumberOfRows() {
    double[][] data = Matrices.uniform(30, 6, 2);
    double[][] repeated =
        IntStream.range(0, 300).mapToObj(i -> data[i % 30]).toArray(double[][]::new);
    Options.Builder options = options(3, 0.2).initialAtoms(Matrices.uniform(3, 6, 3));
    Model once = fit(data, options);
    Model tenTimes = fit(repeated, options);
    assertThat(Matrices.flat(tenTimes.atoms()))
        .containsExactly(Matrices.flat(once.atoms()), within(1e-3));
    assertThat(tenTimes.encode(data[0])).containsExactly(once.encode(data[0]), within(1e-3));
  }

  @Test
  void aPenaltyThatKillsEveryCodeIsNamed() {
    assertThat(fit(LINE, options(1, 10)).warnings())
        .anyMatch(text -> text.contains("Every code is zero: lower sparsity,"));
  }

  @ParameterizedTest
  @EnumSource(Solver.class)
  void codesShrinkByHalfThePenalty(Solver solver) {
    double[][] codes = fit(LINE, options(1, 0.2).solver(solver)).encode(Rows.of(LINE));
    assertThat(Matrices.flat(codes))
        .containsExactly(new double[] {Math.sqrt(5) - 0.1, 2 * Math.sqrt(5) - 0.1}, within(1e-4));
  }

  @Test
  void unusedAtomsKeepUnitLengthAndAreReported() {
    double[][] data = new double[10][];
    Arrays.fill(data, new double[] {1, 2, 3});
    Model model = fit(data, Options.builder().atoms(3));
    assertThat(model.encode(data[0])).hasSize(3);
    for (double[] atom : model.atoms()) {
      assertThat(Matrices.dot(atom, atom)).isCloseTo(1, within(1e-6));
    }
    assertThat(model.warnings()).anyMatch(text -> text.contains("No row uses 2 of the 3 atoms"));
  }

  @Test
  void duplicateAtomsShareOneCode() {
    double[] code = encode(new double[][] {{1, 0}, {1, 0}}, 1, 2, 0);
    assertThat(code[0] + code[1]).isCloseTo(1.5, within(1e-5));
  }

  @Test
  void tiedAtomsBothEnter() {
    assertThat(encode(AXES, 0.5, 1, 1)).containsExactly(new double[] {0.75, 0.75}, within(1e-5));
  }

  @Test
  void clippingIsNotSolving() {
    double[] code = encode(new double[][] {{1, 0}, {0.6, 0.8}}, 0, 0, 1);
    assertThat(code[0]).isZero();
    assertThat(code[1]).isCloseTo(0.8, within(1e-5));
  }

  @Test
  void aNewRowMayBeNegative() {
    assertThat(encode(AXES, 0, 2, -0.1)).containsExactly(new double[] {2, 0}, within(1e-5));
  }

  @Test
  void aGapIsRebuilt() {
    double[][] data = {{1, 2}, {2, 4}, {3, Double.NaN}};
    Model model = fit(data, options(1, 0));
    assertThat(model.decode(model.encode(data[2])))
        .containsExactly(new double[] {3, 6}, within(0.01));
    assertThat(model.encode(new double[] {Double.NaN, Double.NaN})).containsExactly(0);
  }

  @Test
  void aFixedAtomComesBackUnchanged() {
    double[][] start = {{1, 0, 0}, {1, 1, 1}};
    double[][] atoms =
        fit(Matrices.uniform(30, 3, 1), options(3, 0.01).initialAtoms(start).fixedAtoms(0)).atoms();
    assertThat(atoms[0]).containsExactly(1, 0, 0);
    assertThat(atoms[1][0]).isNotCloseTo(atoms[1][1], within(1e-3));
  }

  @Test
  void sparseDataFitsInASmallHeap(@TempDir Path folder) throws Exception {
    Jvm child = Jvm.run(folder, "-Xmx1g", LargeSparseFit.class.getName());
    assertThat(child.status()).as(child.output()).isZero();
    assertThat(child.output()).containsPattern("loss 0\\.99");
  }

  /** 200,000 × 36,000 with ten nonzeros a row, which would take 29 GB as dense floats. */
  static final class LargeSparseFit {
    private LargeSparseFit() {}

    public static void main(String[] arguments) {
      Random random = new Random(1);
      int[][] columns = new int[200_000][];
      Arrays.setAll(columns, i -> random.ints(0, 36_000).distinct().limit(10).sorted().toArray());
      Rows rows = Rows.sparse(36_000, columns, Matrices.uniform(columns.length, 10, 2));
      System.out.println("loss " + Cnsc.fit(rows, Options.builder().atoms(10).build()).loss());
    }
  }
}
