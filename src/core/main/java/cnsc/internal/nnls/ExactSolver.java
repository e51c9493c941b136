package cnsc.internal.nnls;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * The encoder's NNLS solver: fast from a good guess, yet with a result that does not depend on it.
 *
 * <p>Block pivoting corrects the guess's support. A support is accepted only if it is optimal by a
 * clear margin, which no other support can then be, and the values are solved from it afresh. All
 * other cases go to {@link LawsonHanson}, started from zero.
 */
public final class ExactSolver implements ColumnSolver {
  /** The margin, as a share of the row's scale: far above the rounding error of a solution. */
  private static final double MARGIN = 1e-9;

  /**
   * Codes up to this share of the row's scale are set to zero. It is a few roundings of a
   * single-precision product.
   */
  private static final double NEGLIGIBLE = 1e-6;

  /** A support is not trusted if an atom has less than this share outside the others' span. */
  private static final double INDEPENDENT = 1e-4;

  /** Block pivoting can cycle, so a guess that has not settled in so many rounds is dropped. */
  private static final int MOST_PIVOTS = 8;

  /**
   * The sweeps of coordinate descent that guess a support. A sweep costs about r·s operations and a
   * round of pivoting s³/6 more, so a few sweeps pay if they save one round.
   */
  private static final int GUESSING_SWEEPS = 6;

  private final double[][] gram;
  private final double typicalLength;
  private final boolean noNegativeProducts;
  private final Cholesky support;
  private final int[] members;
  private final double[] values;
  private final LawsonHanson cold;
  private final boolean[] used;
  private final double[] descent;

  /** {@code noNegativeProducts} says that no entry of the Gram matrix is below zero. */
  public ExactSolver(double[][] gram, boolean noNegativeProducts, double typicalLength) {
    this.gram = gram;
    this.noNegativeProducts = noNegativeProducts;
    this.typicalLength = typicalLength;
    support = new Cholesky(gram);
    members = new int[gram.length];
    values = new double[gram.length];
    cold = new LawsonHanson(gram);
    used = new boolean[gram.length];
    descent = new double[gram.length];
  }

  /** Turns zeros into a rough solution, by coordinate descent. */
  private void guess(double[] c, double[] v) {
    System.arraycopy(c, 0, descent, 0, c.length);
    for (int sweep = 0; sweep < GUESSING_SWEEPS; sweep++) {
      for (int j = 0; j < v.length; j++) {
        double value = v[j] + descent[j] / gram[j][j];
        value = value > 0 ? value : 0;
        if (value != v[j]) {
          Vectors.addScaled(v[j] - value, gram[j], descent);
          v[j] = value;
        }
      }
    }
  }

  @Override
  public void solve(double[] c, double[] v) {
    double largest = c[Vectors.largest(c)];
    if (largest <= 0) {
      Arrays.fill(v, 0);
      return;
    }
    if (v[Vectors.largest(v)] == 0) {
      guess(c, v);
    }
    if (!pivot(c, v, MARGIN * largest)) {
      solveFromZero(c, v);
    }
    double negligible = negligible(largest, typicalLength);
    for (int j = 0; j < v.length; j++) {
      v[j] = v[j] > negligible ? v[j] : 0;
    }
  }

  /** The size up to which a value is set to zero, given the largest right-hand side. */
  public static double negligible(double largest, double typicalLength) {
    return NEGLIGIBLE * Math.max(0, Math.min(largest, typicalLength));
  }

  private boolean pivot(double[] c, double[] v, double margin) {
    for (int j = 0; j < v.length; j++) {
      used[j] = v[j] > 0;
    }
    for (int round = 0; round < MOST_PIVOTS && solveOnSupport(c, v); round++) {
      boolean optimal = true;
      boolean clear = true;
      for (int j = 0; j < v.length; j++) {
        double slack = used[j] ? v[j] : -descent[j];
        if (slack <= margin && (used[j] || c[j] > 0 || !noNegativeProducts)) {
          clear = false;
          optimal &= slack >= 0;
          used[j] ^= slack < 0;
        }
      }
      if (optimal) {
        return clear;
      }
    }
    return false;
  }

  /**
   * Solves H·v = c on the used unknowns, and sets the descent c − H·v. They enter the factor in
   * ascending order, so the bits depend on the support alone. Returns false, and sets nothing, if
   * they are nearly dependent.
   */
  private boolean solveOnSupport(double[] c, double[] v) {
    support.clear();
    for (int j = 0; j < v.length; j++) {
      if (used[j]) {
        members[support.size()] = j;
        values[support.size()] = c[j];
        if (!support.add(j, INDEPENDENT)) {
          return false;
        }
      }
    }
    support.solve(values);
    Arrays.fill(v, 0);
    for (int p = 0; p < support.size(); p++) {
      v[members[p]] = values[p];
    }
    System.arraycopy(c, 0, descent, 0, c.length);
    Vectors.subtractRows(gram, members, support.size(), values, descent, c.length);
    return true;
  }

  private void solveFromZero(double[] c, double[] v) {
    Arrays.fill(v, 0);
    cold.solve(c, v);
    for (int j = 0; j < v.length; j++) {
      used[j] = v[j] > 0;
    }
    solveOnSupport(c, v);
  }
}
