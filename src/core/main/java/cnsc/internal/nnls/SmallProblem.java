package cnsc.internal.nnls;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One penalised problem after another, each with a Gram matrix of its own. For one thread. */
public final class SmallProblem {
  private static final int GUESSING_SWEEPS = 6;

  /** H, of which the caller fills the lower triangle. */
  public final double[][] gram;

  /** b, for the caller to fill. */
  public final double[] rhs;

  private final Signs signs;
  private final double[][] solverGram;
  private final ExactSolver solver;
  private final double[] c;
  private final double[] v;
  private double[] weighted = {};
  private double[][] transposed;

  public SmallProblem(Signs signs, double typicalLength) {
    this.signs = signs;
    gram = new double[signs.size()][signs.size()];
    rhs = new double[signs.size()];
    transposed = new double[signs.size()][0];
    solverGram = new double[signs.unknowns()][signs.unknowns()];
    solver = new ExactSolver(solverGram, false, typicalLength);
    c = new double[signs.unknowns()];
    v = new double[c.length];
  }

  public void clear() {
    for (double[] row : gram) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(rhs, 0);
  }

  /**
   * Adds the terms weights[t] · (values[t] − v·vectors[places[t]])². The vectors are transposed
   * first, as loops over so few unknowns would be all overhead.
   */
  public void observe(double[][] vectors, int[] places, double[] values, double[] weights) {
    int count = places.length;
    if (transposed[0].length < count) {
      transposed = new double[rhs.length][2 * count];
    }
    // With the vectors in the inner loop, many of them come from memory at once.
    for (int j = 0; j < rhs.length; j += 2) {
      int next = Math.min(j + 1, rhs.length - 1);
      double[] first = transposed[j];
      double[] second = transposed[next];
      for (int t = 0; t < count; t++) {
        double[] vector = vectors[places[t]];
        first[t] = vector[j];
        second[t] = vector[next];
      }
    }
    observe(transposed, count, values, weights);
  }

  /** The same, for so many vectors, given each unknown's entry in every one. */
  public void observe(double[][] byUnknown, int count, double[] values, double[] weights) {
    weighted = weighted.length < count ? new double[2 * count] : weighted;
    for (int j = 0; j < rhs.length; j++) {
      double[] entries = byUnknown[j];
      double sum = 0;
      for (int t = 0; t < count; t++) {
        weighted[t] = weights[t] * entries[t];
        sum += weighted[t] * values[t];
      }
      rhs[j] += sum;
      for (int l = 0; l <= j; l += 4) {
        addFour(byUnknown, gram[j], l, j, count);
      }
    }
  }

  /** Up to four entries of a row, whose sums do not wait for each other. */
  private void addFour(double[][] byUnknown, double[] row, int first, int last, int count) {
    double[] a = byUnknown[first];
    double[] b = byUnknown[Math.min(first + 1, last)];
    double[] x = byUnknown[Math.min(first + 2, last)];
    double[] y = byUnknown[Math.min(first + 3, last)];
    double[] factors = weighted;
    double sumA = 0;
    double sumB = 0;
    double sumX = 0;
    double sumY = 0;
    for (int t = 0; t < count; t++) {
      double factor = factors[t];
      sumA += factor * a[t];
      sumB += factor * b[t];
      sumX += factor * x[t];
      sumY += factor * y[t];
    }
    row[first] += sumA;
    row[Math.min(first + 1, last)] += first + 1 <= last ? sumB : 0;
    row[Math.min(first + 2, last)] += first + 2 <= last ? sumX : 0;
    row[Math.min(first + 3, last)] += first + 3 <= last ? sumY : 0;
  }

  /** Adds the term factor · (v − centre)·P·(v − centre)ᵀ, where no centre stands for 0. */
  public void penalise(double factor, double[][] precision, double @Nullable [] centre) {
    for (int j = 0; j < rhs.length; j++) {
      Vectors.addScaled(factor, precision[j], gram[j]);
      rhs[j] += centre == null ? 0 : factor * Vectors.dot(precision[j], centre);
    }
  }

  /**
   * Overwrites the values with the minimiser, which does not depend on them: they are a guess, or
   * all zero.
   */
  public void solve(double[] values) {
    for (int j = 0; j < rhs.length; j++) {
      for (int l = 0; l < j; l++) {
        gram[l][j] = gram[j][l];
      }
      signs.set(j, rhs[j], values[j], c, v);
    }
    signs.gram(gram, solverGram);
    if (v[Vectors.largest(v)] == 0) {
      solver.guess(c, v, GUESSING_SWEEPS);
    }
    solver.solve(c, v);
    for (int j = 0; j < rhs.length; j++) {
      values[j] = signs.get(j, v);
    }
  }
}
