package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Narrowing;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.sketch.GaussianSketch;
import cnsc.internal.sketch.Surrogate;
import cnsc.internal.sketch.Uncompressed;
import org.jspecify.annotations.Nullable;

/**
 * A descent on rows in memory: it takes the loop through the surrogates that the options ask for.
 *
 * @param codes the loop's own, unless it made no iteration
 * @param compression what stood in for the data, in words
 * @param settled whether the stopping rule ended it, and not the budget
 */
record Descent(
    Objective objective,
    Block block,
    float[][] atoms,
    @Nullable HeldCodes codes,
    String compression,
    boolean settled) {
  /**
   * The loop on a sketch stops at tolerance × min(1, SKETCH_SHARE / √saving), where the saving is
   * how many times cheaper its iterations are: cheap iterations are worth running for less gain.
   */
  private static final double SKETCH_SHARE = 1.25;

  private static final double LEAST_SHARE = 0.2;

  /** A polish that gains more than this many tolerances shows that the sketch missed something. */
  static final double POLISH_SHARE = 1.5;

  /** Takes over the atoms, which it changes in place. */
  static Descent from(
      float[][] atoms, Block block, Objective objective, double tolerance, Run run) {
    if (block.energy() == 0 || run.left() == 0) {
      return new Descent(objective, block, atoms, null, "none", true);
    }
    Settings settings = run.settings;
    Method method = Method.of(settings, block);
    if (SparseDescent.suits(settings)) {
      return SparseDescent.from(atoms, block, objective, tolerance, run);
    }
    Plan plan = Plan.of(settings, block, method, objective);
    if (plan != null) {
      return compressed(atoms, block, objective, plan, tolerance, run);
    }
    boolean gaussian = settings.get(Setting.COMPRESSION) == Compression.GAUSSIAN;
    Surrogate surrogate =
        gaussian
            ? GaussianSketch.draw(
                block,
                atoms.length,
                settings.get(Setting.KD),
                settings.get(Setting.KN),
                run.seed(),
                run.workers)
            : new Uncompressed(block, atoms.length, run.workers);
    DenseCodes held = new DenseCodes(surrogate, null, method, objective);
    boolean settled =
        new Loop(method, objective, atoms, held, run).descend(tolerance).isSettled(tolerance);
    String compression =
        gaussian
            ? "gaussian, k_d = "
                + settings.text(Setting.KD)
                + " and k_n = "
                + settings.text(Setting.KN)
            : "none";
    return new Descent(objective, block, atoms, held, compression, settled);
  }

  private static Descent compressed(
      float[][] start, Block block, Objective objective, Plan plan, double tolerance, Run run) {
    int r = start.length;
    Workers workers = run.workers;
    Method method = Method.of(run.settings, block);
    Block sample = block.sample(plan.rows(), run.seed());
    Narrowing narrowing =
        plan.columns() < block.width() ? new Narrowing(sample, plan.columns(), workers) : null;
    Surrogate sketch =
        plan.directions() > 0
            ? new AdaptiveSketch(sample, r, plan.directions(), run.seed(), workers)
            : new Uncompressed(narrowing == null ? sample : narrowing.block(), r, workers);

    float[][] atoms = narrowing == null ? start : narrowing.narrow(start);
    DenseCodes held = new DenseCodes(sketch, null, method, objective);
    double share =
        Math.max(LEAST_SHARE, Math.min(1, SKETCH_SHARE / Math.sqrt(plan.saving(block, r))));
    boolean settled =
        new Loop(method, objective, atoms, held, run.beforePolish())
            .descend(share * tolerance)
            .isSettled(tolerance);

    atoms = narrowing == null ? atoms : narrowing.widen(atoms);
    held = new DenseCodes(new Uncompressed(block, r, workers), held, method, objective);
    settled &= Polish.run(atoms, held, method.atoms(), objective, POLISH_SHARE * tolerance, run);
    return new Descent(objective, block, atoms, held, plan.describe(block), settled);
  }

  /** The same atoms, to be used under another objective. */
  Descent with(Objective other) {
    return new Descent(other, block, atoms, codes, compression, settled);
  }

  /** J / ‖X‖² at the loop's own codes, which Wang and Li's Eq. 11 compares; NaN without them. */
  double ownLoss(Workers workers) {
    return codes == null
        ? Double.NaN
        : Statistics.of(
                new Uncompressed(block, atoms.length, workers), codes.byAtom(), objective, workers)
            .loss(atoms, objective, workers);
  }
}
