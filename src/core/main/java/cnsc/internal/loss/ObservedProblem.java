package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.nnls.Signs;
import cnsc.internal.nnls.SmallProblem;
import cnsc.internal.prepare.Observations;
import cnsc.internal.support.Naming;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a prepared row in double precision, on its observed columns alone, and under the prior if
 * it has gaps. For one thread.
 *
 * <p>Few atoms are solved for all at once. A large dictionary is solved on a working set, which
 * grows by the atoms that most want to join it until none does.
 */
final class ObservedProblem {
  /** An atom with less of its squared length in the observed columns gets no code from them. */
  private static final double UNSEEN = 1e-10;

  /** A descent below this share of the row's length is rounding error. */
  private static final double SETTLED = 1e-9;

  private static final int FEWEST_NEWCOMERS = 12;

  /**
   * A row's code.
   *
   * @param atoms in the encoder's order
   * @param gains each atom's term of ‖x‖² − J, in which the prior has no part
   */
  record Solution(int[] atoms, double[] values, double[] gains) {}

  private final Encoder encoder;
  private final double[][] byColumn;
  private final int[] all;
  private final @Nullable Prior prior;
  private final double[][] precision;
  private final double[] ridges;
  private final Map<Signs, SmallProblem> problems = new HashMap<>();

  /** The Gram matrix of the last pattern of gaps, which the next row often shares. */
  private double[][] lastGram = {};

  private int @Nullable [] lastGaps;

  ObservedProblem(Encoder encoder) {
    this.encoder = encoder;
    byColumn = encoder.wideAtomsByColumn();
    all = MathArrays.natural(encoder.atoms.length);
    prior = encoder.prior;
    boolean large = Dictionary.isLarge(all.length);
    precision = prior == null || large ? new double[0][] : prior.precision();
    ridges = prior == null || !large ? new double[0] : prior.ridges();
  }

  Solution solve(Observations row, double lambda) {
    double[] products = products(row);
    if (Dictionary.isLarge(all.length)) {
      return grow(row, products, lambda);
    }
    if (row.gaps() == null || !Arrays.equals(row.gaps(), lastGaps)) {
      lastGaps = row.gaps();
      lastGram = gram(row, all);
    }
    return solve(row, all, lastGram, products, lambda);
  }

  /** The code without the penalty, on some of the atoms. */
  Solution refit(Observations row, int[] members) {
    return solve(row, members, gram(row, members), Vectors.picked(products(row), members), 0);
  }

  private double[] products(Observations row) {
    double[] products = new double[all.length];
    Vectors.subtractRows(
        byColumn,
        row.columns(),
        row.columns().length,
        MathArrays.scale(-1, row.values()),
        products,
        all.length);
    return products;
  }

  private Solution grow(Observations row, double[] products, double lambda) {
    double floor = lambda / 2 + SETTLED * MathArrays.safeNorm(row.values());
    Solution solution = new Solution(new int[0], new double[0], new double[0]);
    int[] members = {};
    while (true) {
      double[] descent = descent(row, solution, products);
      Arrays.setAll(
          descent,
          j -> Math.max(0, (encoder.signs.signed() ? Math.abs(descent[j]) : descent[j]) - floor));
      Arrays.stream(members).forEach(j -> descent[j] = 0);
      int[] newcomers = Naming.strongest(descent, FEWEST_NEWCOMERS + members.length / 2);
      if (newcomers.length == 0) {
        return solution;
      }
      members =
          IntStream.concat(Arrays.stream(members), Arrays.stream(newcomers)).sorted().toArray();
      solution = solve(row, members, gram(row, members), Vectors.picked(products, members), lambda);
    }
  }

  /** b − H·g for all atoms, on the observed columns. */
  private double[] descent(Observations row, Solution code, double[] products) {
    int[] gaps = row.gaps();
    int[] columns = gaps == null ? row.columns() : gaps;
    double[] descent = products.clone();
    double[] rebuilt = new double[columns.length];
    for (int p = 0; p < code.atoms().length; p++) {
      for (int t = 0; t < columns.length; t++) {
        rebuilt[t] +=
            (gaps == null ? 1 : -1) * code.values()[p] * encoder.atoms[code.atoms()[p]][columns[t]];
      }
    }
    Vectors.subtractRows(byColumn, columns, columns.length, rebuilt, descent, all.length);
    if (gaps != null) {
      Vectors.subtractRows(
          encoder.gram, code.atoms(), code.atoms().length, code.values(), descent, all.length);
    }
    return descent;
  }

  /**
   * The lower triangle of some atoms' Gram matrix: a sum over the observed columns, or F·Fᵀ less
   * the gaps' part.
   */
  private double[][] gram(Observations row, int[] members) {
    int[] gaps = row.gaps();
    int[] columns = gaps == null ? row.columns() : gaps;
    double[][] entries = new double[columns.length][];
    Arrays.setAll(
        entries,
        t ->
            members.length == all.length
                ? byColumn[columns[t]]
                : Vectors.picked(byColumn[columns[t]], members));
    int[] places = MathArrays.natural(columns.length);
    double[] factors = new double[columns.length];
    double[][] gram = new double[members.length][];
    for (int p = 0; p < members.length; p++) {
      for (int t = 0; t < factors.length; t++) {
        factors[t] = gaps == null ? -entries[t][p] : entries[t][p];
      }
      gram[p] =
          gaps == null
              ? new double[members.length]
              : Vectors.picked(encoder.gram[members[p]], members);
      Vectors.subtractRows(entries, places, places.length, factors, gram[p], p + 1);
    }
    return gram;
  }

  private Solution solve(
      Observations row, int[] members, double[][] gram, double[] products, double penalty) {
    int size = members.length;
    SmallProblem problem =
        problems.computeIfAbsent(
            new Signs(size, penalty, encoder.signs.signed()),
            signs -> new SmallProblem(signs, encoder.dictionary.typicalLength()));
    problems.keySet().removeIf(signs -> signs.size() != size || signs.penalty() != penalty);
    boolean hasPrior =
        prior != null
            && !row.isComplete(byColumn.length)
            && (encoder.dictionary.preparation().zerosAreMissing() || !row.isAllGaps());
    for (int p = 0; p < size; p++) {
      boolean unseen = gram[p][p] < UNSEEN;
      for (int q = 0; q < p; q++) {
        problem.gram[p][q] = unseen || gram[q][q] < UNSEEN ? 0 : gram[p][q];
      }
      problem.gram[p][p] =
          Math.max(UNSEEN, gram[p][p]) + (hasPrior && ridges.length > 0 ? ridges[members[p]] : 0);
      problem.rhs[p] = unseen ? 0 : products[p];
    }
    boolean discounts =
        !encoder.signs.signed() && !encoder.dictionary.preparation().zerosAreMissing();
    for (int p = 0; prior != null && hasPrior && precision.length > 0 && p < size; p++) {
      Vectors.addScaled(1, Vectors.picked(precision[members[p]], members), problem.gram[p]);
      problem.rhs[p] += Vectors.dot(precision[members[p]], prior.mean());
      // Of λ, a code pays its atom's observed share, or an atom that lies in the gaps would get
      // none.
      problem.rhs[p] += discounts ? penalty / 2 * Math.max(0, 1 - gram[p][p]) : 0;
    }
    double[] values = new double[size];
    problem.solve(values);
    return new Solution(members, values, gains(values, gram, products, penalty));
  }

  /** gⱼ(2bⱼ − (H·g)ⱼ) − λ|gⱼ|, which holds at any g. */
  private double[] gains(double[] values, double[][] gram, double[] products, double lambda) {
    double[] gains = new double[values.length];
    for (int p = 0; p < gains.length; p++) {
      double mixed = 0;
      for (int q = 0; q < gains.length; q++) {
        mixed += values[q] * gram[Math.max(p, q)][Math.min(p, q)];
      }
      gains[p] = values[p] * (2 * products[p] - mixed) - lambda * Math.abs(values[p]);
    }
    return gains;
  }
}
