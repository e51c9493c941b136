package cnsc.internal.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Decides when the loss stands still. It nears its limit about like 1/t², so the last third of the
 * iterations has gained about as much as is still to be had.
 */
final class StoppingRule {
  /** Below this, a relative loss is too near to rounding to measure progress against. */
  private static final double SMALLEST_SCALE = 1e-3;

  /** Extrapolation makes progress uneven, so it is never judged on fewer steps. */
  private static final int SHORTEST_WINDOW = 3;

  /** Each loss, or the one before it if that is less, which hides a single overshoot. */
  private final List<Double> losses = new ArrayList<>();

  private final boolean isSteady;
  private final int headStart;
  private double latest = Double.POSITIVE_INFINITY;

  /**
   * Creates the rule for one run of iterations.
   *
   * @param isSteady whether nothing is extrapolated, so that one step tells
   * @param headStart the iterations that the start is worth, which widen the window
   */
  StoppingRule(boolean isSteady, int headStart) {
    this.isSteady = isSteady;
    this.headStart = headStart;
  }

  /** What progress is relative to: the loss, or twice what is explained if that is less. */
  static double scale(double loss) {
    return Math.max(SMALLEST_SCALE, Math.min(loss, 2 * (1 - loss)));
  }

  void add(double loss) {
    losses.add(isSteady ? loss : Math.min(latest, loss));
    latest = loss;
  }

  double best() {
    return Collections.min(losses);
  }

  /**
   * It looks at the range, since a loss whose prior is being learnt may reach its limit from below.
   */
  boolean isSettled(double tolerance) {
    int last = losses.size() - 1;
    int first = last - (isSteady ? 1 : Math.max(SHORTEST_WINDOW, (last + headStart) / 3));
    List<Double> window = losses.subList(Math.max(0, first), last + 1);
    return first >= 0
        && Collections.max(window) - Collections.min(window) < tolerance * scale(losses.get(last));
  }
}
