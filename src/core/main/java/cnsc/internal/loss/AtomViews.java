package cnsc.internal.loss;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A dictionary's atoms in the forms that solvers read. Each form is made on first use. */
public final class AtomViews {
  /** So many doubles stay in the processor's cache. */
  private static final int MOST_TRIANGLE_VALUES = 1 << 19;

  private final Dictionary dictionary;
  private final int threads;
  private double @Nullable [][] gram;
  private float @Nullable [][] byColumn;
  private double @Nullable [][] wideByColumn;
  private double @Nullable [][] triangles;

  public AtomViews(Dictionary dictionary, int threads) {
    this.dictionary = dictionary;
    this.threads = threads;
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  /** F·Fᵀ. */
  public synchronized double[][] gram() {
    if (gram == null) {
      try (Workers workers = new Workers(threads)) {
        gram = Grams.exact(dictionary.atoms(), workers);
      }
    }
    return gram;
  }

  /** Fᵀ. */
  public synchronized float[][] byColumn() {
    if (byColumn == null) {
      try (Workers workers = new Workers(threads)) {
        byColumn = Products.transposed(dictionary.atoms(), workers);
      }
    }
    return byColumn;
  }

  /** Fᵀ in double precision. */
  public synchronized double[][] wideByColumn() {
    if (wideByColumn == null) {
      wideByColumn = Arrays.stream(byColumn()).map(Vectors::toDoubles).toArray(double[][]::new);
    }
    return wideByColumn;
  }

  /** For each column f of F, the lower triangle of fᵀf, row after row; none if they are large. */
  synchronized double[][] triangles() {
    if (triangles == null) {
      double[][] columns = wideByColumn();
      double values = columns.length * Math.pow(dictionary.size() + 1.0, 2) / 2;
      triangles = new double[values <= MOST_TRIANGLE_VALUES ? columns.length : 0][];
      Arrays.setAll(triangles, c -> triangle(columns[c]));
    }
    return triangles;
  }

  private static double[] triangle(double[] column) {
    double[] products = new double[column.length * (column.length + 1) / 2];
    for (int j = 0, at = 0; j < column.length; j++) {
      for (int l = 0; l <= j; l++) {
        products[at++] = column[j] * column[l];
      }
    }
    return products;
  }
}
