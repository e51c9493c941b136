package cnsc.internal.fit;

import java.util.List;
import cnsc.internal.sketch.ExactSketch;
import org.jspecify.annotations.Nullable;
import cnsc.internal.data.Narrowing;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.options.Settings;
import cnsc.internal.sketch.GaussianSketch;
import cnsc.internal.data.Block;
import cnsc.internal.model.Step;
import cnsc.internal.math.Tune;
import cnsc.internal.sketch.Sketch;
import cnsc.Options.Compression;

/**
 * One fit from one start: it takes the loop through the sketches that the options ask for.
 *
 * @param codes the loop's own (r × n), if it ended on all rows
 * @param compression what stood in for the data, in words
 * @param settled whether progress ended it, and not the limit on iterations
 */
record Descent(Objective objective, float[][] atoms, float @Nullable [][] codes, List<Step> history, String compression, boolean settled) {
  /** Iterations that a sketch leaves for the polish. */
  private static final int RESERVED = 3;

  /** The cheaper a sketch's iterations, the smaller its share of the tolerance, down to this. */
private static final double LEAST_SHARE = 0.17;

  static Descent from(float[][] atoms, Block block, Objective objective, Settings settings, Listener listener, Workers workers) {
    long seed = settings.get(Setting.SEED);
    int limit = block.energy() > 0 ? settings.get(Setting.ITERATIONS) : 0;
    double tolerance = settings.get(Setting.TOLERANCE);
    Method method = Method.of(settings, block);
    Loop loop = new Loop(method, objective, atoms, seed, listener, workers);
    Plan plan = Plan.of(settings, block, method, objective);
    String compression = "none";
    boolean settled;
    if (limit == 0) {
      settled = true;
    } else if (settings.get(Setting.COMPRESSION) == Compression.GAUSSIAN) {
      compression = "gaussian, k_d = " + settings.text(Setting.KD) + " and k_n = " + settings.text(Setting.KN);
      Sketch sketch = GaussianSketch.draw(block, atoms.length, settings.get(Setting.KD), settings.get(Setting.KN), seed, workers);
      settled = loop.run(sketch, limit, tolerance);
    } else if (plan == null) {
      settled = loop.run(new ExactSketch(block, atoms.length, workers), limit, tolerance);
    } else {
      compression = plan.describe(block);
      int sketchLimit = limit - Math.min(RESERVED, (limit + 1) / 2);
      double share = Math.max(LEAST_SHARE, Math.min(1, Tune.d("st", 1.4) / Math.sqrt(plan.saving(block, atoms.length))));
runCompressed(loop, plan, block.sample(plan.rows(), seed), sketchLimit, share * tolerance, seed, workers);
settled = loop.isSettled(tolerance);
settled &= loop.polish(new ExactSketch(block, atoms.length, workers), limit, Tune.d("pol", 1.5) * tolerance);
    }
    if (Boolean.getBoolean("h")) { for (Step st : loop.history()) System.out.printf(" %.5f", st.loss()); System.out.println(); }
    return new Descent(objective, loop.atoms(), loop.codesOf(block), loop.history(), compression, settled);
  }

  private static void runCompressed(Loop loop, Plan plan, Block sample, int limit, double tolerance, long seed, Workers workers) {
    int r = loop.atoms().length;
    if (plan.columns() == sample.width()) {
      Sketch sketch = plan.directions() > 0 ? new AdaptiveSketch(sample, r, plan.directions(), seed, workers) : new ExactSketch(sample, r, workers);
      loop.run(sketch, limit, tolerance);
return;
    }
    Narrowing narrowing = new Narrowing(sample, plan.columns(), workers);
    loop.setAtoms(narrowing.narrow(loop.atoms()));
    loop.run(new ExactSketch(narrowing.block(), r, workers), limit, tolerance);
loop.setAtoms(narrowing.widen(loop.atoms()));
  }

  /** The same atoms, to be used under another objective. */
  Descent with(Objective other) {
    return new Descent(other, atoms, codes, history, compression, settled);
  }
}
