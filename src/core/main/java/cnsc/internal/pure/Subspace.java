package cnsc.internal.pure;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * The r directions that hold most of some rows, and the noise that they leave.
 *
 * @param basis r × d, orthonormal
 * @param noise σ, the rows' root mean square along the strongest direction outside the basis. For
 *     white noise that is its deviation. In a real scene it is how much a material varies, which
 *     blurs the shares far more than the mean residual tells
 * @param weakest the rows' root mean square along the last direction of the basis
 */
record Subspace(double[][] basis, double noise, double weakest) {
  /** The fitted atoms nearly span the subspace, so these steps mostly serve to find the noise. */
  private static final int STEPS = 20;

  /** By subspace iteration from the atoms and one random direction. The weights sum to 1. */
  static Subspace of(
      float[][] rows, double[] weights, float[][] atoms, long seed, Workers workers) {
    int r = atoms.length;
    int width = atoms[0].length;
    SplittableRandom random = Randomness.RANGE.generator(seed);
    double[][] basis = new double[Math.min(r + 1, width)][];
    Arrays.setAll(basis, j -> random.doubles(width, -1, 1).map(value -> value / width).toArray());
    for (int j = 0; j < r; j++) {
      // The random part keeps atoms that repeat from losing a direction.
      Vectors.addScaled(1, Vectors.toDoubles(atoms[j]), basis[j]);
    }
    double[] spreads = new double[r + 1];
    for (int step = 0; step < STEPS; step++) {
      workers.run(
          basis.length,
          4.0 * basis.length * rows.length * width,
          (j, scratch) -> {
            double[] next = new double[width];
            double squares = 0;
            for (int i = 0; i < rows.length; i++) {
              double along = dot(rows[i], basis[j]);
              squares += weights[i] * along * along;
              addScaled(weights[i] * along, rows[i], next);
            }
            spreads[j] = Math.sqrt(squares);
            basis[j] = next;
          });
      // One sweep of Gram–Schmidt leaves the weak directions of nearly exact mixtures askew.
      Vectors.orthonormalise(Vectors.orthonormalise(basis));
    }
    return new Subspace(Arrays.copyOf(basis, r), spreads[r], spreads[r - 1]);
  }

  /** The coordinates of rows in the basis. */
  double[][] coordinates(float[][] rows) {
    return Arrays.stream(rows)
        .map(row -> Arrays.stream(basis).mapToDouble(direction -> dot(row, direction)).toArray())
        .toArray(double[][]::new);
  }

  /** The row that has these coordinates. */
  float[] row(double[] coordinates) {
    return Vectors.toFloats(MatrixUtils.createRealMatrix(basis).preMultiply(coordinates));
  }

  private static double dot(float[] row, double[] direction) {
    double sum = 0;
    for (int c = 0; c < row.length; c++) {
      sum += row[c] * direction[c];
    }
    return sum;
  }

  private static void addScaled(double factor, float[] row, double[] sum) {
    for (int c = 0; c < row.length; c++) {
      sum[c] += factor * row[c];
    }
  }
}
