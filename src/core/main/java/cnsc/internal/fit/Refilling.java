package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Block;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Fits around missing values, by refilling them from G·F between fits. The loss on the filled rows
 * bounds that on the observed values from above and touches it after each refill, so both fall.
 */
final class Refilling {

  /** A round need not settle as far as a whole fit, since its rows are about to change. */
  private static final double LOOSER = 12;

  /** Below this loss, rounding hides its changes, so the atoms' movement tells progress instead. */
  private static final double NEARLY_EXACT = 1e-4;

  private static final double STILL = 1e-6;

  private Refilling() {}

  /**
   * A round may spend one in this many of the iterations that are left, so that later ones get
   * some.
   */
  private static final int ROUNDS_AHEAD = 4;

  static Descent descend(float[][] start, Training training, Objective objective, Run run) {
    double tolerance = LOOSER * run.tolerance();
    Descent last = Descent.from(start, training.block(), objective, tolerance, round(run));
    boolean settled = last.codes() == null;
    while (run.left() > 0 && !settled) {
      double before = loss(last, training, run);
      if (last.block() != training.block()) {
        last.block().release();
      }
      Block filled =
          requireNonNull(training.gaps())
              .withProduct(requireNonNull(last.codes()).byRow(), last.atoms(), run.workers);
      float[][] old = Vectors.copy(last.atoms());
      last =
          Descent.from(
              last.atoms(),
              filled,
              objective,
              tolerance,
              before < NEARLY_EXACT ? run.stage(1) : round(run));
      settled =
          before < NEARLY_EXACT
              ? movement(old, last.atoms()) < STILL
              : last.settled() && before - loss(last, training, run) <= tolerance * before;
    }
    return new Descent(
        objective,
        last.block(),
        last.atoms(),
        null,
        last.compression(),
        settled || loss(last, training, run) < NEARLY_EXACT);
  }

  private static Run round(Run run) {
    return run.stage(1 + run.left() / ROUNDS_AHEAD);
  }

  private static double loss(Descent descent, Training training, Run run) {
    return run.lastLoss() * descent.block().energy() / training.energy();
  }

  private static double movement(float[][] from, float[][] to) {
    return IntStream.range(0, from.length)
        .mapToDouble(j -> MathArrays.distance(Vectors.toDoubles(from[j]), Vectors.toDoubles(to[j])))
        .max()
        .orElse(0);
  }
}
