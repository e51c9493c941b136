package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;

import cnsc.internal.data.Block;
import cnsc.internal.data.Training;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Step;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Fits around missing values, by refilling them from G·F between fits. The loss on the filled rows
 * bounds that on the observed values from above and touches it after each refill, so both fall.
 */
final class Refilling {
  private static final int MOST_ROUNDS = 100;

  /** A round need not settle as far as a whole fit, since its rows are about to change. */
  private static final double LOOSER = 12;

  /** Below this loss, rounding hides its changes, so the atoms' movement tells progress instead. */
  private static final double NEARLY_EXACT = 1e-4;

  private static final double STILL = 1e-6;

  private Refilling() {}

  static Descent descend(
      float[][] start,
      Training training,
      Objective objective,
      Settings settings,
      Listener listener,
      Workers workers) {
    double tolerance = settings.get(Setting.TOLERANCE);
    Settings loose = settings.with(Setting.TOLERANCE, LOOSER * tolerance);
    List<Step> history = new ArrayList<>();
    Listener recorder =
        (step, atoms, codes) -> {
          history.add(new Step(step.loss(), true));
          listener.iterated(history.get(history.size() - 1), atoms, codes);
        };
    Descent last = Descent.from(start, training.block(), objective, loose, recorder, workers);
    boolean settled = last.codes() == null;
    for (int round = 1; round < MOST_ROUNDS && !settled; round++) {
      double before = loss(last, training);
      if (round > 1) {
        last.block().release();
      }
      Block filled =
          requireNonNull(training.gaps())
              .withProduct(requireNonNull(last.codes()), last.atoms(), workers);
      float[][] old = Arrays.stream(last.atoms()).map(float[]::clone).toArray(float[][]::new);
      last = Descent.from(last.atoms(), filled, objective, loose, recorder, workers);
      settled =
          last.codes() == null
              || (before < NEARLY_EXACT
                  ? movement(old, last.atoms()) < STILL
                  : before - loss(last, training) <= LOOSER * tolerance * before);
    }
    return new Descent(
        objective,
        last.block(),
        last.atoms(),
        null,
        history,
        last.compression(),
        (settled && last.settled()) || loss(last, training) < NEARLY_EXACT);
  }

  private static double loss(Descent descent, Training training) {
    double least = Double.POSITIVE_INFINITY;
    for (Step step : descent.history()) {
      least = step.estimate() ? least : Math.min(least, step.loss());
    }
    return least * descent.block().energy() / training.energy();
  }

  private static double movement(float[][] from, float[][] to) {
    return IntStream.range(0, from.length)
        .mapToDouble(j -> MathArrays.distance(Vectors.toDoubles(from[j]), Vectors.toDoubles(to[j])))
        .max()
        .orElse(0);
  }
}
