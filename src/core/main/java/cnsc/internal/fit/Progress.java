package cnsc.internal.fit;

/** Decides when the loss has stopped falling. */
final class Progress {
  /** Below this, a relative loss is too near to rounding to measure progress against. */
  private static final double SMALLEST_SCALE = 1e-3;

  private final double tolerance;
  private final double[] recentBest;
  private double best = Double.POSITIVE_INFINITY;
  private int count;

  /** Judges the mean progress over {@code window} iterations, as extrapolation makes it uneven. */
  Progress(double tolerance, int window) {
    this.tolerance = tolerance;
    recentBest = new double[window];
  }

  /** What progress is relative to: the loss, or what is explained if that is less. */
  static double scale(double loss) {
    return Math.max(SMALLEST_SCALE, Math.min(loss, 1 - loss));
  }

  /** Takes the next iteration's loss. */
  boolean settledAt(double loss) {
    best = Math.min(best, loss);
    int window = recentBest.length;
    boolean settled =
        count >= window && recentBest[count % window] - best < window * tolerance * scale(best);
    recentBest[count++ % window] = best;
    return settled;
  }
}
