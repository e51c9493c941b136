package cnsc.internal.loss.squared;

import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Narrowing;
import cnsc.internal.sketch.AdaptiveSketch;
import cnsc.internal.sketch.GaussianSketch;
import cnsc.internal.sketch.Surrogate;
import cnsc.internal.sketch.Uncompressed;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stages of few atoms: a descent on what the options choose to stand in for the rows, and a
 * polish on all of them if that was adaptive.
 */
final class SketchStages {
  /**
   * The looseness on a sketch is this over the root of how many times cheaper its iterations are,
   * from the least to 1: cheap iterations are worth running for less gain.
   */
  private static final double SKETCH_LOOSENESS = 1.25;

  private static final double LEAST_LOOSENESS = 0.2;

  /**
   * The papers' solvers crawl near saddles with gains that look like settling, so they must gain
   * far less to stop.
   */
  private static final double PUBLISHED_LOOSENESS = 0.1;

  /**
   * The iterations that a singular start saves. It skips the fast part of a descent, and on dense
   * rows, whose atoms overlap, the slow part is as long as ever.
   */
  private static final int HEAD_START = 15;

  /**
   * A polish after the strongest columns gains mostly by filling in the others, and the next one
   * then gains about a twentieth as much.
   */
  private static final double FILLING_LOOSENESS = 4 * SquaredLoss.POLISH_LOOSENESS;

  private final Problem problem;
  private final Block block;
  private @Nullable Narrowing narrowing;
  private @Nullable DenseCodes sketched;

  SketchStages(Problem problem) {
    this.problem = problem;
    block = problem.block();
  }

  List<Stage> list() {
    Settings settings = problem.settings();
    int r = problem.size();
    Plan plan = Plan.of(problem);
    if (plan != null) {
      double looseness =
          Math.max(
              LEAST_LOOSENESS, Math.min(1, SKETCH_LOOSENESS / Math.sqrt(plan.saving(block, r))));
      return List.of(
          main(() -> sketch(plan), looseness, plan.describe(block)),
          new Stage(
              Stage.Role.POLISH,
              this::allRows,
              plan.columns() < block.width() && block.layout() == Layout.SPARSE
                  ? FILLING_LOOSENESS
                  : SquaredLoss.POLISH_LOOSENESS));
    }
    if (settings.get(Setting.COMPRESSION) == Compression.GAUSSIAN) {
      return List.of(
          main(
              () ->
                  GaussianSketch.draw(
                      block,
                      r,
                      settings.get(Setting.KD),
                      settings.get(Setting.KN),
                      problem.seed(),
                      problem.workers()),
              1,
              "gaussian, k_d = "
                  + settings.text(Setting.KD)
                  + " and k_n = "
                  + settings.text(Setting.KN)));
    }
    return List.of(main(() -> new Uncompressed(block, r, problem.workers()), 1, ""));
  }

  private Stage main(Supplier<Surrogate> surrogates, double looseness, String compression) {
    boolean singular = SingularStart.suits(problem);
    Supplier<Batch> batch =
        () -> {
          Surrogate surrogate = surrogates.get();
          if (singular) {
            SingularStart.replace(problem, surrogate);
          }
          sketched = new DenseCodes(problem, surrogate, null);
          return sketched;
        };
    return new Stage(
        Stage.Role.MAIN,
        batch,
        looseness * (problem.isPublished() ? PUBLISHED_LOOSENESS : 1),
        Integer.MAX_VALUE,
        singular && block.layout() == Layout.DENSE ? HEAD_START : 0,
        compression);
  }

  private Surrogate sketch(Plan plan) {
    Block rows = block.sample(plan.rows(), problem.seed());
    if (plan.columns() < block.width()) {
      Narrowing narrow = Narrowing.of(rows, plan.columns(), problem.workers());
      Arrays.setAll(problem.atoms(), j -> narrow.narrow(problem.atoms()[j]));
      narrowing = narrow;
      rows = narrow.block();
    }
    return plan.directions() > 0
        ? new AdaptiveSketch(
            rows, problem.size(), plan.directions(), problem.seed(), problem.workers())
        : new Uncompressed(rows, problem.size(), problem.workers());
  }

  private Batch allRows() {
    Narrowing narrow = narrowing;
    if (narrow != null) {
      Arrays.setAll(problem.atoms(), j -> narrow.widen(problem.atoms()[j]));
    }
    return new DenseCodes(
        problem, new Uncompressed(block, problem.size(), problem.workers()), sketched);
  }
}
