package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.Options.Solver;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.sketch.RowProjection;

/** The stages of a large dictionary: a small sample, then all rows, projected where that pays. */
final class SparseDescent {
  /** The sample only has to spread the atoms over the data, so it is small and ends early. */
  private static final int ROWS_PER_ATOM = 10;

  private static final double LOOSER = 8;

  /**
   * An atom of few rows nears its limit slowly, so the same gain leaves more to be had. The
   * tolerance is scaled by √(rows an atom / this), between the two bounds.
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

  private SparseDescent() {}

  /** Whether these options are fitted with sparse codes. The papers' methods run as published. */
  static boolean suits(Settings settings) {
    return Dictionary.isLarge(settings.get(Setting.ATOMS))
        && settings.get(Setting.SOLVER) == Solver.COORDINATE
        && settings.get(Setting.COMPRESSION) != Compression.GAUSSIAN;
  }

  static Descent from(
      float[][] atoms, Block block, Objective objective, double tolerance, Run run) {
    Method method = Method.of(run.settings, block);
    int directions = directions(run.settings, block.layout(), block.width());
    RowProjection projection =
        directions > 0 ? RowProjection.of(block, directions, run.seed(), run.workers) : null;
    boolean samples =
        run.settings.get(Setting.COMPRESSION) != Compression.NONE
            && block.size() > 2L * ROWS_PER_ATOM * atoms.length
            && run.history().isEmpty();
    Block sample = samples ? block.sample(ROWS_PER_ATOM * atoms.length, run.seed()) : block;
    SparseCodes held = null;
    if (sample != block) {
      held =
          new SparseCodes(
              sample, projection == null ? null : projection.restrictedTo(sample), null, objective);
      new Loop(method, objective, atoms, held, run.stage(run.left() / 2))
          .descend(LOOSER * tolerance);
    }
    held = new SparseCodes(block, projection, held, objective);
    double share =
        Math.max(
            STRICTEST, Math.min(LOOSEST, Math.sqrt(block.size() / SETTLING_ROWS / atoms.length)));
    boolean settled =
        new Loop(method, objective, atoms, held, projection == null ? run : run.beforePolish())
            .descend(share * tolerance)
            .isSettled(LOOSEST * tolerance);
    if (projection != null) {
      held = new SparseCodes(block, null, held, objective);
      settled &=
          Polish.run(atoms, held, method.atoms(), objective, Descent.POLISH_SHARE * tolerance, run);
    }
    String compression =
        (sample == block
                ? "all rows"
                : "a sample of about " + ROWS_PER_ATOM * atoms.length + " rows, then all")
            + (projection == null ? "" : " on " + directions + " directions");
    return new Descent(
        objective,
        block,
        atoms,
        held,
        sample == block && projection == null ? "none" : "adaptive, " + compression,
        settled);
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
