package cnsc.internal.fit;

import cnsc.Options.Solver;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import cnsc.internal.sketch.Surrogate;
import java.util.BitSet;
import java.util.SplittableRandom;

/** The one loop of all methods: codes, then atoms, on whatever surrogate the codes are held for. */
final class Loop {
  private static final int MOST_EXCHANGES = 3;

  /**
   * The iterations that a singular start saves. It skips the fast part of a descent, and on dense
   * rows, whose atoms overlap, the slow part is as long as ever.
   */
  private static final int HEAD_START = 15;

  private static final int SCOUTING = 5;

  /** A descent is on a plateau if the scout gains this many tolerances. */
  private static final double PLATEAU = 10;

  private final Method method;
  private final Objective objective;
  private final float[][] atoms;
  private final HeldCodes held;
  private final Run run;
  private final Momentum momentum = new Momentum();
  private final SplittableRandom random;
  private final Reseeding reseeding;

  /** It changes the atoms and the codes in place. */
  Loop(Method method, Objective objective, float[][] atoms, HeldCodes held, Run run) {
    this.method = method;
    this.objective = objective;
    this.atoms = atoms;
    this.held = held;
    this.run = run;
    random = Randomness.EXCHANGE.generator(run.seed());
    reseeding = new Reseeding(objective, run.seed(), run.workers);
  }

  /** Iterates until the loss settles or the budget is spent, and returns how it fell. */
  StoppingRule descend(double tolerance) {
    int first = run.history().size();
    int headStart = 0;
    if (held instanceof DenseCodes dense
        && SingularStart.suits(held.block(), method, objective, run)) {
      SingularStart.replace(atoms, dense.surrogate, run);
      headStart = held.block().layout() == Layout.DENSE ? HEAD_START : 0;
    }
    StoppingRule best = alternate(tolerance, headStart);
    if (!(held instanceof DenseCodes dense)) {
      return best;
    }
    while (method.published()
        && best.isSettled(tolerance)
        && isPlateau(dense, best.best(), tolerance)) {
      best = alternate(tolerance, run.history().size() - first);
    }
    boolean mayExchange = !method.published() && objective.mu() == 0 && dense.surrogate.keepsGram();
    for (int round = 0;
        round < MOST_EXCHANGES && mayExchange && best.isSettled(tolerance);
        round++) {
      // An exchange takes about half as long to settle as the loop has so far.
      StoppingRule next =
          run.left() > (run.history().size() - first) / 2 ? exchange(dense, best, tolerance) : best;
      mayExchange = next != best;
      best = next;
    }
    return best;
  }

  /**
   * A slow solver can crawl near a saddle, with gains that look like settling. So the default
   * solver takes a few steps from a copy, to see whether much is left.
   */
  private boolean isPlateau(DenseCodes dense, double loss, double tolerance) {
    Settings settings =
        run.settings.with(Setting.SOLVER, Solver.COORDINATE).with(Setting.ITERATIONS, SCOUTING);
    Method fast = Method.of(settings, dense.block());
    Run scout = new Run(settings, atoms.length, false, Listener.NONE, run.workers);
    double found =
        new Loop(
                fast,
                objective,
                Vectors.copy(atoms),
                new DenseCodes(dense.surrogate, null, fast, objective),
                scout)
            .alternate(0, 0)
            .best();
    return loss - found > PLATEAU * tolerance * StoppingRule.scale(loss);
  }

  /** Tries an exchange of atoms. If that does not lower the loss, it is undone. */
  private StoppingRule exchange(DenseCodes dense, StoppingRule before, double tolerance) {
    Surrogate surrogate = dense.surrogate;
    float[][] oldAtoms = Vectors.copy(atoms);
    float[][] oldCodes = Vectors.copy(dense.codes);
    double worthwhile = tolerance / 2 * StoppingRule.scale(before.best()) * surrogate.energy();
    if (!new Exchange(surrogate.block(), objective, atoms, dense.codes, run.workers)
        .attempt(new Candidates(dense, objective, atoms, random, run.workers), worthwhile)) {
      return before;
    }
    StoppingRule after = alternate(tolerance, 0);
    if (after.best() < before.best()) {
      return after;
    }
    System.arraycopy(oldAtoms, 0, atoms, 0, atoms.length);
    System.arraycopy(oldCodes, 0, dense.codes, 0, atoms.length);
    return before;
  }

  private StoppingRule alternate(double tolerance, int headStart) {
    StoppingRule stopping = new StoppingRule(headStart);
    momentum.forget();
    while (run.left() > 0) {
      Statistics statistics = held.improve(atoms, run);
      held.rescale(
          AtomStep.improve(method.atoms(), statistics, objective, atoms, run.workers), run.workers);
      stopping.add(run.lastLoss());
      if (stopping.isSettled(tolerance) || run.left() == 0) {
        break;
      }
      if (!method.published()) {
        BitSet weak = held.weakest(statistics, run);
        BitSet replaced = reseeding.replace(weak, held, statistics, atoms);
        // The loss may rise while weak atoms are turned over, which must not look like settling.
        stopping = weak.isEmpty() ? stopping : new StoppingRule(0);
        momentum.push(atoms, held.byAtom(), replaced, run.lastLoss(), objective, run.workers);
      }
    }
    return stopping;
  }
}
