package cnsc.internal.pure;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Moves each atom to the mean of the rows that hold it alone, as far as the noise lets one tell. A
 * material that varies is a cloud of rows, and the smallest cone lies around that cloud and not
 * through its middle. An atom with no such rows stays where the cone put it.
 */
final class PureRows {
  /**
   * The mean square of a pure row's other codes, in their variances: 1 for the noise, and the rest
   * as the faces lie over a deviation outside the rows that rest on them.
   */
  private static final double NOISE_SQUARES = 2.5;

  /**
   * A dark row's codes are all within the noise, so each other one must also be below this share of
   * its own.
   */
  private static final double MOST_FOREIGN = 0.2;

  /** The cone's edge counts as so many rows, so that a few noisy ones do not outvote it. */
  private static final double EDGE_ROWS = 10;

  /** Moving the atoms changes which rows are pure; later rounds change few. */
  private static final int ROUNDS = 8;

  /** Keeps the Gram matrix of unit atoms invertible in spite of their single precision. */
  private static final double RIDGE = 1e-9;

  private PureRows() {}

  /** Returns new unit atoms, given the cone's edges as unit atoms. */
  static float[][] centres(
      Scene scene, float[][] edges, double noise, Constraint constraint, Workers workers) {
    float[][] rows = scene.rows();
    double[] weights = scene.weights();
    float[][] atoms = edges.clone();
    double ofOneRow = StatUtils.mean(weights, scene.standIns(), rows.length - scene.standIns());
    for (int round = 0; round < ROUNDS; round++) {
      int[] owners = owners(rows, atoms, noise, workers);
      float[][] sums = new float[atoms.length][atoms[0].length];
      double[] counts = new double[atoms.length];
      for (int i = 0; i < rows.length; i++) {
        if (owners[i] >= 0) {
          Vectors.addScaled((float) weights[i], rows[i], sums[owners[i]]);
          counts[owners[i]] += i < scene.standIns() ? weights[i] / ofOneRow : 1;
        }
      }
      for (int j = 0; j < atoms.length; j++) {
        if (!constraint.fixed().get(j) && Vectors.normalise(constraint.admit(sums[j])) > 0) {
          Vectors.addScaled((float) (EDGE_ROWS / counts[j]), edges[j], sums[j]);
          Vectors.normalise(sums[j]);
          atoms[j] = sums[j];
        }
      }
    }
    return atoms;
  }

  /**
   * For each row, the atom that it holds alone, or −1. A least-squares code has the covariance
   * σ²(F·Fᵀ)⁻¹.
   */
  private static int[] owners(float[][] rows, float[][] atoms, double noise, Workers workers) {
    double[][] gram = Grams.exact(atoms, workers);
    for (int j = 0; j < gram.length; j++) {
      gram[j][j] += RIDGE;
    }
    double[][] inverse = Cholesky.inverse(gram);
    int[] owners = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      float[] row = rows[i];
      double[] products =
          Arrays.stream(atoms).mapToDouble(atom -> Vectors.dot(atom, row)).toArray();
      double[] code =
          Arrays.stream(inverse).mapToDouble(line -> Vectors.dot(line, products)).toArray();
      int top = Vectors.largest(code);
      double foreign = 0;
      double squares = 0;
      for (int j = 0; j < code.length; j++) {
        double other = j == top ? 0 : Math.max(0, code[j]);
        foreign = Math.max(foreign, other);
        squares += other * other / inverse[j][j];
      }
      boolean withinNoise = squares <= NOISE_SQUARES * noise * noise * (code.length - 1);
      owners[i] = withinNoise && foreign < MOST_FOREIGN * code[top] ? top : -1;
    }
    return owners;
  }
}
