package cnsc.internal.task.classify;

import static cnsc.spi.ClassifierSize.ROWS_PER_BLOCK;

import cnsc.internal.linalg.DenseCholesky;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * A kernel ridge regression, judged by the closed form of its leave-one-out error.
 *
 * @param coefficients for each output, one for each atom
 */
record Ridge(double ridge, double[][] coefficients, HeldOut heldOut) {
  /**
   * Added to the diagonal of the atoms' similarities, which rounding could leave indefinite. It is
   * ten times the relative error of their distances.
   */
  private static final double JITTER = 1e-4;

  /**
   * Where the rows are the atoms, α = (K + λ/w)⁻¹y, and row i left out misses by αᵢ over entry i of
   * that inverse's diagonal.
   */
  static Ridge onRows(double[][] similarities, Targets targets, double ridge) {
    DenseCholesky factor =
        factorise(
            similarities, Arrays.stream(targets.weights()).map(weight -> ridge / weight).toArray());
    double[][] coefficients = targets.centred(targets.means());
    Arrays.stream(coefficients).forEach(factor::solve);
    double[][] scores = new double[similarities.length][coefficients.length];
    double[] diagonal = factor.diagonalOfInverse();
    for (int i = 0; i < scores.length; i++) {
      for (int c = 0; c < coefficients.length; c++) {
        scores[i][c] = targets.values()[c][i] - coefficients[c][i] / diagonal[i];
      }
    }
    return new Ridge(ridge, coefficients, targets.judge(scores));
  }

  /**
   * Factorises the lower triangle of a matrix plus a diagonal, which grows tenfold for as long as
   * rounding leaves the sum indefinite. That ends at the latest when the diagonal dominates.
   */
  private static DenseCholesky factorise(double[][] matrix, double[] diagonal) {
    for (double times = 1; times < Double.POSITIVE_INFINITY; times *= 10) {
      Optional<DenseCholesky> factor = DenseCholesky.of(matrix, MathArrays.scale(times, diagonal));
      if (factor.isPresent()) {
        return factor.get();
      }
    }
    throw new IllegalStateException("The similarities of the rows are not finite.");
  }

  /**
   * The normal equations of many rows on fewer atoms (Nyström's method): (KᵀWK + λ·K₀)·α = KᵀWy,
   * where K₀ holds the atoms' own similarities.
   */
  static final class OnAtoms {
    private final double[][] among;
    private final double[][] gram;
    private final double[][] rhs;
    private final double[] means;
    private final Targets judged;
    private final double[][] ofJudged;

    /**
     * Takes what gives some rows' similarities to the atoms, and the rows that are to judge, which
     * the atoms have not seen.
     */
    OnAtoms(
        double[][] among,
        Function<int[], double[][]> similarities,
        Targets targets,
        int[] judging,
        Workers workers) {
      int m = among.length;
      this.among = among;
      means = targets.means();
      gram = new double[m][m];
      rhs = new double[means.length][m];
      double[][] centred = targets.centred(means);
      Ranges blocks = Ranges.ofAtMost(ROWS_PER_BLOCK, targets.weights().length);
      for (int b = 0; b < blocks.count(); b++) {
        int[] rows = IntStream.range(blocks.from(b), blocks.to(b)).toArray();
        double[][] block = similarities.apply(rows);
        float[][] weighted = new float[rows.length][];
        for (int t = 0; t < rows.length; t++) {
          double root = Math.sqrt(targets.weights()[rows[t]]);
          weighted[t] = Vectors.toFloats(MathArrays.scale(root, block[t]));
          double[] rounded = Vectors.toDoubles(weighted[t]);
          for (int c = 0; c < rhs.length; c++) {
            Vectors.addScaled(root * centred[c][rows[t]], rounded, rhs[c]);
          }
        }
        double[][] part = Grams.exact(Products.transposed(weighted, workers), workers);
        Arrays.setAll(gram, j -> MathArrays.ebeAdd(gram[j], part[j]));
      }
      judged = targets.chosen(judging);
      ofJudged = similarities.apply(judging);
    }

    /** A row of leverage h, left out, misses by its residual over 1 − h. */
    Ridge solve(double ridge) {
      double[][] matrix = Vectors.times(ridge, among);
      Arrays.setAll(matrix, j -> MathArrays.ebeAdd(matrix[j], gram[j]));
      DenseCholesky factor =
          factorise(matrix, MathArrays.scale(ridge * JITTER, Vectors.ones(matrix.length)));
      double[][] coefficients = Vectors.times(1, rhs);
      Arrays.stream(coefficients).forEach(factor::solve);
      double[][] scores = new double[ofJudged.length][means.length];
      double[] forms = factor.quadraticForms(ofJudged);
      for (int i = 0; i < scores.length; i++) {
        double rest = Math.max(JITTER, 1 - judged.weights()[i] * forms[i]);
        for (int c = 0; c < means.length; c++) {
          double value = judged.values()[c][i];
          scores[i][c] =
              value - (value - means[c] - Vectors.dot(coefficients[c], ofJudged[i])) / rest;
        }
      }
      return new Ridge(ridge, coefficients, judged.judge(scores));
    }
  }
}
