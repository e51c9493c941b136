package cnsc.internal.fit;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.nnls.WorkingSet;
import cnsc.internal.report.Report;
import cnsc.internal.store.FittedModel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Stands in for the rows that a model has seen. With their codes G on its atoms F₀, GᵀX = (GᵀG +
 * λ/2·diag Σ|g|)·F₀ at the end of a fit. On other atoms their codes are taken as G·M, where M holds
 * the codes of F₀.
 */
final class EarlierRows {
  /** Rounds on a working set, for atoms that have moved a little. */
  private static final int ROUNDS = 3;

  /**
   * M may be signed even if codes are not: rows that use an atom mostly use its neighbours too, so
   * G·M stays positive under small negative shares. This L1 penalty keeps them small and few.
   */
  private static final double PENALTY = 0.02;

  /** E g² / (E g)² among the rows that use an atom, as of a half-normal variable. */
  private static final double SPREAD = Math.PI / 2;

  private static final int ESTIMATING_STEPS = 50;

  private final Prior prior;
  private final float[][] old;
  private final double[][] gram;
  private final double[] sums;
  private final float[][] rhs;
  private final double energy;
  private final SparseVector[] mapping;

  /** Takes their weight, in the unit of the new rows'. */
  EarlierRows(FittedModel model, Prior prior, double weight, Workers workers) {
    this.prior = prior;
    Dictionary dictionary = model.dictionary();
    int r = dictionary.size();
    old = dictionary.atoms();

    double[] usage = model.report().usage();
    gram =
        Arrays.stream(prior.secondMoments(usage))
            .map(row -> MathArrays.scale(weight, row))
            .toArray(double[][]::new);
    sums =
        IntStream.range(0, r)
            .mapToDouble(
                j ->
                    weight
                        * (dictionary.signedCodes()
                            ? usage[j] * Math.sqrt(prior.usedSquares()[j] / SPREAD)
                            : prior.mean()[j]))
            .toArray();
    // At the end of a fit, ‖X‖² = ‖G·F‖² + λ Σ|g| + the squared residuals.
    energy =
        Vectors.dot(gram, Grams.exact(old, workers))
            + dictionary.lambda() * Vectors.sum(sums)
            + weight * prior.noise() * old[0].length;
    rhs = new float[r][old[0].length];
    Products.multiply(gram, old, rhs, workers);
    mapping = new SparseVector[r];
    for (int j = 0; j < r; j++) {
      Vectors.addScaled((float) (dictionary.lambda() / 2 * sums[j]), old[j], rhs[j]);
      mapping[j] = new SparseVector(new int[] {j}, new float[] {1});
    }
  }

  /**
   * The moments of a model that saved none, if its codes were independent. An atom explains
   * E[gⱼ·(H·g)ⱼ] of a row, which is solved for the mean codes.
   */
  static Prior estimated(FittedModel model, Workers workers) {
    Dictionary dictionary = model.dictionary();
    Report report = model.report();
    double[][] cosines = Grams.exact(dictionary.atoms(), workers);
    double squaredLength = Math.pow(dictionary.typicalLength(), 2);
    int r = cosines.length;
    double[] mean = new double[r];
    for (int step = 0; step < ESTIMATING_STEPS; step++) {
      for (int j = 0; j < r; j++) {
        double explained = Math.max(0, report.shares()[j] * (1 - report.loss()) * squaredLength);
        double others =
            dictionary.signedCodes() ? 0 : Vectors.dot(cosines[j], mean) - cosines[j][j] * mean[j];
        double own = SPREAD / report.usage()[j];
        mean[j] =
            report.usage()[j] > 0
                ? (Math.sqrt(others * others + 4 * own * explained) - others) / (2 * own)
                : 0;
      }
    }
    double[] usedSquares =
        IntStream.range(0, r)
            .mapToDouble(j -> mean[j] > 0 ? SPREAD * Math.pow(mean[j] / report.usage()[j], 2) : 0)
            .toArray();
    double[] centre = dictionary.signedCodes() ? new double[r] : mean;
    double[][] covariance = new double[Dictionary.isLarge(r) ? 0 : r][r];
    for (int j = 0; j < covariance.length; j++) {
      covariance[j][j] = report.usage()[j] * usedSquares[j] - centre[j] * centre[j];
    }
    return new Prior(
        (double) report.rows(),
        centre,
        covariance,
        usedSquares,
        Math.max(Priors.LEAST_NOISE, report.loss())
            * squaredLength
            / dictionary.preparation().width(),
        new int[0]);
  }

  /** Adds their statistics on some atoms to those of the new rows, in place. */
  Statistics addTo(Statistics fresh, float[][] atoms, Workers workers) {
    follow(atoms, workers);
    double[][] mapped = Prior.mapped(gram, mapping);
    for (int j = 0; j < atoms.length; j++) {
      Vectors.addScaled(1, mapped[j], fresh.gram()[j]);
      for (int t = 0; t < mapping[j].columns().length; t++) {
        float share = mapping[j].values()[t];
        Vectors.addScaled(share, rhs[j], fresh.rhs()[mapping[j].columns()[t]]);
        fresh.codeSums()[mapping[j].columns()[t]] += Math.abs(share) * sums[j];
      }
    }
    return new Statistics(fresh.gram(), fresh.rhs(), fresh.codeSums(), fresh.energy() + energy);
  }

  /** The moments of their codes on some atoms. */
  Prior on(float[][] atoms, Workers workers) {
    follow(atoms, workers);
    return prior.mapped(mapping);
  }

  private void follow(float[][] atoms, Workers workers) {
    float[][] byColumn = new Transposed(atoms, 0, workers).all();
    float[][] cosines = Grams.single(atoms, byColumn, workers);
    workers.run(
        Ranges.ofAtMost(48, old.length),
        (double) old.length * old.length * byColumn.length,
        (from, to, scratch) -> {
          float[][] products = new float[to - from][atoms.length];
          Products.multiplyRows(
              Arrays.copyOfRange(old, from, to),
              to - from,
              byColumn,
              products,
              atoms.length,
              scratch);
          WorkingSet set = new WorkingSet(cosines, new int[0], PENALTY, true);
          for (int j = from; j < to; j++) {
            mapping[j] = set.improve(products[j - from], mapping[j], ROUNDS);
            unshrink(mapping[j], products[j - from]);
          }
        });
  }

  /**
   * Gives a code the length that fits best, or each update would forget a little: at the optimum,
   * m·H·m = m·b − λ/2·Σ|m|.
   */
  private static void unshrink(SparseVector code, float[] products) {
    double match = 0;
    for (int t = 0; t < code.values().length; t++) {
      match += code.values()[t] * products[code.columns()[t]];
    }
    double squaredLength = match - PENALTY / 2 * Vectors.absoluteSum(code.values(), null);
    Vectors.scale(code.values(), squaredLength > 0 ? (float) (match / squaredLength) : 1);
  }
}
