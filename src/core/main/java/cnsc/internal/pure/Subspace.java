package cnsc.internal.pure;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * The r directions that hold most of a scene, and the noise that they leave.
 *
 * @param directions orthonormal: those r, and the strongest other one if the rows are wide enough
 * @param spreads the rows' root mean square along each of r + 1 directions
 */
record Subspace(Scene scene, double[][] directions, double[] spreads) {
  /** The least noise, as a share of a row's length. Harder faces would stall the search. */
  private static final double LEAST_NOISE = 1e-4;

  /** The fitted atoms nearly span the subspace, so these steps mostly serve to find the noise. */
  private static final int STEPS = 20;

  /** By subspace iteration from the atoms and one random direction. */
  static Subspace of(Scene scene, float[][] atoms, long seed, Workers workers) {
    float[][] rows = scene.rows();
    double[] weights = scene.weights();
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
    return new Subspace(scene, basis, spreads);
  }

  /**
   * σ, the spread along the strongest direction outside the subspace. For white noise that is its
   * deviation. In a real scene it is how much a material varies, which blurs the shares far more
   * than the mean residual tells.
   */
  double noise() {
    return Math.max(LEAST_NOISE * scene.typicalLength(), spreads[spreads.length - 1]);
  }

  /** The spread along the last direction of the subspace. */
  double weakest() {
    return spreads[spreads.length - 2];
  }

  /** Whether the rows spread along all r directions. */
  boolean isFull() {
    return weakest() >= LEAST_NOISE * scene.typicalLength();
  }

  /** The shares that one of the scene's rows has in each direction's variance, summed. */
  double leverage(int row) {
    double sum = 0;
    for (int j = 0; j < directions.length; j++) {
      sum += spreads[j] > 0 ? Math.pow(dot(scene.rows()[row], directions[j]) / spreads[j], 2) : 0;
    }
    return scene.weights()[row] * sum;
  }

  /** The part of a row that lies outside the subspace. */
  double[] residual(float[] row) {
    double[] residual = Vectors.toDoubles(row);
    for (double[] direction : basis()) {
      Vectors.addScaled(-dot(row, direction), direction, residual);
    }
    return residual;
  }

  /** The coordinates of rows in the basis. */
  double[][] coordinates(float[][] rows) {
    return Arrays.stream(rows)
        .map(row -> Arrays.stream(basis()).mapToDouble(direction -> dot(row, direction)).toArray())
        .toArray(double[][]::new);
  }

  /** The row that has these coordinates. */
  float[] row(double[] coordinates) {
    return Vectors.toFloats(MatrixUtils.createRealMatrix(basis()).preMultiply(coordinates));
  }

  private double[][] basis() {
    return Arrays.copyOf(directions, spreads.length - 1);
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
