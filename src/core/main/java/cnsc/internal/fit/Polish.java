package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.nnls.HalfStep;
import java.util.function.DoubleSupplier;

/** Plain iterations on all rows, which mend what a sample or a sketch has missed. */
final class Polish {
  private Polish() {}

  /** Changes the atoms until an atom step gains less than the tolerance, and tells if one did. */
  static boolean run(
      float[][] atoms,
      CodeStep rows,
      HalfStep atomSolver,
      Objective objective,
      double tolerance,
      Run run) {
    while (run.left() > 0) {
      Statistics statistics = rows.improve(atoms, run);
      double[] factors = AtomStep.improve(atomSolver, statistics, objective, atoms, run.workers);
      rows.rescale(factors, run.workers);
      double after = statistics.rescale(factors).loss(atoms, objective, run.workers);
      if (run.lastLoss() - after < tolerance * StoppingRule.scale(after)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The same with a step that tells only the loss before it, so that its gain shows in the next.
   */
  static boolean run(float[][] atoms, DoubleSupplier step, Run run) {
    double before = Double.POSITIVE_INFINITY;
    while (run.left() > 0) {
      run.record(new Iteration(step.getAsDouble(), false), atoms, new float[0][]);
      if (before - run.lastLoss() < run.tolerance() * StoppingRule.scale(run.lastLoss())) {
        return true;
      }
      before = run.lastLoss();
    }
    return false;
  }
}
