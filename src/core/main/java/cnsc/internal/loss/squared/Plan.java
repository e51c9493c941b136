package cnsc.internal.loss.squared;

import cnsc.internal.loss.Problem;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;
import org.jspecify.annotations.Nullable;

/**
 * How much of the data the adaptive method looks at before it turns to all of it.
 *
 * @param rows the size of the sample
 * @param columns how many are kept
 * @param directions the sketch's k, or 0 if the sample is not projected
 */
record Plan(int rows, int columns, int directions) {
  /** Atoms fitted to m rows lose about r/m more than those fitted to all. */
  private static final int ROWS_PER_ATOM = 100;

  /**
   * Below this many rows, or {@link #FEWEST_COLUMNS}, an iteration is too cheap to be worth a cut.
   */
  private static final int FEWEST_ROWS = 4000;

  /** An atom of sparse data is told from the others by some tens of strong columns. */
  private static final int COLUMNS_PER_ATOM = 50;

  private static final int FEWEST_COLUMNS = 2000;

  /** Directions beyond the atoms, as the atoms do not lie in the rows' leading span alone. */
  private static final int SPARE_DIRECTIONS = 32;

  /** Compression must save this factor in an iteration, to pay for its sketch and the polish. */
  private static final double WORTHWHILE = 2.5;

  /** What a product with a sparse row's value costs, in dense multiply-adds. */
  private static final double SPARSE_COST = 4;

  /** The r × r products of one iteration for each row and column: the sweeps and a Gram matrix. */
  private static final double SWEEPS = 5;

  /** The plan for a problem, or null if its data is best left whole. */
  static @Nullable Plan of(Problem problem) {
    Settings settings = problem.settings();
    Block block = problem.block();
    int r = settings.get(Setting.ATOMS);
    int d = block.width();
    int rows = sampleSize(block.size(), r);
    int directions = Math.min(directions(settings), Math.min(rows, d));
    Compression compression = settings.get(Setting.COMPRESSION);
    if (compression != Compression.AUTO || problem.isPublished()) {
      return compression == Compression.ADAPTIVE ? new Plan(rows, d, directions) : null;
    }
    boolean dense = block.layout() == Layout.DENSE;
    int columns = columns(problem);
    Plan sampled = new Plan(rows, dense ? d : columns, 0);
    Plan projected = new Plan(rows, columns, Math.min(directions, columns));
    Plan best =
        dense && WORTHWHILE * projected.cost(block, r) < sampled.cost(block, r)
            ? projected
            : sampled;
    return best.saving(block, r) > WORTHWHILE ? best : null;
  }

  /** How many columns may stand in for all. */
  private static int columns(Problem problem) {
    int r = problem.size();
    int d = problem.block().width();
    // Fixed atoms and those of earlier rows need all their columns.
    if (!problem.constraint().fixed().isEmpty() || problem.origin() == Problem.Origin.UPDATE) {
      return d;
    }
    return problem.block().layout() == Layout.SPARSE
        ? part(d, FEWEST_COLUMNS, (long) COLUMNS_PER_ATOM * r)
        : d;
  }

  /** How many of the rows, or of dense columns, are drawn. */
  static int sampleSize(int all, int r) {
    return part(all, FEWEST_ROWS, (long) ROWS_PER_ATOM * r);
  }

  static int directions(Settings settings) {
    int chosen = settings.get(Setting.SKETCH_WIDTH);
    return chosen > 0 ? chosen : settings.get(Setting.ATOMS) + SPARE_DIRECTIONS;
  }

  /** How many times cheaper an iteration is than on all of the data. */
  double saving(Block block, int r) {
    return new Plan(block.size(), block.width(), 0).cost(block, r) / cost(block, r);
  }

  /**
   * How many rows or columns to keep: max(fewest, wanted), or all if that would drop under a third.
   */
  private static int part(int all, int fewest, long wanted) {
    long part = Math.max(fewest, wanted);
    return all > 1.5 * part ? (int) part : all;
  }

  /** Multiply-adds in one iteration. */
  private double cost(Block block, int r) {
    double sides = (double) rows + columns;
    double values =
        block.layout() == Layout.SPARSE
            ? SPARSE_COST * block.stored() * rows / block.size()
            : (double) rows * columns;
    return 2.0 * r * (directions > 0 ? directions * sides : values) + SWEEPS * r * r * sides;
  }

  String describe(Block block) {
    return "adaptive, "
        + (rows < block.size() ? "a sample of about " + rows + " rows" : "all rows")
        + (columns == block.width() ? "" : " on the " + columns + " strongest attributes")
        + (directions > 0 ? " on " + directions + " directions" : "");
  }
}
