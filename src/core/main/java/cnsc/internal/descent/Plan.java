package cnsc.internal.descent;

import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Choices.Compression;
import org.jspecify.annotations.Nullable;

/**
 * How much of the data an adaptive sketch holds.
 *
 * @param rows the size of the sample
 * @param columns how many are kept
 * @param directions those that the rows are projected on, or 0 if they are not
 * @param fillsGaps whether the rows' gaps are filled from the fit so far
 */
record Plan(int rows, int columns, int directions, boolean fillsGaps) {
  /** Atoms fitted to m rows lose about r/m more than those fitted to all, so this loses 1%. */
  private static final int ROWS_PER_ATOM = 100;

  /** Below so many rows, or half as many columns, an iteration is too cheap to be worth a cut. */
  private static final int FEWEST_ROWS = 4000;

  /**
   * With fewer rows for each atom, many dictionaries fit nearly alike, and drawn columns may favour
   * one that loses a percent more on all of them.
   */
  private static final int ROWS_FOR_DRAWN_COLUMNS = 10;

  /**
   * The atoms do not lie in the rows' leading span alone, so there are at least this many more
   * directions than atoms. Their number is a multiple of it, so that a sweep's candidates share
   * sketches.
   */
  private static final int SPARE_DIRECTIONS = 16;

  /**
   * Atoms of a large dictionary are means of rows, without their noise, and lie in so many
   * directions.
   */
  private static final int DIRECTIONS_OF_MANY = 192;

  /** Compression must save this factor in an iteration, to pay for its sketch and the polish. */
  private static final double WORTHWHILE = 2.5;

  /** A product with a sparse row's value takes as long as so many dense multiply-adds. */
  static final double SPARSE_COST = 4;

  /** The r × r products of one iteration for each row and column: four sweeps and a Gram matrix. */
  private static final double SWEEPS = 5;

  /**
   * So many rows for each atom are ample: a prior on the atoms no longer matters, and the atoms
   * mark where the rows lie as well as those of more rows do.
   */
  private static final int AMPLE_ROWS_PER_ATOM = 40;

  /** A sparse row shows little of an atom, so a projection holds so many times the usual rows. */
  private static final int PROJECTED_ROWS = 4;

  private Plan(int rows, int columns, int directions) {
    this(rows, columns, directions, false);
  }

  /** The plan for rows of a shape, or null if they are best left whole. */
  static @Nullable Plan of(Shape shape, Method method) {
    Method.Sketching options = method.sketching();
    boolean forced = options.compression() == Compression.ADAPTIVE;
    if (!forced
        && (options.compression() != Compression.AUTO || !method.solvers().areAccelerated())) {
      return null;
    }
    int r = method.atoms();
    int n = (int) shape.rows();
    int d = shape.width();
    boolean dense = shape.layout() == Layout.DENSE;
    int wanted = wantedRows(method);
    int rows = part(n, wanted);
    if (method.solvers().sparseCodes()) {
      int directions =
          Math.min(d, options.directions() > 0 ? options.directions() : DIRECTIONS_OF_MANY);
      if (forced || (dense && d > WORTHWHILE * directions)) {
        return new Plan(rows, d, directions);
      }
      return dense && rows < n ? new Plan(rows, d, 0) : null;
    }
    int rounded = (r + SPARE_DIRECTIONS - 1) / SPARE_DIRECTIONS * SPARE_DIRECTIONS;

    int directions = options.directions() > 0 ? options.directions() : rounded + SPARE_DIRECTIONS;
    // Drawn columns are scaled, which a penalty on the atoms' entries would not allow for.
    boolean draws =
        dense
            && !forced
            && options.mayDropColumns()
            && method.penalty().atomSparsity() == 0
            && rows >= ROWS_FOR_DRAWN_COLUMNS * r;
    int columns = draws ? part(d, wanted) : d;
    Plan projected = new Plan(rows, columns, Math.min(directions, Math.min(rows, columns)));
    if (forced) {
      return projected;
    }
    Plan ofSparse =
        new Plan(part(n, PROJECTED_ROWS * wanted), d, Math.min(directions, Math.min(n, d)));
    if (!dense && ofSparse.saving(shape.withRows(ofSparse.rows), r) > WORTHWHILE) {
      return ofSparse;
    }
    // Without a projection, sparse rows keep their strongest columns.
    Plan sampled = new Plan(rows, !dense && options.mayDropColumns() ? part(d, wanted / 2) : d, 0);
    Plan best =
        dense && WORTHWHILE * projected.cost(shape, r) < sampled.cost(shape, r)
            ? projected
            : sampled;
    return best.saving(shape, r) > WORTHWHILE ? best : null;
  }

  /**
   * The plan for rows with gaps, which can be sampled but not projected; null if they are best left
   * whole. A sample of sparse rows would leave rare columns with too few values.
   *
   * <p>Gaps are filled where the observed values are ample for both the codes and the atoms. The
   * priors that sparser data needs then change nothing, and cost r² for each gap.
   */
  static @Nullable Plan withGaps(PreparedRows rows, Method method, boolean mayFill) {
    Block block = rows.block();
    if (method.sketching().compression() == Compression.NONE
        || rows.preparation().zerosAreMissing()
        || block.layout() != Layout.DENSE) {
      return null;
    }
    double observed = rows.observedShare();
    boolean fills =
        mayFill
            && method.iterations() > 0
            && method.solvers().areAccelerated()
            && !method.solvers().sparseCodes()
            && observed >= 0.5
            && observed * block.width() >= 2 * method.atoms()
            && block.size() >= ampleRows(method.atoms());
    int kept = part(block.size(), wantedRows(method));
    return fills || kept < block.size() ? new Plan(kept, block.width(), 0, fills) : null;
  }

  /** The plan for counts, which only a sample leaves counts; null if they are best left whole. */
  static @Nullable Plan ofCounts(PreparedRows rows, Method method) {
    Block block = rows.block();
    // Each of the atoms' entries needs ample counts, of which a sparse row brings few.
    double fill = (double) block.stored() / block.size() / block.width();
    double ample = Math.min(block.size(), AMPLE_ROWS_PER_ATOM * method.atoms() / fill);
    int kept = part(block.size(), Math.max(wantedRows(method), (int) ample));
    boolean samples =
        method.sketching().compression() != Compression.NONE
            && method.solvers().areAccelerated()
            && method.iterations() > 0
            && !rows.preparation().zerosAreMissing()
            && kept < block.size();
    return samples ? new Plan(kept, block.width(), 0) : null;
  }

  /** The rows that are ample for so many atoms, and a quarter of the fewest sample at least. */
  static int ampleRows(int atoms) {
    return Math.max(FEWEST_ROWS / 4, AMPLE_ROWS_PER_ATOM * atoms);
  }

  private static int wantedRows(Method method) {
    return Math.max(
        FEWEST_ROWS,
        (method.findsLandmarks() ? AMPLE_ROWS_PER_ATOM : ROWS_PER_ATOM) * method.atoms());
  }

  /** How many rows or columns to keep: those wanted, or all if that would drop under a third. */
  private static int part(int all, int wanted) {
    return all > 1.5 * wanted ? wanted : all;
  }

  /** How many times cheaper an iteration is than on all of the rows. */
  double saving(Shape shape, int r) {
    return new Plan((int) shape.rows(), shape.width(), 0).cost(shape, r) / cost(shape, r);
  }

  /** The multiply-adds of one iteration. */
  private double cost(Shape shape, int r) {
    double sides = (double) rows + columns;
    double values =
        rows * (shape.layout() == Layout.SPARSE ? SPARSE_COST * shape.nonzeros() : columns);
    return 2.0 * r * (directions > 0 ? directions * sides : values) + SWEEPS * r * r * sides;
  }

  String describe(Block block) {
    String kept =
        block.layout() == Layout.DENSE
            ? " and about " + columns + " attributes"
            : " on the " + columns + " strongest attributes";
    return "adaptive, "
        + (rows < block.size() ? "a sample of about " + rows + " rows" : "all rows")
        + (columns < block.width() ? kept : "")
        + (directions > 0 ? ", projected on " + directions + " directions" : "")
        + (fillsGaps ? ", with missing values filled in" : "");
  }
}
