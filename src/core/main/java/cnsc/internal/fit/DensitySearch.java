package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.nnls.ColumnByColumn;
import cnsc.internal.nnls.LawsonHanson;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.options.Setting;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.Surrogate;
import cnsc.internal.sketch.Uncompressed;

/** Finds the λ at which the wanted share of the codes is nonzero. */
final class DensitySearch {

  /** A refit that moves the density by less than this has left λ where it belongs. */
  private static final double SETTLED = 0.005;

  private static final int MOST_REFITS = 6;
  private static final int BISECTIONS = 13;

  /** A sample of this many rows estimates a density to about 0.002. */
  private static final int ROWS = 3000;

  /** The smallest λ that is tried beside 0, as a share of the one that empties every code. */
  private static final double SMALLEST = 1e-6;

  private final Run run;
  private final double wanted;

  /** One fit of the search, which may spend a stage of the run. */
  interface Refit {
    Descent from(float[][] atoms, Objective objective, Run stage);
  }

  DensitySearch(Run run) {
    this.run = run;
    wanted = run.settings.get(Setting.SPARSITY);
  }

  /**
   * Atoms adapt to λ and change the density again, so fitting and bisecting take turns. The last
   * turn is a bisection. Each fit may spend half of the iterations that are left.
   */
  Descent run(float[][] start, Objective objective, Refit fit) {
    Descent descent = fit.from(start, objective, half());
    for (int refits = 0; ; refits++) {
      Curve curve =
          new Curve(
              descent.block().sample(ROWS, run.seed()), descent.atoms(), objective.signedCodes());
      double lambda = curve.bisect();
      double current = descent.objective().lambda();
      boolean belongs = lambda == current || Math.abs(curve.density(current) - wanted) < SETTLED;
      if (run.left() == 0 || (descent.settled() && (belongs || refits >= MOST_REFITS))) {
        return descent.with(objective.withLambda(lambda));
      }
      descent = fit.from(descent.atoms(), objective.withLambda(lambda), half());
    }
  }

  private Run half() {
    return run.stage((run.left() + 1) / 2);
  }

  /** The density as a function of λ, for fixed atoms. */
  private final class Curve {
    private final Block sample;
    private final Surrogate.Normal normal;
    private final boolean signed;
    private final float[][] codes;

    Curve(Block sample, float[][] atoms, boolean signed) {
      this.sample = sample;
      this.signed = signed;
      normal = new Uncompressed(sample, atoms.length, run.workers).forCodes(atoms);
      codes = new float[atoms.length][sample.size()];
    }

    double bisect() {
      double best = 0;
      double bestGap = density(0) - wanted;
      if (bestGap <= 0) {
        return 0;
      }
      double high = 0;
      for (int i = 0; i < sample.size(); i++) {
        high = Math.max(high, 2 * Math.sqrt(sample.squaredLength(i)));
      }
      double low = SMALLEST * Math.min(high, sample.typicalLength());
      for (int step = 0; step < BISECTIONS; step++) {
        double middle = Math.sqrt(low * high);
        double gap = density(middle) - wanted;
        low = gap > 0 ? middle : low;
        high = gap > 0 ? high : middle;
        if (Math.abs(gap) <= bestGap) {
          best = middle;
          bestGap = Math.abs(gap);
        }
      }
      return best;
    }

    double density(double lambda) {
      Quadratic problem = new Quadratic(normal.gram(), normal.rhs(), lambda, signed);
      new ColumnByColumn(LawsonHanson::new).improve(problem, codes, run.workers);
      double used = 0;
      for (float[] code : codes) {
        for (int i = 0; i < code.length; i++) {
          used += sample.weights()[i] * Vectors.oneIfNonzero(code[i]);
        }
      }
      return used / (codes.length * sample.totalWeight());
    }
  }
}
