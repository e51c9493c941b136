package cnsc.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DenseCholeskyTest {
  @AutoClose private final Workers workers = new Workers(2);

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 5, 8, 31, 48, 49, 150})
  void itAgreesWithTheInverse(int size) {
    Random random = new Random(size);
    double[][] vectors = new double[size + 2][];
    Arrays.setAll(vectors, t -> random.doubles(size, -1, 1).toArray());
    RealMatrix rows = MatrixUtils.createRealMatrix(vectors);
    RealMatrix gram = rows.transpose().multiply(rows);
    RealMatrix inverse = MatrixUtils.inverse(gram.add(MatrixUtils.createRealIdentityMatrix(size)));
    DenseCholesky factor =
        DenseCholesky.of(gram.getData(), Vectors.ones(size), workers).orElseThrow();
    double[][] solved = rows.getData();
    factor.solve(solved, workers);

    for (int t = 0; t < vectors.length; t++) {
      assertThat(solved[t]).containsExactly(inverse.operate(vectors[t]), within(1e-12));
    }
    double[] diagonal = factor.diagonalOfInverse(workers);
    for (int i = 0; i < size; i++) {
      assertThat(diagonal[i]).isCloseTo(inverse.getEntry(i, i), within(1e-12));
    }
  }

  @Test
  void anIndefiniteMatrixHasNoFactor() {
    assertThat(DenseCholesky.of(new double[][] {{1}, {2, 1}}, new double[2], workers)).isEmpty();
  }
}
