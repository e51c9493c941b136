package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.nnls.WorkingSet;
import java.util.Arrays;

/**
 * The statistics of the rows that a model has seen. At the end of a fit, GᵀX = (GᵀG + λ/2·diag
 * Σ|g|)·F₀, so the moments of their codes give all that the atoms' step needs.
 */
final class EarlierMoments {
  /** Rounds on a working set, for atoms that have moved a little. */
  private static final int ROUNDS = 3;

  /**
   * The mapping M may be signed even if codes are not: rows that use an atom mostly use its
   * neighbours too, so G·M stays positive under small negative shares. This L1 penalty keeps them
   * small and few.
   */
  private static final double PENALTY = 0.02;

  /** The mapping's errors count for all earlier rows, so its sweeps go on until it has settled. */
  private static final double SETTLED = 0.001;

  private final float[][] old;
  private final SparseVector[] mapping;
  private final SquaredStatistics onOld;

  EarlierMoments(EarlierRows rows, Workers workers) {
    old = rows.old().atoms();
    mapping = rows.mapping();
    double lambda = rows.old().constraint().lambda();
    double[][] gram = Vectors.times(rows.weight(), rows.prior().secondMoments(rows.usage()));
    double[] sums = rows.codeSums();
    float[][] rhs = new float[old.length][old[0].length];
    Products.multiply(gram, old, rhs, workers);
    for (int j = 0; j < old.length; j++) {
      Vectors.addScaled((float) (lambda / 2 * sums[j]), old[j], rhs[j]);
    }
    // At the end of a fit, ‖X‖² = ‖G·F‖² + λ Σ|g| + the squared residuals.
    onOld =
        new SquaredStatistics(
            gram,
            rhs,
            sums,
            Vectors.dot(gram, Grams.exact(old, workers))
                + lambda * Vectors.sum(sums)
                + rows.weight() * rows.prior().noise() * old[0].length,
            true);
  }

  /** Their statistics on the problem's present atoms, where their codes are G·M. */
  SquaredStatistics statistics(Problem problem) {
    Workers workers = problem.workers();
    int r = old.length;
    float[][] byColumn = Products.transposed(problem.atoms(), workers);
    float[][] cosines = Grams.single(problem.atoms(), byColumn, workers);
    workers.run(
        Ranges.ofAtMost(48, r),
        (double) r * r * byColumn.length,
        (from, to, scratch) -> {
          float[][] products = new float[to - from][r];
          Products.multiplyRows(
              Arrays.copyOfRange(old, from, to), to - from, byColumn, products, r, scratch);
          WorkingSet set = new WorkingSet(cosines, PENALTY, true, SETTLED);
          for (int j = from; j < to; j++) {
            mapping[j] =
                unshrunk(set.improve(products[j - from], mapping[j], ROUNDS), products[j - from]);
          }
        });
    SquaredStatistics mapped =
        new SquaredStatistics(
            Prior.mapped(onOld.gram, mapping),
            new float[r][byColumn.length],
            new double[r],
            onOld.size(),
            true);
    for (int j = 0; j < r; j++) {
      for (int t = 0; t < mapping[j].columns().length; t++) {
        float share = mapping[j].values()[t];
        Vectors.addScaled(share, onOld.rhs[j], mapped.rhs[mapping[j].columns()[t]]);
        mapped.codeSums[mapping[j].columns()[t]] += Math.abs(share) * onOld.codeSums[j];
      }
    }
    return mapped.measured(problem, cosines);
  }

  /**
   * Gives a code the length that fits best, or each update would forget a little: at the optimum,
   * m·H·m = m·b − λ/2·Σ|m|.
   */
  private static SparseVector unshrunk(SparseVector code, float[] products) {
    double match = code.dot(products);
    double squaredLength = match - PENALTY / 2 * Vectors.absoluteSum(code.values(), null);
    Vectors.scale(code.values(), squaredLength > 0 ? (float) (match / squaredLength) : 1);
    return code;
  }
}
