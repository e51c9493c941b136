package cnsc.internal.loss;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A dictionary's atoms in the forms that solvers read. Each form is made on first use. */
public final class AtomViews {
  private final Dictionary dictionary;
  private final int threads;
  private double @Nullable [][] gram;
  private float @Nullable [][] byColumn;
  private double @Nullable [][] wideByColumn;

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
}
