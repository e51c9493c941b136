package cnsc.internal.fit;

import cnsc.internal.data.Block;
import cnsc.internal.math.Products;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Step;
import cnsc.internal.sketch.Sketch;
import cnsc.internal.solve.Quadratic;
import cnsc.internal.solve.Solver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one loop of all methods: codes, then atoms, on whatever sketch it is given. */
final class Loop {
  private final Method method;
  private final Objective objective;
  private final Listener listener;
  private final Workers workers;
  private final float[][] atoms;
  private final Momentum momentum;
  private final Reseeding reseeding;
  private final List<Step> history = new ArrayList<>();
  private float[][] codes = {};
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
    momentum = new Momentum(atoms.length, atoms[0].length);
    reseeding = new Reseeding(objective, seed, workers);
  }

  float[][] atoms() {
    return atoms;
  }

  /** The loop's own codes (r × n), if it last worked on these rows. */
  float @Nullable [][] codesOf(Block block) {
    return block == coded ? codes : null;
  }

  List<Step> history() {
    return history;
  }

  /** Iterates until progress settles or the history has {@code limit} steps, and tells which. */
  boolean run(Sketch sketch, int limit, Progress progress) {
    momentum.forget();
    while (history.size() < limit) {
      Moments moments = improveCodes(sketch);
      double loss = history.get(history.size() - 1).loss();
      improveAtoms(moments);
      boolean settled = progress.settledAt(loss);
      if (settled || history.size() == limit) {
        return settled;
      }
      if (!method.published()) {
        boolean reseeded = reseeding.replaceUnused(sketch.block(), moments, atoms, codes);
        if (reseeded) {
          momentum.forget();
        }
        momentum.push(atoms, loss, objective, workers);
      }
    }
    return false;
  }

  /** Runs one iteration, and returns what its atom step gained, relative to the loss. */
  double polish(Sketch sketch) {
    Moments moments = improveCodes(sketch);
    double before = history.get(history.size() - 1).loss();
    Moments rescaled = moments.scaled(improveAtoms(moments));
    double after = rescaled.loss(atoms, Products.gram(atoms, null, workers), objective, workers);
    return (before - after) / Progress.scale(after);
  }

  private Moments improveCodes(Sketch sketch) {
    Sketch.Normal normal = sketch.forCodes(atoms);
    Solver solver = method.codes();
    if (sketch.block() != coded) {
      coded = sketch.block();
      codes = Start.codes(atoms.length, sketch.block(), method);
      solver = method.firstCodes();
    }
    solver.improve(
        new Quadratic(normal.gram(), normal.rhs(), objective.lambda(), objective.signedCodes()),
        codes,
        workers);
    Moments moments = Moments.of(sketch, codes, objective, workers);
    double[][] atomGram = sketch.keepsGram() ? normal.gram() : Products.gram(atoms, null, workers);
    Step step = new Step(moments.loss(atoms, atomGram, objective, workers), sketch.estimates());
    history.add(step);
    listener.iterated(step, atoms, codes);
    return moments;
  }

  private double[] improveAtoms(Moments moments) {
    double[] factors = AtomStep.improve(method.atoms(), moments, objective, atoms, workers);
    workers.run(
        codes.length,
        8.0 * codes.length * codes[0].length,
        (j, scratch) -> Vectors.scale(codes[j], (float) factors[j]));
    return factors;
  }
}
