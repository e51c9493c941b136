package cnsc.internal.nnls;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Nonnegative least angle regression with the lasso modification (Efron et al., 2004).
 *
 * <p>It follows the minimiser for c − t as t falls from the largest cⱼ to 0. On the way, all active
 * atoms have the correlation t with the residual; an atom joins when its own reaches t, and leaves
 * when its code reaches zero. Tied atoms join one after another, by steps of length zero.
 */
public final class Lars implements ColumnSolver {
  /** An atom with no more than this share outside the active atoms' span adds nothing to them. */
  private static final double DEPENDENT = 1e-7;

  /** A correlation that falls as fast as t, to within this, never catches up with it. */
  private static final double PARALLEL = 1e-9;

  private final double[][] gram;
  private final Cholesky active;
  private final double[] correlation;
  private final double[] direction;
  private final double[] fall;
  private final boolean[] barred;

  public Lars(double[][] gram) {
    this.gram = gram;
    active = new Cholesky(gram);
    correlation = new double[gram.length];
    direction = new double[gram.length];
    fall = new double[gram.length];
    barred = new boolean[gram.length];
  }

  @Override
  public void solve(double[] c, double[] v) {
    Arrays.fill(v, 0);
    Arrays.fill(barred, false);
    System.arraycopy(c, 0, correlation, 0, c.length);
    active.clear();
    double level = c[Vectors.largest(c)];
    // Paths have about as many kinks as atoms; the limit only ends a cycle among exact ties.
    for (int kinks = 0; level > 0 && kinks < 20 * c.length; kinks++) {
      findDirection();
      level -= advance(level, v);
    }
  }

  /** The change in the active codes that lowers all their correlations by 1. */
  private void findDirection() {
    Arrays.fill(direction, 0, active.size(), 1);
    active.solve(direction);
    Arrays.fill(fall, 0);
    for (int p = 0; p < active.size(); p++) {
      Vectors.addScaled(direction[p], gram[active.member(p)], fall);
    }
  }

  /** Moves to the next kink, changes the active set there, and returns the length of the step. */
  private double advance(double level, double[] v) {
    double step = level;
    int joining = -1;
    int leaving = -1;
    for (int j = 0; j < v.length; j++) {
      double closing = 1 - fall[j];
      if (!barred[j] && closing > PARALLEL && level - correlation[j] < step * closing) {
        step = Math.max(0, (level - correlation[j]) / closing);
        joining = j;
      }
    }
    for (int p = 0; p < active.size(); p++) {
      if (direction[p] < 0 && v[active.member(p)] < -direction[p] * step) {
        step = v[active.member(p)] / -direction[p];
        leaving = p;
      }
    }
    for (int p = 0; p < active.size(); p++) {
      v[active.member(p)] = Math.max(0, v[active.member(p)] + step * direction[p]);
    }
    Vectors.addScaled(-step, fall, correlation);
    if (leaving >= 0) {
      leave(leaving, v);
    } else if (joining >= 0) {
      active.add(joining, DEPENDENT);
      barred[joining] = true;
    }
    return step;
  }

  /** The span shrinks, so atoms that were barred as dependent may join again. */
  private void leave(int position, double[] v) {
    v[active.member(position)] = 0;
    active.remove(position);
    Arrays.fill(barred, false);
    for (int p = 0; p < active.size(); p++) {
      barred[active.member(p)] = true;
    }
  }
}
