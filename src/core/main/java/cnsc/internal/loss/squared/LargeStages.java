package cnsc.internal.loss.squared;

import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.sketch.RowProjection;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stages of a large dictionary: a small sample, then all rows, projected where that pays. */
final class LargeStages {
  /** The sample only has to spread the atoms over the data, so it is small and ends early. */
  private static final int ROWS_PER_ATOM = 10;

  private static final double SAMPLE_LOOSENESS = 8;

  /**
   * An atom of few rows nears its limit slowly, so the same gain leaves more to be had. The
   * looseness is √(rows an atom / this), between the two bounds.
   */
  private static final double SETTLING_ROWS = 30;

  private static final double STRICTEST = 0.85;
  private static final double LOOSEST = 1.5;

  /**
   * Directions that hold nearly all of the atoms, which are means of rows and so lack their noise.
   */
  private static final int DIRECTIONS = 192;

  /** A projection must shrink X·Fᵀ by this factor, to pay for itself and for the polish. */
  private static final double WORTHWHILE = 3;

  private final Problem problem;
  private final Block block;
  private final int directions;
  private @Nullable RowProjection projection;
  private @Nullable SparseCodes last;

  LargeStages(Problem problem) {
    this.problem = problem;
    block = problem.block();
    directions = directions(problem.settings(), block.layout(), block.width());
  }

  List<Stage> list() {
    List<Stage> stages = new ArrayList<>();
    int sampled = ROWS_PER_ATOM * problem.size();
    if (problem.settings().get(Setting.COMPRESSION) != Compression.NONE
        && block.size() > 2L * sampled
        && problem.given() < problem.size()) {
      stages.add(
          new Stage(
              Stage.Role.ROUGH,
              () -> codesOf(block.sample(sampled, problem.seed())),
              SAMPLE_LOOSENESS,
              problem.settings().get(Setting.ITERATIONS) / 2,
              0,
              "adaptive, a sample of about " + sampled + " rows"));
    }
    stages.add(
        new Stage(
            Stage.Role.MAIN,
            () -> codesOf(block),
            Math.max(
                STRICTEST,
                Math.min(LOOSEST, Math.sqrt(block.size() / SETTLING_ROWS / problem.size()))),
            Integer.MAX_VALUE,
            0,
            directions > 0 ? "all rows on " + directions + " directions" : ""));
    if (directions > 0) {
      stages.add(
          new Stage(
              Stage.Role.POLISH,
              () -> new SparseCodes(problem, block, null, last),
              SquaredLoss.POLISH_LOOSENESS));
    }
    return stages;
  }

  private Batch codesOf(Block rows) {
    if (projection == null && directions > 0) {
      projection = RowProjection.of(block, directions, problem.seed(), problem.workers());
    }
    last =
        new SparseCodes(
            problem,
            rows,
            projection == null || rows == block ? projection : projection.restrictedTo(rows),
            last);
    return last;
  }

  /**
   * The width of the rows' projection, or 0 for none. It would fill in the zeros of sparse rows.
   */
  static int directions(Settings settings, Layout layout, int width) {
    int chosen = settings.get(Setting.SKETCH_WIDTH);
    int directions = Math.min(width, chosen > 0 ? chosen : DIRECTIONS);
    return switch (settings.get(Setting.COMPRESSION)) {
      case ADAPTIVE -> directions;
      case AUTO -> layout == Layout.DENSE && width >= WORTHWHILE * directions ? directions : 0;
      case NONE, GAUSSIAN -> 0;
    };
  }
}
