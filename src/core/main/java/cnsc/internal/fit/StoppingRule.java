package cnsc.internal.fit;

import java.util.ArrayList;
import java.util.List;

/**
 * Decides when the loss has stopped falling. It nears its limit about like 1/t², so the last third
 * of the iterations has gained about as much as is still to be had.
 */
final class StoppingRule {
  /** Below this, a relative loss is too near to rounding to measure progress against. */
  private static final double SMALLEST_SCALE = 1e-3;

  /** Extrapolation makes progress uneven, so it is never judged on fewer iterations. */
  private static final int SHORTEST_WINDOW = 3;

  private final List<Double> bestSoFar = new ArrayList<>();
  private final int headStart;
  private double best = Double.POSITIVE_INFINITY;

  /** Takes the number of iterations that the start is worth, which widen the window. */
  StoppingRule(int headStart) {
    this.headStart = headStart;
  }

  /** What progress is relative to: the loss, or twice what is explained if that is less. */
  static double scale(double loss) {
    return Math.max(SMALLEST_SCALE, Math.min(loss, 2 * (1 - loss)));
  }

  /** Takes the next iteration's loss. */
  void add(double loss) {
    best = Math.min(best, loss);
    bestSoFar.add(best);
  }

  double best() {
    return best;
  }

  boolean isSettled(double tolerance) {
    int last = bestSoFar.size() - 1;
    int earlier = last - Math.max(SHORTEST_WINDOW, (last + headStart) / 3);
    return earlier >= 0 && bestSoFar.get(earlier) - best < tolerance * scale(best);
  }
}
