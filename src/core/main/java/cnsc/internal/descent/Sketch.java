package cnsc.internal.descent;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Solvers;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.loss.squared.DenseCodes;
import cnsc.internal.loss.squared.FilledCodes;
import cnsc.internal.loss.squared.SparseCodes;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Narrowing;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.sketch.GaussianSketch;
import cnsc.internal.sketch.RowProjection;
import cnsc.internal.sketch.Surrogate;
import cnsc.internal.sketch.Uncompressed;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What stands in for the rows during the main stage. It is made once, for all starts of a job.
 *
 * @param rows the rows that it shows: all, or a sample, and perhaps on some of their columns
 * @param lowRank their projection on few directions, if they have one
 * @param batches makes a batch on the sketch
 * @param description what it is, for the summary
 */
public record Sketch(
    @Nullable Plan plan,
    PreparedRows rows,
    @Nullable Narrowing narrowing,
    @Nullable AdaptiveSketch lowRank,
    Function<Problem, Batch> batches,
    String description) {

  /** Sketches the rows, unless an earlier sketch of them, for other atoms, has the same plan. */
  public static Sketch of(PreparedRows rows, Method method, @Nullable Sketch earlier, Loop loop) {
    Workers workers = loop.workers();
    Block block = rows.block();
    Method.Sketching options = method.sketching();
    boolean counts = method.loss() instanceof PoissonLoss;
    if (counts || rows.hasMasks()) {
      Plan plan =
          counts
              ? Plan.ofCounts(rows, method)
              : Plan.withGaps(rows, method, loop.earlier() == null);
      if (plan == null) {
        String read = counts ? "nonzero counts" : "observed values";
        return whole(rows, method.loss()::batch, "none; only " + read + " are read");
      }
      return new Sketch(
          plan,
          rows.sample(plan.rows(), method.seed()),
          null,
          null,
          plan.fillsGaps() ? FilledCodes::new : method.loss()::batch,
          plan.describe(block));
    }
    if (options.compression() == Compression.GAUSSIAN) {
      Surrogate projected =
          GaussianSketch.draw(block, options.kd(), options.kn(), method.seed(), workers);
      String sizes =
          "k_d = "
              + Setting.KD.format(options.kd())
              + " and k_n = "
              + Setting.KN.format(options.kn());
      return whole(rows, problem -> new DenseCodes(problem, projected), "gaussian, " + sizes);
    }
    Plan plan =
        block.energy() > 0 && method.iterations() > 0 ? Plan.of(Shape.of(block), method) : null;
    if (plan == null) {
      return whole(rows, method.loss()::batch, "none");
    }
    return earlier != null && plan.equals(earlier.plan)
        ? earlier
        : adaptive(rows, plan, method, workers);
  }

  private static Sketch whole(
      PreparedRows rows, Function<Problem, Batch> batches, String description) {
    return new Sketch(null, rows, null, null, batches, description);
  }

  private static Sketch adaptive(PreparedRows all, Plan plan, Method method, Workers workers) {
    String description = plan.describe(all.block());
    if (method.solvers().sparseCodes()) {
      PreparedRows drawn = all.sample(plan.rows(), method.seed());
      RowProjection projection =
          plan.directions() > 0
              ? RowProjection.of(drawn.block(), plan.directions(), method.seed(), workers)
              : null;
      return new Sketch(
          plan, drawn, null, null, problem -> new SparseCodes(problem, projection), description);
    }
    Block sample = all.block().sample(plan.rows(), method.seed());
    Narrowing narrowing =
        plan.columns() < sample.width()
            ? Narrowing.of(sample, plan.columns(), method.seed(), workers)
            : null;
    Block block = narrowing == null ? sample : narrowing.block();
    AdaptiveSketch lowRank =
        plan.directions() > 0
            ? new AdaptiveSketch(block, plan.directions(), method.seed(), workers)
            : null;
    Surrogate surrogate = lowRank == null ? new Uncompressed(block) : lowRank;
    return new Sketch(
        plan,
        PreparedRows.of(block),
        narrowing,
        lowRank,
        problem -> new DenseCodes(problem, surrogate),
        description);
  }

  /**
   * Whether atoms from this sketch are polished on the rows. The papers' projections end without.
   */
  boolean needsPolish() {
    return plan != null;
  }

  /** Whether its batches fill the gaps, and so learn no prior. */
  boolean fillsGaps() {
    return plan != null && plan.fillsGaps();
  }

  /** An atom on the columns of {@link #rows}. */
  float[] narrow(float[] atom) {
    return narrowing == null ? atom : narrowing.narrow(atom);
  }

  /**
   * A descent on this sketch, with its atoms on all columns. Dropped dense columns are as strong as
   * the kept ones, so the atoms are fitted to them before any code is.
   */
  Descent widen(Descent narrow, Workers workers) {
    Descent wide = narrow.withAtoms(this::widen);
    if (narrowing != null && narrowing.wide().layout() == Layout.DENSE) {
      Solvers thorough = Solvers.inPasses(wide.dictionary().size());
      DenseCodes.fitAtoms(
          new Problem(PreparedRows.of(narrowing.wide()), wide.factors(), thorough, null, workers));
    }
    return wide;
  }

  /** The inverse of {@link #narrow}, with zeros in the columns that were dropped. */
  float[] widen(float[] atom) {
    return narrowing == null ? atom : narrowing.widen(atom);
  }
}
