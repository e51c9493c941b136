package cnsc.internal.nnls;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Lin's projected gradient method (2007): steps along the projected gradient, whose length starts
 * from the last one and grows or shrinks until Armijo's condition is just met.
 */
public final class ProjectedGradient implements ColumnSolver {
  /** Armijo's σ and the step's factor β have the values of Lin's paper. */
  private static final double SUFFICIENT_DECREASE = 0.01;

  private static final double SHRINK = 0.1;

  /** The limits only bound a half-step's time; the next half-step goes on from its result. */
  private static final int MOST_TRIALS = 20;

  private static final int MOST_STEPS = 50;

  /** It stops when the projected gradient has fallen to this share of its first length. */
  private static final double TOLERANCE = 1e-2;

  private final double[][] gram;
  private final double[] gradient;
  private final double[] move;
  private final double[] curved;
  private final double firstStep;

  public ProjectedGradient(double[][] gram) {
    this.gram = gram;
    gradient = new double[gram.length];
    move = new double[gram.length];
    curved = new double[gram.length];
    double largest = 0;
    for (int j = 0; j < gram.length; j++) {
      largest = Math.max(largest, gram[j][j]);
    }
    firstStep = largest > 0 ? 1 / largest : 0;
  }

  /** Only approaches the minimiser, as the half-steps of Lin's NMF do. */
  @Override
  public void solve(double[] c, double[] v) {
    for (int j = 0; j < v.length; j++) {
      gradient[j] = Vectors.dot(gram[j], v) - c[j];
    }
    double enough = TOLERANCE * projectedGradientLength(v);
    double step = firstStep;
    for (int steps = 0; steps < MOST_STEPS && projectedGradientLength(v) > enough; steps++) {
      step = search(v, step);
      if (!decreasesEnough(v, step)) {
        return;
      }
      Vectors.addScaled(1, move, v);
      Vectors.addScaled(1, curved, gradient);
    }
  }

  private double search(double[] v, double lastStep) {
    double step = lastStep;
    boolean growing = decreasesEnough(v, step);
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
      double next = growing ? step / SHRINK : step * SHRINK;
      double length = Vectors.dot(move, move);
      if (decreasesEnough(v, next) != growing || (growing && Vectors.dot(move, move) == length)) {
        return growing ? step : next;
      }
      step = next;
    }
    return step;
  }

  /** Sets the move d for a step and H·d, and tests (1 − σ) ∇·d + ½ d·H·d ≤ 0. */
  private boolean decreasesEnough(double[] v, double step) {
    Arrays.fill(curved, 0);
    for (int j = 0; j < v.length; j++) {
      move[j] = Math.max(-v[j], -step * gradient[j]);
      if (move[j] != 0) {
        Vectors.addScaled(move[j], gram[j], curved);
      }
    }
    return (1 - SUFFICIENT_DECREASE) * Vectors.dot(gradient, move) + Vectors.dot(move, curved) / 2
        <= 0;
  }

  private double projectedGradientLength(double[] v) {
    double sum = 0;
    for (int j = 0; j < v.length; j++) {
      sum += v[j] > 0 || gradient[j] < 0 ? gradient[j] * gradient[j] : 0;
    }
    return Math.sqrt(sum);
  }
}
