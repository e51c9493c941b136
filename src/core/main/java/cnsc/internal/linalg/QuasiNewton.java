package cnsc.internal.linalg;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToDoubleBiFunction;
import org.apache.commons.math3.util.MathArrays;

/**
 * Minimises a smooth function by limited-memory BFGS with backtracking (Nocedal and Wright, 2006,
 * algorithm 7.4). Unlike the optimisers of Commons Math, it steps back from infinite values.
 */
public final class QuasiNewton {
  /** The steps whose curvature is remembered; the literature finds little gain beyond this. */
  private static final int MEMORY = 12;

  /** Armijo's rule: a step must gain this share of what its slope promises. */
  private static final double SUFFICIENT = 1e-4;

  /** After so many halvings a step is lost in rounding. */
  private static final int MOST_HALVINGS = 40;

  /** A step s, and the change y of the gradient over it. */
  private record Secant(double[] s, double[] y) {}

  private QuasiNewton() {}

  /**
   * Returns the point at which a step gains less than the tolerance, or that of the last step.
   *
   * @param function takes a point and an array for the gradient, and returns the value
   * @param firstLength the length of the first step, before any curvature is known
   */
  public static double[] minimise(
      ToDoubleBiFunction<double[], double[]> function,
      double[] start,
      double firstLength,
      double tolerance,
      int mostSteps) {
    Deque<Secant> steps = new ArrayDeque<>();
    double[] point = start;
    double[] gradient = new double[start.length];
    double value = function.applyAsDouble(point, gradient);
    for (int step = 0; step < mostSteps && Vectors.dot(gradient, gradient) > 0; step++) {
      Workers.stopIfInterrupted();
      double[] move =
          steps.isEmpty()
              ? MathArrays.scale(firstLength / MathArrays.safeNorm(gradient), gradient)
              : newtonStep(gradient, steps);
      double[] nextGradient = new double[point.length];
      double next = function.applyAsDouble(MathArrays.ebeSubtract(point, move), nextGradient);
      for (int halvings = 0;
          !(next <= value - SUFFICIENT * Vectors.dot(move, gradient));
          halvings++) {
        if (halvings == MOST_HALVINGS) {
          return point;
        }
        MathArrays.scaleInPlace(0.5, move);
        next = function.applyAsDouble(MathArrays.ebeSubtract(point, move), nextGradient);
      }
      point = MathArrays.ebeSubtract(point, move);
      if (value - next < tolerance) {
        break;
      }
      Secant taken = new Secant(move, MathArrays.ebeSubtract(gradient, nextGradient));
      if (Vectors.dot(taken.s(), taken.y()) > 0) {
        steps.addFirst(taken);
      }
      if (steps.size() > MEMORY) {
        steps.removeLast();
      }
      value = next;
      gradient = nextGradient;
    }
    return point;
  }

  /** The gradient times the inverse Hessian that the steps imply, given the newest first. */
  private static double[] newtonStep(double[] gradient, Deque<Secant> newestFirst) {
    Secant[] steps = newestFirst.toArray(Secant[]::new);
    double[] move = gradient.clone();
    double[] alphas = new double[steps.length];
    for (int t = 0; t < steps.length; t++) {
      alphas[t] = Vectors.dot(steps[t].s(), move) / Vectors.dot(steps[t].s(), steps[t].y());
      Vectors.addScaled(-alphas[t], steps[t].y(), move);
    }
    MathArrays.scaleInPlace(
        Vectors.dot(steps[0].s(), steps[0].y()) / Vectors.dot(steps[0].y(), steps[0].y()), move);
    for (int t = steps.length - 1; t >= 0; t--) {
      double beta = Vectors.dot(steps[t].y(), move) / Vectors.dot(steps[t].s(), steps[t].y());
      Vectors.addScaled(alphas[t] - beta, steps[t].s(), move);
    }
    return move;
  }
}
