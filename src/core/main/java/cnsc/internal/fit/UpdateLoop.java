package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Span;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The loop of an update: new rows and the earlier ones' moments pull on the same atoms, which
 * change in place.
 */
final class UpdateLoop {
  /** The first trial gives one in so many atoms a new start. */
  private static final int TRIED = 8;

  /** A trial only has to show whether it gains. */
  private static final double LOOSER = 2;

  /** The atoms that were given to parts of the new rows. */
  final BitSet takenOver = new BitSet();

  private final Method method;
  private final Objective objective;
  private final EarlierRows earlier;
  private final float[][] atoms;
  private final Run run;

  /** The new rows' own losses go here, since the fit's history is of all rows. */
  private final Run unheard;

  /** How a descent ended. */
  private record Outcome(double loss, boolean settled) {}

  UpdateLoop(Method method, Objective objective, EarlierRows earlier, float[][] atoms, Run run) {
    this.method = method;
    this.objective = objective;
    this.earlier = earlier;
    this.atoms = atoms;
    this.run = run;
    unheard = new Run(run.settings, atoms.length, false, Listener.NONE, run.workers);
  }

  /**
   * Descends, then offers the atoms that earn least to what the new rows have left, for as long as
   * that pays. It tells if it settled.
   */
  boolean descend(HeldCodes codes) {
    Outcome best = alternate(codes, LOOSER * run.tolerance());
    Reseeding reseeding = new Reseeding(objective, run.seed(), run.workers);
    int count = Math.max(1, atoms.length / TRIED);
    while (count > 0 && run.left() > run.history().size() / 2) {
      float[][] before = Vectors.copy(atoms);
      Statistics now = statistics(codes);
      BitSet replaced = reseeding.replace(cheapest(now, count), codes, now, atoms);
      Outcome next = alternate(codes, LOOSER * run.tolerance());
      if (next.loss() < best.loss() - run.tolerance() / 2 * StoppingRule.scale(best.loss())) {
        best = next;
        takenOver.or(replaced);
      } else {
        System.arraycopy(before, 0, atoms, 0, atoms.length);
        count /= 3;
      }
    }
    return alternate(codes, run.tolerance()).settled();
  }

  /** Plain iterations on all of the new rows. */
  void polish(HeldCodes codes) {
    CodeStep step =
        new CodeStep() {
          @Override
          public Statistics improve(float[][] current, Run stage) {
            return recorded(codes);
          }

          @Override
          public void rescale(double[] factors, Workers workers) {
            codes.rescale(factors, workers);
          }
        };
    Polish.run(atoms, step, method.atoms(), objective, Descent.POLISH_SHARE * run.tolerance(), run);
  }

  private Outcome alternate(HeldCodes codes, double tolerance) {
    StoppingRule stopping = new StoppingRule(0);
    Momentum momentum = new Momentum();
    while (run.left() > 0) {
      codes.rescale(
          AtomStep.improve(method.atoms(), recorded(codes), objective, atoms, run.workers),
          run.workers);
      stopping.add(run.lastLoss());
      if (stopping.isSettled(tolerance) || run.left() == 0) {
        break;
      }
      momentum.push(atoms, codes.byAtom(), new BitSet(), run.lastLoss(), objective, run.workers);
    }
    return new Outcome(stopping.best(), stopping.isSettled(tolerance));
  }

  private Statistics statistics(HeldCodes codes) {
    return earlier.addTo(codes.improve(atoms, unheard), atoms, run.workers);
  }

  private Statistics recorded(HeldCodes codes) {
    Statistics statistics = statistics(codes);
    run.record(
        new Iteration(statistics.loss(atoms, objective, run.workers), true), atoms, codes.byAtom());
    return statistics;
  }

  /**
   * Without atom j, J rises by about Σ w·gⱼ² times its squared distance from the others' span, or
   * for many atoms from its nearest.
   */
  private BitSet cheapest(Statistics statistics, int count) {
    double[][] cosines = Grams.exact(atoms, run.workers);
    Span span = Dictionary.isLarge(atoms.length) ? null : new Span(cosines);
    double[] costs = new double[atoms.length];
    Arrays.setAll(
        costs,
        j ->
            statistics.gram()[j][j]
                * (span != null
                    ? span.squaredDistance(j)
                    : IntStream.range(0, atoms.length)
                        .filter(l -> l != j)
                        .mapToDouble(l -> 1 - cosines[j][l] * cosines[j][l])
                        .min()
                        .orElse(1)));
    BitSet cheapest = new BitSet();
    IntStream.range(0, atoms.length)
        .filter(j -> !objective.fixed()[j])
        .boxed()
        .sorted(Comparator.comparingDouble(j -> costs[j]))
        .limit(count)
        .forEach(cheapest::set);
    return cheapest;
  }
}
