package cnsc.internal.linalg;

import java.util.Arrays;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;

/** The eigenvalues of a symmetric matrix in descending order, and an eigenvector for each. */
public record Eigensystem(double[] values, double[][] vectors) {
  /**
   * The QL algorithm of Commons Math can fail to converge at an eigenvalue near 0. Adding this to
   * the diagonal moves them all to at least 1, and changes no eigenvector.
   */
  private static final double SHIFT = 2;

  /** An entry of a matrix. */
  public interface EntryFunction {
    double at(int row, int column);
  }

  /** Reads the lower triangle of a matrix that has no eigenvalue below −1. */
  public static Eigensystem of(int size, EntryFunction entries) {
    double[][] shifted = new double[size][size];
    for (int j = 0; j < size; j++) {
      for (int l = 0; l <= j; l++) {
        shifted[j][l] = entries.at(j, l) + (j == l ? SHIFT : 0);
        shifted[l][j] = shifted[j][l];
      }
    }
    EigenDecomposition eigen = new EigenDecomposition(MatrixUtils.createRealMatrix(shifted));
    return new Eigensystem(
        Arrays.stream(eigen.getRealEigenvalues()).map(value -> value - SHIFT).toArray(),
        eigen.getVT().getData());
  }
}
