package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.internal.data.Block;
import cnsc.internal.math.Tune;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Step;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.sketch.ExactSketch;
import cnsc.internal.sketch.GaussianSketch;
import cnsc.internal.sketch.Sketch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fit from one start: it takes the loop through the sketches that the options ask for.
 *
 * @param codes the loop's own (r × n), if it ended on all rows
 * @param compression what stood in for the data, in words
 * @param settled whether progress ended it, and not the limit on iterations
 */
record Descent(
    Objective objective,
    float[][] atoms,
    float @Nullable [][] codes,
    List<Step> history,
    String compression,
    boolean settled) {
  private static final int SKETCH_WINDOW = Tune.i("sw", 6);
  private static final int EXACT_WINDOW = Tune.i("ew", 3);

  /** Iterations that a sketch leaves for the polish. */
  private static final int RESERVED = 3;

  /** A polish that gains more than this many tolerances shows that the sketch missed something. */
  private static final double POLISHED = Tune.d("pol", 50);

  static Descent from(
      float[][] atoms,
      Block block,
      Objective objective,
      Settings settings,
      Listener listener,
      Workers workers) {
    long seed = settings.get(Setting.SEED);
    int limit = block.energy() > 0 ? settings.get(Setting.ITERATIONS) : 0;
    double tolerance = settings.get(Setting.TOLERANCE);
    Method method = Method.of(settings, block);
    Loop loop = new Loop(method, objective, atoms, seed, listener, workers);
    Plan plan = Plan.of(settings, block, method);
    String compression = "none";
    boolean settled;
    if (limit == 0) {
      settled = true;
    } else if (settings.get(Setting.COMPRESSION) == Compression.GAUSSIAN) {
      compression =
          "gaussian, k_d = "
              + settings.text(Setting.KD)
              + " and k_n = "
              + settings.text(Setting.KN);
      Sketch sketch =
          GaussianSketch.draw(
              block,
              atoms.length,
              settings.get(Setting.KD),
              settings.get(Setting.KN),
              seed,
              workers);
      settled = loop.run(sketch, limit, new Progress(tolerance, SKETCH_WINDOW));
    } else if (plan == null) {
      settled =
          loop.run(
              new ExactSketch(block, atoms.length, workers),
              limit,
              new Progress(tolerance, EXACT_WINDOW));
    } else {
      compression = plan.describe(block);
      Block sample = block.sample(plan.rows(), seed);
      Sketch sketch =
          plan.width() > 0
              ? new AdaptiveSketch(sample, atoms.length, plan.width(), seed, workers)
              : new ExactSketch(sample, atoms.length, workers);
      settled =
          loop.run(
              sketch,
              limit - Math.min(RESERVED, (limit + 1) / 2),
              new Progress(tolerance, SKETCH_WINDOW));
      Sketch exact = new ExactSketch(block, atoms.length, workers);
      if (loop.polish(exact) > POLISHED * tolerance) {
        settled &= loop.run(exact, limit, new Progress(Tune.d("pt", 10) * tolerance, 1));
      }
    }
    return new Descent(
        objective, loop.atoms(), loop.codesOf(block), loop.history(), compression, settled);
  }

  /** The same atoms, to be used under another objective. */
  Descent with(Objective other) {
    return new Descent(other, atoms, codes, history, compression, settled);
  }
}
