package cnsc.internal.fit;

import cnsc.internal.compress.Surrogate;
import cnsc.internal.math.Products;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Step;
import cnsc.internal.solve.HalfStep;
import cnsc.internal.solve.Quadratic;
import org.jspecify.annotations.Nullable;

/** The codes of rows in memory, which each iteration improves on what a surrogate shows of them. */
final class HeldCodes implements CodeStep {
  final Surrogate surrogate;

  /** By atom, as r × n. */
  final float[][] codes;

  private final Method method;
  private final Objective objective;
  private HalfStep solver;

  /** Goes on from the earlier codes, if those are of the same rows. */
  HeldCodes(Surrogate surrogate, @Nullable HeldCodes earlier, Method method, Objective objective) {
    this.surrogate = surrogate;
    this.method = method;
    this.objective = objective;
    if (earlier != null
        && earlier.surrogate.block() == surrogate.block()
        && earlier.solver == method.codes()) {
      codes = earlier.codes;
      solver = method.codes();
    } else {
      codes = Start.codes(objective.fixed().length, surrogate.block(), method);
      solver = method.firstCodes();
    }
  }

  @Override
  public Statistics improve(float[][] atoms, Run run) {
    Workers workers = run.workers;
    Surrogate.Normal normal = surrogate.forCodes(atoms);
    solver.improve(
        new Quadratic(normal.gram(), normal.rhs(), objective.lambda(), objective.signedCodes()),
        codes,
        workers);
    solver = method.codes();
    Statistics statistics = Statistics.of(surrogate, codes, objective, workers);
    double[][] atomGram =
        surrogate.keepsGram() ? normal.gram() : Products.gram(atoms, null, workers);
    run.record(
        new Step(statistics.loss(atoms, atomGram, objective, workers), surrogate.estimates()),
        atoms,
        codes);
    return statistics;
  }

  @Override
  public void rescale(double[] factors, Workers workers) {
    workers.run(
        codes.length,
        8.0 * codes.length * codes[0].length,
        (j, scratch) -> Vectors.scale(codes[j], (float) factors[j]));
  }
}
