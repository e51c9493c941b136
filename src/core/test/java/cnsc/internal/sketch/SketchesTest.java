package cnsc.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Matrices;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sketch that loses nothing gives the steps the uncompressed matrices. */
class SketchesTest {

  private final Workers workers = new Workers(1);

  @ParameterizedTest
  @CsvSource({"30, 20, 1", "30, 20, 0.1", "20, 30, 1"})
  void losslessSketchesGiveTheExactMatrices(int rows, int columns, double density) {
    double[][] x = Matrices.thinned(rows, columns, density, 1);
    double[][] atoms = Matrices.uniform(4, columns, 2);
    double[][] codes = Matrices.uniform(4, rows, 3);
    Block block =
        Layout.DENSE.load(
            new ArrayTable(x),
            Preparation.none(new ArrayTable(x)),
            Vectors.toFloats(Vectors.ones(x.length)),
            workers);
    for (Surrogate sketch :
        List.of(
            new Uncompressed(block),
            new GaussianSketch(block, identity(columns), identity(rows), workers),
            new AdaptiveSketch(block, rows, 1, workers))) {
      float[][] byRow = new float[4][rows];
      float[][] byColumn = new float[4][columns];
      assertNormal(sketch.forCodes(floats(atoms), byRow, workers), byRow, atoms, transpose(x));
      assertNormal(sketch.forAtoms(floats(codes), byColumn, workers), byColumn, codes, x);
    }
  }

  private static void assertNormal(
      double[][] gram, float[][] sides, double[][] factor, double[][] data) {
    double[][] rhs = Arrays.stream(sides).map(Vectors::toDoubles).toArray(double[][]::new);
    assertThat(Matrices.flat(rhs))
        .containsExactly(Matrices.flat(Matrices.product(factor, data)), within(1e-3));
    assertThat(Matrices.flat(gram))
        .containsExactly(Matrices.flat(Matrices.product(factor, transpose(factor))), within(1e-4));
  }

  private static double[][] transpose(double[][] matrix) {
    return new BlockRealMatrix(matrix).transpose().getData();
  }

  private static float[][] identity(int size) {
    return floats(MatrixUtils.createRealIdentityMatrix(size).getData());
  }

  private static float[][] floats(double[][] matrix) {
    return Arrays.stream(matrix).map(Vectors::toFloats).toArray(float[][]::new);
  }
}
