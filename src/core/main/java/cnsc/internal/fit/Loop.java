package cnsc.internal.fit;

import cnsc.internal.compress.Surrogate;
import cnsc.internal.data.Block;
import cnsc.internal.math.Products;
import cnsc.internal.math.Randomness;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Step;
import cnsc.internal.solve.HalfStep;
import cnsc.internal.solve.Quadratic;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The one loop of all methods: codes, then atoms, on whatever sketch it is given. */
final class Loop {
  private static final int MOST_EXCHANGES = 3;

  private final Method method;
  private final Objective objective;
  private final Listener listener;
  private final Workers workers;
  private final Momentum momentum = new Momentum();
  private final SplittableRandom random;
  private final Reseeding reseeding;
  private final List<Step> history = new ArrayList<>();
  private float[][] atoms;
  private float[][] codes = {};
  private StoppingRule stopping = new StoppingRule();
  private @Nullable Block coded;

  /** Takes over the atoms, which it changes in place. */
  Loop(
      Method method,
      Objective objective,
      float[][] atoms,
      long seed,
      Listener listener,
      Workers workers) {
    this.method = method;
    this.objective = objective;
    this.atoms = atoms;
    this.listener = listener;
    this.workers = workers;
    random = Randomness.EXCHANGE.generator(seed);
    reseeding = new Reseeding(objective, seed, workers);
  }

  float[][] atoms() {
    return atoms;
  }

  /** Goes on with other atoms, which may have other columns. */
  void setAtoms(float[][] atoms) {
    this.atoms = atoms;
  }

  /** The loop's own codes (r × n), if it last worked on these rows. */
  float @Nullable [][] codesOf(Block block) {
    return block == coded ? codes : null;
  }

  List<Step> history() {
    return history;
  }

  /** Iterates until progress settles or the history has {@code limit} steps, and tells which. */
  boolean run(Surrogate surrogate, int limit, double tolerance) {
    boolean settled = alternate(surrogate, limit, tolerance);
    boolean mayExchange = !method.published() && objective.mu() == 0 && surrogate.keepsGram();
    for (int round = 0; round < MOST_EXCHANGES && mayExchange && settled; round++) {
      // An exchange takes about half as long to settle as the fit has so far.
      mayExchange =
          limit - history.size() > history.size() / 2 && exchange(surrogate, limit, tolerance);
      settled = stopping.isSettled(tolerance);
    }
    return settled;
  }

  /** Tries an exchange of atoms and tells whether it lowered the loss. If not, it is undone. */
  private boolean exchange(Surrogate surrogate, int limit, double tolerance) {
    StoppingRule before = stopping;
    float[][] oldAtoms = Vectors.copy(atoms);
    float[][] oldCodes = Vectors.copy(codes);
    Candidates candidates = new Candidates(surrogate, objective, atoms, codes, random, workers);
    double worthwhile = tolerance / 2 * StoppingRule.scale(before.best()) * surrogate.energy();
    if (!new Exchange(surrogate.block(), objective, atoms, codes, workers)
        .attempt(candidates, worthwhile)) {
      return false;
    }
    alternate(surrogate, limit, tolerance);
    if (stopping.best() < before.best()) {
      return true;
    }
    atoms = oldAtoms;
    codes = oldCodes;
    stopping = before;
    return false;
  }

  /** Whether the last run had settled to this tolerance. */
  boolean isSettled(double tolerance) {
    return stopping.isSettled(tolerance);
  }

  private boolean alternate(Surrogate surrogate, int limit, double tolerance) {
    stopping = new StoppingRule();
    momentum.forget();
    while (history.size() < limit) {
      Statistics statistics = improveCodes(surrogate);
      double loss = history.get(history.size() - 1).loss();
      improveAtoms(statistics);
      stopping.add(loss);
      boolean settled = stopping.isSettled(tolerance);
      if (settled || history.size() == limit) {
        return settled;
      }
      if (!method.published()) {
        boolean reseeded = reseeding.replaceUnused(surrogate.block(), statistics, atoms, codes);
        if (reseeded) {
          momentum.forget();
        }
        momentum.push(atoms, codes, loss, objective, workers);
      }
    }
    return false;
  }

  /** Runs plain iterations until an atom step gains at most the tolerance, and tells if one did. */
  boolean polish(Surrogate surrogate, int limit, double tolerance) {
    while (history.size() < limit) {
      Statistics statistics = improveCodes(surrogate);
      double before = history.get(history.size() - 1).loss();
      Statistics rescaled = statistics.scaled(improveAtoms(statistics));
      double after = rescaled.loss(atoms, Products.gram(atoms, null, workers), objective, workers);
      if (before - after < tolerance * StoppingRule.scale(after)) {
        return true;
      }
    }
    return false;
  }

  private Statistics improveCodes(Surrogate surrogate) {
    Surrogate.Normal normal = surrogate.forCodes(atoms);
    HalfStep solver = method.codes();
    if (surrogate.block() != coded) {
      coded = surrogate.block();
      codes = Start.codes(atoms.length, surrogate.block(), method);
      solver = method.firstCodes();
    }
    solver.improve(
        new Quadratic(normal.gram(), normal.rhs(), objective.lambda(), objective.signedCodes()),
        codes,
        workers);
    Statistics statistics = Statistics.of(surrogate, codes, objective, workers);
    double[][] atomGram =
        surrogate.keepsGram() ? normal.gram() : Products.gram(atoms, null, workers);
    Step step =
        new Step(statistics.loss(atoms, atomGram, objective, workers), surrogate.estimates());
    history.add(step);
    listener.iterated(step, atoms, codes);
    return statistics;
  }

  private double[] improveAtoms(Statistics statistics) {
    double[] factors = AtomStep.improve(method.atoms(), statistics, objective, atoms, workers);
    workers.run(
        codes.length,
        8.0 * codes.length * codes[0].length,
        (j, scratch) -> Vectors.scale(codes[j], (float) factors[j]));
    return factors;
  }
}
