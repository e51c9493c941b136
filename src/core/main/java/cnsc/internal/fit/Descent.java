package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.internal.compress.AdaptiveSketch;
import cnsc.internal.compress.GaussianSketch;
import cnsc.internal.compress.Surrogate;
import cnsc.internal.compress.Uncompressed;
import cnsc.internal.data.Block;
import cnsc.internal.data.Narrowing;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Step;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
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
    Block block,
    float[][] atoms,
    float @Nullable [][] codes,
    List<Step> history,
    String compression,
    boolean settled) {
  /** Iterations that a sketch leaves for the polish. */
  private static final int RESERVED = 3;

  /**
   * The loop on a sketch stops at tolerance × min(1, SKETCH_SHARE / √saving), where the saving is
   * how many times cheaper its iterations are: cheap iterations are worth running for a smaller
   * gain.
   */
  private static final double SKETCH_SHARE = 1.25;

  private static final double LEAST_SHARE = 0.2;

  /** A polish that gains more than this many tolerances shows that the sketch missed something. */
  private static final double POLISH_SHARE = 1.5;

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
    Plan plan = Plan.of(settings, block, method, objective);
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
      Surrogate surrogate =
          GaussianSketch.draw(
              block,
              atoms.length,
              settings.get(Setting.KD),
              settings.get(Setting.KN),
              seed,
              workers);
      settled = loop.run(surrogate, limit, tolerance);
    } else if (plan == null) {
      settled = loop.run(new Uncompressed(block, atoms.length, workers), limit, tolerance);
    } else {
      compression = plan.describe(block);
      int sketchLimit = limit - Math.min(RESERVED, (limit + 1) / 2);
      double share =
          Math.max(
              LEAST_SHARE, Math.min(1, SKETCH_SHARE / Math.sqrt(plan.saving(block, atoms.length))));
      runCompressed(
          loop,
          plan,
          block.sample(plan.rows(), seed),
          sketchLimit,
          share * tolerance,
          seed,
          workers);
      settled = loop.isSettled(tolerance);
      settled &=
          loop.polish(
              new Uncompressed(block, atoms.length, workers), limit, POLISH_SHARE * tolerance);
    }
    return new Descent(
        objective, block, loop.atoms(), loop.codesOf(block), loop.history(), compression, settled);
  }

  private static void runCompressed(
      Loop loop, Plan plan, Block sample, int limit, double tolerance, long seed, Workers workers) {
    int r = loop.atoms().length;
    if (plan.columns() == sample.width()) {
      Surrogate surrogate =
          plan.directions() > 0
              ? new AdaptiveSketch(sample, r, plan.directions(), seed, workers)
              : new Uncompressed(sample, r, workers);

      loop.run(surrogate, limit, tolerance);
      return;
    }
    Narrowing narrowing = new Narrowing(sample, plan.columns(), workers);
    loop.setAtoms(narrowing.narrow(loop.atoms()));
    loop.run(new Uncompressed(narrowing.block(), r, workers), limit, tolerance);
    loop.setAtoms(narrowing.widen(loop.atoms()));
  }

  /** The same atoms, to be used under another objective. */
  Descent with(Objective other) {
    return new Descent(other, block, atoms, codes, history, compression, settled);
  }
}
