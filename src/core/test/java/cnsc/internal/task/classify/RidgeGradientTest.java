package cnsc.internal.task.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class RidgeGradientTest {
  private static final int ROWS = 30;
  private static final int ATOMS = 10;

  /** ½·log y·(y − Kα), straight from its definition. */
  private static double loss(double[][] columns, double[] values) {
    RealMatrix rows = MatrixUtils.createRealMatrix(columns).transpose();
    RealMatrix kernel = MatrixUtils.createRealMatrix(ROWS, ATOMS);
    for (int i = 0; i < ROWS; i++) {
      for (int j = 0; j < ATOMS; j++) {
        double r = rows.getRowVector(i).getDistance(rows.getRowVector(j));
        kernel.setEntry(i, j, (1 + r) * Math.exp(-r));
      }
    }
    RealVector y = new ArrayRealVector(values).mapSubtract(StatUtils.mean(values));
    RealMatrix penalty =
        kernel.getSubMatrix(0, ATOMS - 1, 0, ATOMS - 1).scalarMultiply(15.0 / ROWS);
    RealVector alpha =
        MatrixUtils.inverse(kernel.transpose().multiply(kernel).add(penalty))
            .operate(kernel.preMultiply(y));
    return Math.log(y.dotProduct(y.subtract(kernel.operate(alpha)))) / 2;
  }

  @Test
  void itAgreesWithFiniteDifferencesInRowsAndInAtoms() {
    Random random = new Random(1);
    double[][] columns = new double[3][];
    Arrays.setAll(columns, a -> random.doubles(ROWS, -2, 2).toArray());
    double[] values = Arrays.stream(columns[0]).map(Math::sin).toArray();
    Targets targets =
        new Targets(
            List.of(),
            new int[ROWS],
            new double[][] {values},
            Vectors.ones(ROWS),
            Vectors.ones(ROWS));
    float[][] gradient;
    try (Workers workers = new Workers(2)) {
      gradient = RidgeGradient.of(Vectors.toFloats(columns), targets, workers);
    }

    double before = loss(columns, values);
    for (int a = 0; a < columns.length; a++) {
      for (int i = 0; i < ROWS; i++) {
        double[][] moved = Vectors.times(1, columns);
        moved[a][i] += 1e-6;
        assertThat((double) gradient[a][i])
            .isCloseTo((loss(moved, values) - before) / 1e-6, within(2e-4));
      }
    }
  }
}
