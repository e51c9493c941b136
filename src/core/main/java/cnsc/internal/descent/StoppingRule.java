package cnsc.internal.descent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Decides when the loss stands still. It nears its limit about like 1/t², so the last third of the
 * iterations has gained about as much as is still to be had. The tolerance bounds that gain, as a
 * share of the loss.
 */
public final class StoppingRule {
  /** Below this, a relative loss is too near to rounding to measure progress against. */
  private static final double SMALLEST_SCALE = 1e-3;

  /** Extrapolation makes progress uneven, so it is never judged on fewer steps. */
  private static final int SHORTEST_WINDOW = 3;

  /**
   * Each step of a polish gains at most about a third as much as the one before, which leaves 1/3 +
   * 1/9 + … = 1/2 of its gain to be had.
   */
  private static final double LEFT_AFTER_POLISH = 0.5;

  /**
   * The history of losses, each replaced by min(itself, the one before), so that one overshoot of
   * the momentum does not count as a rise.
   */
  private final List<Double> losses = new ArrayList<>();

  private final double tolerance;
  private final boolean isSteady;
  private final int window;
  private final double toBeat;
  private double latest = Double.POSITIVE_INFINITY;

  /**
   * Creates the rule for one run of iterations.
   *
   * @param isSteady whether the run is a polish: nothing is extrapolated, so one step tells
   * @param window the fewest iterations to judge by
   * @param toBeat in a trial, the loss from before it; otherwise infinite
   */
  StoppingRule(double tolerance, boolean isSteady, int window, double toBeat) {
    this.window = Math.max(SHORTEST_WINDOW, window);
    this.toBeat = toBeat;
    this.tolerance = tolerance;
    this.isSteady = isSteady;
  }

  /** What progress is relative to: the loss, or twice what is explained if that is less. */
  public static double scale(double loss) {
    return Math.max(SMALLEST_SCALE, Math.min(loss, 2 * (1 - loss)));
  }

  void add(double loss) {
    losses.add(isSteady ? loss : Math.min(latest, loss));
    latest = loss;
  }

  /** The loss that has been reached. */
  double loss() {
    return losses.get(losses.size() - 1);
  }

  /**
   * The rule looks at the losses' range, since one whose prior is being learned may also rise. A
   * trial also ends once what is still to be had cannot bring it below the loss to beat.
   */
  boolean isSettled() {
    int last = losses.size() - 1;
    int first = last - (isSteady ? 1 : Math.max(window, last / 3));
    List<Double> recent = losses.subList(Math.max(0, first), last + 1);
    double left =
        (isSteady ? LEFT_AFTER_POLISH : 1) * (Collections.max(recent) - Collections.min(recent));
    return first >= 0 && left < Math.max(tolerance * scale(loss()), loss() - toBeat);
  }
}
