package cnsc.internal.linalg;

import java.util.Arrays;

/**
 * How far each of some vectors lies from the span of the others, from their inverse Gram matrix.
 */
public final class Span {
  /** Keeps the inverse finite for dependent and zero vectors, as a share of the largest square. */
  private static final double RIDGE = 1e-6;

  private final double[][] inverse;

  public Span(double[][] gram) {
    int size = gram.length;
    double[][] raised = new double[size][];
    double largest = Double.MIN_NORMAL / RIDGE;
    for (int j = 0; j < size; j++) {
      largest = Math.max(largest, gram[j][j]);
    }
    for (int j = 0; j < size; j++) {
      raised[j] = gram[j].clone();
      raised[j][j] += RIDGE * largest;
    }
    inverse = Cholesky.inverse(raised);
  }

  /** The squared distance of vector j from the span of the rest; infinite once it is removed. */
  public double squaredDistance(int j) {
    return 1 / inverse[j][j];
  }

  /** The squared length that lies in the span, of a vector with these products with its members. */
  public double inside(double[] products) {
    double sum = 0;
    for (int j = 0; j < products.length; j++) {
      sum += products[j] * Vectors.dot(inverse[j], products);
    }
    return sum;
  }

  public void remove(int j) {
    double[] pivot = inverse[j].clone();
    for (int l = 0; l < inverse.length; l++) {
      Vectors.addScaled(-pivot[l] / pivot[j], pivot, inverse[l]);
      inverse[l][j] = 0;
    }
    Arrays.fill(inverse[j], 0);
  }
}
