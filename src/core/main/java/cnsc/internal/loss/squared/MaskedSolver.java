package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.WeightedGram;
import cnsc.internal.nnls.SmallProblem;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Naming;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves for a row's code in double precision, on its observed columns alone, and under the {@link
 * Prior} if it has gaps. For one thread.
 *
 * <p>Few atoms are solved for all at once. A large dictionary whose prior has no covariance is
 * solved on a working set, which grows by the atoms that most want to join it until none does.
 */
final class MaskedSolver {
  /** An atom with less of its squared length in the observed columns gets no code from them. */
  private static final double UNSEEN = 1e-10;

  /** A descent below this share of the row's length is rounding error. */
  private static final double SETTLED = 1e-9;

  /** A working set gains this many atoms, and half as many as it has. */
  private static final int FEWEST_NEWCOMERS = 12;

  private final Dictionary dictionary;
  private final double[][] byColumn;
  private final double[][] fullGram;
  private final WeightedGram sums;
  private final int[] all;
  private final double[][] precision;
  private final double[] ridges;
  private final SmallProblem.BySize problems;

  /** The Gram matrix of the last mask, which the next row often shares. */
  private double[][] lastGram = {};

  private @Nullable Mask lastMask;

  MaskedSolver(AtomViews views) {
    dictionary = views.dictionary();
    byColumn = views.wideByColumn();
    fullGram = views.gram();
    sums = new WeightedGram(views);
    all = MathArrays.natural(dictionary.size());
    Prior prior = dictionary.prior();
    precision = prior != null && prior.hasCovariance() ? prior.precision() : new double[0][];
    ridges = prior == null || precision.length > 0 ? new double[0] : prior.ridges();
    problems =
        new SmallProblem.BySize(dictionary.constraint().signedCodes(), dictionary.typicalLength());
  }

  /** The products of the atoms with a prepared row whose gaps are zeros. */
  double[] products(Row row) {
    row.dropZeros();
    double[] products = new double[all.length];
    Vectors.subtractRows(byColumn, row.columns(), row.count(), row.values(), products, all.length);
    return MathArrays.scale(-1, products);
  }

  /** The code of a row with these products and this squared length. A guess only saves time. */
  Solution solve(double[] products, double squaredLength, Mask mask, SparseVector guess) {
    double lambda = dictionary.lambda(squaredLength);
    if (Dictionary.isLarge(all.length) && precision.length == 0) {
      return grow(products, squaredLength, mask, guess.columns());
    }
    if (lastMask == null
        || mask.listsGaps() != lastMask.listsGaps()
        || !Arrays.equals(mask.columns(), lastMask.columns())) {
      lastMask = mask;
      lastGram = gram(mask, all);
    }
    double[] values = new double[all.length];
    guess.addTo(1, values);
    return solveOn(new Code(all, values), lastGram, products, squaredLength, mask, lambda);
  }

  /** The code without the penalty, on some of the atoms. */
  Solution refit(double[] products, double squaredLength, Mask mask, int[] members) {
    return solveOn(
        new Code(members, new double[members.length]),
        gram(mask, members),
        products,
        squaredLength,
        mask,
        0);
  }

  /** The posterior covariance of the last code of few atoms, over σ²: (H + P)⁻¹. */
  double[][] covariance() {
    return Cholesky.inverse(problems.get(all.length).gram);
  }

  /** ln det(H + P) of the last code of few atoms. */
  double logDeterminant() {
    return Cholesky.logDeterminant(problems.get(all.length).gram);
  }

  private Solution grow(double[] products, double squaredLength, Mask mask, int[] start) {
    double lambda = dictionary.lambda(squaredLength);
    double floor = lambda / 2 + SETTLED * Math.sqrt(squaredLength);
    Solution solution =
        new Solution(
            new Code(new int[0], new double[0]), new double[0], squaredLength, squaredLength);
    int[] members = {};
    for (int[] newcomers = start; ; ) {
      members =
          IntStream.concat(Arrays.stream(members), Arrays.stream(newcomers)).sorted().toArray();
      if (members.length > 0) {
        solution =
            solveOn(
                new Code(members, new double[members.length]),
                gram(mask, members),
                products,
                squaredLength,
                mask,
                lambda);
      }
      double[] descent = descent(mask, solution.code(), products);
      Arrays.setAll(
          descent,
          j ->
              Math.max(
                  0,
                  (dictionary.constraint().signedCodes() ? Math.abs(descent[j]) : descent[j])
                      - floor));
      Arrays.stream(members).forEach(j -> descent[j] = 0);
      newcomers = Naming.strongest(descent, FEWEST_NEWCOMERS + members.length / 2);
      if (newcomers.length == 0) {
        return solution;
      }
    }
  }

  /** b − H·g for all atoms, on the observed columns. */
  private double[] descent(Mask mask, Code code, double[] products) {
    double[] descent = products.clone();
    double[] rebuilt =
        Arrays.stream(mask.columns())
            .mapToDouble(c -> mask.sign() * code.mix(dictionary.atoms(), c))
            .toArray();
    Vectors.subtractRows(byColumn, mask.columns(), rebuilt.length, rebuilt, descent, all.length);
    Vectors.subtractRows(
        fullGram,
        code.atoms(),
        mask.listsGaps() ? code.atoms().length : 0,
        code.values(),
        descent,
        all.length);
    return descent;
  }

  /**
   * The lower triangle of some atoms' Gram matrix: a sum over the observed columns, or F·Fᵀ less
   * the gaps' part.
   */
  double[][] gram(Mask mask, int[] members) {
    int count = mask.columns().length;
    double[] signs = new double[count];
    Arrays.fill(signs, mask.sign());
    double[][] gram = new double[members.length][members.length];
    sums.sum(mask.columns(), signs, count, members, gram);
    for (int p = 0; p < members.length && mask.listsGaps(); p++) {
      double[] full = fullGram[members[p]];
      for (int q = 0; q <= p; q++) {
        gram[p][q] += full[members[q]];
      }
    }
    return gram;
  }

  /**
   * Overwrites a code's values with the minimiser on its atoms. A row of gaps alone keeps a code of
   * zeros, unless it is one of ratings.
   */
  private Solution solveOn(
      Code code,
      double[][] gram,
      double[] products,
      double squaredLength,
      Mask mask,
      double lambda) {
    int[] members = code.atoms();
    SmallProblem problem = problems.get(members.length);
    Prior prior = dictionary.prior();
    boolean ratings = dictionary.preparation().zerosAreMissing();
    int observed = mask.observed(byColumn.length);
    boolean hasPrior = observed < byColumn.length && (ratings || observed > 0);
    for (int p = 0; p < members.length; p++) {
      boolean unseen = gram[p][p] < UNSEEN;
      for (int q = 0; q < p; q++) {
        problem.gram[p][q] = unseen || gram[q][q] < UNSEEN ? 0 : gram[p][q];
      }
      problem.gram[p][p] =
          Math.max(UNSEEN, gram[p][p]) + (hasPrior && ridges.length > 0 ? ridges[members[p]] : 0);
      problem.rhs[p] = unseen ? 0 : products[members[p]];
      if (prior != null && hasPrior && precision.length > 0) {
        Vectors.addScaled(1, Vectors.picked(precision[members[p]], members), problem.gram[p]);
        problem.rhs[p] += Vectors.dot(precision[members[p]], prior.mean());
        // A code pays λ times its atom's observed share, or an atom that lies in the gaps would get
        // none.
        problem.rhs[p] +=
            ratings || dictionary.constraint().signedCodes()
                ? 0
                : lambda / 2 * Math.max(0, 1 - gram[p][p]);
      }
    }
    double[] values = code.values();
    problem.solve(values, lambda);
    // An atom's term of ‖x‖² − J is g·(2b − H·g) − λ|g|, in which the prior has no part.
    double[] gains = new double[values.length];
    for (int p = 0; p < gains.length; p++) {
      double mixed = 0;
      for (int q = 0; q < gains.length && values[p] != 0; q++) {
        mixed += values[q] * gram[Math.max(p, q)][Math.min(p, q)];
      }
      gains[p] = values[p] * (2 * products[members[p]] - mixed) - lambda * Math.abs(values[p]);
    }
    return new Solution(code, gains, squaredLength, squaredLength - Vectors.sum(gains));
  }
}
