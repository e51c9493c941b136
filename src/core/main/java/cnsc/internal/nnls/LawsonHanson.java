package cnsc.internal.nnls;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Lawson and Hanson's active set method, on the Gram matrix. It lowers the objective at every step,
 * so it ends even where atoms are dependent.
 */
public final class LawsonHanson implements ColumnSolver {
  /** Gradients below this share of the largest right-hand side are rounding error. */
  private static final double TOLERANCE = 1e-11;

  private final double[][] gram;
  private final Cholesky support;
  private final double[] descent;
  private final double[] target;
  private final double[] values;
  private final boolean[] barred;

  public LawsonHanson(double[][] gram) {
    this.gram = gram;
    support = new Cholesky(gram);
    descent = new double[gram.length];
    target = new double[gram.length];
    values = new double[gram.length];
    barred = new boolean[gram.length];
  }

  @Override
  public void solve(double[] c, double[] v) {
    double tolerance = TOLERANCE * Math.abs(c[Vectors.largest(c)]);
    support.clear();
    Arrays.fill(barred, false);
    for (int j = 0; j < v.length; j++) {
      if (v[j] > 0 && !support.add(j, 0)) {
        v[j] = 0;
      }
    }
    settle(c, v);
    // Supports settle in about as many steps as atoms; the limit only ends a cycle of rounding.
    for (int steps = 0; steps < 20 * c.length; steps++) {
      int joining = steepest(c, v);
      if (descent[joining] <= tolerance) {
        return;
      }
      if (support.add(joining, 0)) {
        settle(c, v);
      }
      // Only rounding can keep it at zero; without the bar it would be chosen for ever.
      barred[joining] = v[joining] == 0;
    }
  }

  private int steepest(double[] c, double[] v) {
    System.arraycopy(c, 0, descent, 0, c.length);
    for (int p = 0; p < support.size(); p++) {
      Vectors.addScaled(-v[support.member(p)], gram[support.member(p)], descent);
    }
    for (int j = 0; j < v.length; j++) {
      descent[j] = v[j] > 0 || barred[j] ? 0 : descent[j];
    }
    return Vectors.largest(descent);
  }

  /** Moves to the minimiser on the support, dropping each unknown that reaches zero on the way. */
  private void settle(double[] c, double[] v) {
    int blocking;
    do {
      for (int p = 0; p < support.size(); p++) {
        target[p] = c[support.member(p)];
        values[p] = v[support.member(p)];
      }
      support.solve(target);
      blocking = advance(values, target, support.size());
      for (int p = 0; p < support.size(); p++) {
        v[support.member(p)] = values[p];
      }
      if (blocking >= 0) {
        support.remove(blocking);
      }
    } while (blocking >= 0);
  }

  /**
   * Moves values toward a target until one reaches zero, and returns its position, or −1 if none
   * does.
   */
  static int advance(double[] values, double[] target, int count) {
    double step = 1;
    int blocking = -1;
    for (int p = 0; p < count; p++) {
      if (target[p] <= 0 && values[p] <= step * (values[p] - target[p])) {
        step = values[p] > 0 ? values[p] / (values[p] - target[p]) : 0;
        blocking = p;
      }
    }
    for (int p = 0; p < count; p++) {
      double value = (1 - step) * values[p] + step * target[p];
      values[p] = p != blocking && value > 0 ? value : 0;
    }
    return blocking;
  }
}
