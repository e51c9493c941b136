package cnsc.internal.task.cluster;

import cnsc.internal.linalg.DenseCholesky;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Ridge regression on some rows' codes. It turns what was found for those rows into a linear score
 * for each cluster, which assigns any later row, so that a model need hold no rows.
 */
final class CodeRegression {
  /** A share of the mean diagonal that keeps the regression solvable where atoms are unused. */
  private static final double RIDGE = 1e-3;

  /** The rounds after which nearly all rows score highest in their own cluster. */
  private static final int HINGE_ROUNDS = 50;

  private final List<SparseVector> codes;
  private final int atoms;
  private final double[] shares;
  private final double[][] inverse;
  private final Workers workers;

  CodeRegression(List<double[]> codes, double[] weights, Workers workers) {
    this.workers = workers;
    this.codes = codes.stream().map(code -> SparseVector.of(Vectors.toFloats(code))).toList();
    atoms = codes.get(0).length;
    shares = MathArrays.normalizeArray(weights, 1);
    double[][] products = new double[atoms][atoms];
    double trace = Float.MIN_NORMAL;
    for (int i = 0; i < shares.length; i++) {
      this.codes.get(i).addOuterTo(shares[i], products);
      trace += shares[i] * this.codes.get(i).squaredLength();
    }
    double[] ridge = MathArrays.scale(RIDGE * trace / atoms, Vectors.ones(atoms));
    DenseCholesky factor = DenseCholesky.of(products, ridge, workers).orElseThrow();
    inverse = MatrixUtils.createRealIdentityMatrix(atoms).getData();
    factor.solve(inverse, workers);
  }

  /** For each cluster, the coefficients that come nearest to the rows' targets for it. */
  double[][] fit(double[][] targets) {
    return transposed(solve(i -> targets[i], targets[0].length));
  }

  /**
   * For each cluster, coefficients that score its rows 1 and the others 0. Each round accepts the
   * scores that overshoot those targets, which descends the squared hinge loss.
   */
  double[][] separate(int[] labels) {
    int clusters = Arrays.stream(labels).max().orElseThrow() + 1;
    double[][] byAtom = new double[atoms][clusters];
    for (int round = 0; round < HINGE_ROUNDS; round++) {
      Workers.stopIfInterrupted();
      double[][] last = byAtom;
      byAtom = solve(i -> hingeTargets(codes.get(i), labels[i], last), clusters);
    }
    return transposed(byAtom);
  }

  private static double[] hingeTargets(SparseVector code, int own, double[][] byAtom) {
    double[] scores = new double[byAtom[0].length];
    for (int t = 0; t < code.columns().length; t++) {
      Vectors.addScaled(code.values()[t], byAtom[code.columns()[t]], scores);
    }
    Arrays.setAll(scores, c -> c == own ? Math.max(1, scores[c]) : Math.min(0, scores[c]));
    return scores;
  }

  private double[][] solve(IntFunction<double[]> targetsOfRow, int clusters) {
    double[][] sums = new double[atoms][clusters];
    for (int i = 0; i < shares.length; i++) {
      double[] targets = targetsOfRow.apply(i);
      SparseVector code = codes.get(i);
      for (int t = 0; t < code.columns().length; t++) {
        Vectors.addScaled(shares[i] * code.values()[t], targets, sums[code.columns()[t]]);
      }
    }
    return Products.exact(inverse, sums, workers);
  }

  private static double[][] transposed(double[][] matrix) {
    return MatrixUtils.createRealMatrix(matrix).transpose().getData();
  }
}
