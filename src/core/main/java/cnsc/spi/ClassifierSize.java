package cnsc.spi;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How large a classifier's training is, which follows from the sizes of its classes. The learner
 * asks for all the heap that it needs at once, and so can a host before it loads the rows.
 *
 * @param classSizes the rows of each class; for a numeric class, one entry with all rows
 * @param width the columns of a row
 * @param givenAtoms the most atoms of a class, or 0 to choose that
 */
public record ClassifierSize(int[] classSizes, int width, int givenAtoms) {
  /** The search for a kernel uses at most this many rows, as it costs their cube. */
  public static final int SEARCHED_ROWS = 450;

  /** Rows of up to so many columns are cheap to compare, and may have a metric and more atoms. */
  public static final int NARROW = 300;

  /** Rows whose similarities to the atoms are held at once. */
  public static final int ROWS_PER_BLOCK = 2048;

  /**
   * The regression costs the square of the atoms for each row. They number so many for each class,
   * within the two bounds.
   */
  private static final int ATOMS_PER_CLASS = 40;

  private static final int FEWEST_ATOMS = 1200;
  private static final int MOST_ATOMS = 2000;

  /**
   * Narrow rows get GROWTH·√rows atoms if that is more. Boosted trees take longer for each further
   * class, and within their time several classes can have half of the rows, up to 1000·√classes.
   */
  private static final double GROWTH = 6;

  private static final int MOST_NARROW_ATOMS = 3000;

  /**
   * So many rows, or a sixteenth of all if that is more, but at most a fifth of a class, judge the
   * fit.
   */
  private static final int JUDGING_ROWS = 600;

  private static final int MOST_JUDGING_ROWS = 5000;

  /** The threads' buffers, and the classes that a first fit loads. */
  private static final double FIXED_BYTES = 6 << 20;

  /** The most atoms of a class. */
  public int atomsPerClass() {
    int usual = Math.min(MOST_ATOMS, Math.max(FEWEST_ATOMS, ATOMS_PER_CLASS * classSizes.length));
    double several =
        classSizes.length > 2 ? Math.min(rows() / 2.0, 1000 * Math.sqrt(classSizes.length)) : 0;
    double grown =
        width <= NARROW
            ? Math.min(MOST_NARROW_ATOMS, Math.max(several, GROWTH * Math.sqrt(rows())))
            : 0;
    return givenAtoms > 0 ? givenAtoms : quota(Math.max(usual, (int) grown));
  }

  /** The most rows that each class may give to stay within a total, and at least 1. */
  public int quota(int total) {
    return quota(classSizes, total);
  }

  /** The {@link #quota(int)} of classes of these sizes. */
  public static int quota(int[] sizes, int total) {
    int low = 1;
    for (int high = total; low < high; ) {
      int middle = (low + high + 1) / 2;
      if (Arrays.stream(sizes).map(size -> Math.min(middle, size)).sum() <= total) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Whether no class has more rows than it may have atoms. */
  public boolean hasFewRows() {
    return count(atomsPerClass()) == rows();
  }

  /** Whether every row is an atom, which under a given number of atoms none may be. */
  public boolean rowsAreAtoms() {
    return givenAtoms == 0 && hasFewRows();
  }

  /** How many of each class's rows are hidden from the atoms. A rare class gives its full share. */
  public int[] hiddenRows() {
    if (rowsAreAtoms()) {
      return new int[classSizes.length];
    }
    int[] fifths = Arrays.stream(classSizes).map(size -> size / 5).toArray();
    int most = quota(fifths, Math.min(MOST_JUDGING_ROWS, Math.max(JUDGING_ROWS, rows() / 16)));
    return Arrays.stream(fifths).map(fifth -> Math.min(fifth, most)).toArray();
  }

  /**
   * Throws unless the training has room, and names a heap that suffices.
   *
   * @param columns of a prepared row, which are at most twice the attributes
   * @param nonzeros of a mean row
   * @param threads 0 means all cores
   * @param more bytes that the caller is yet to take, such as those of the rows
   */
  public void require(int columns, double nonzeros, int threads, double more) {
    Heap.require(
        more + bytes(columns, nonzeros, threads),
        "lower ",
        Setting.ATOMS,
        ", or use fewer classes, rows or attributes");
  }

  /** What stays for the whole training, and the largest of its steps. */
  private double bytes(int columns, double nonzeros, int threads) {
    double n = rows();
    double c = classSizes.length;
    double s = count(quota(SEARCHED_ROWS));
    double m = atoms();
    int cores = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    // Rows are held dense if a fifth of their values are nonzero.
    double row = 64 + (width <= NARROW ? 4.0 * columns : Math.min(4.0 * columns, 40 * nonzeros));
    double targets = 8 * c * n;
    // An attribute has up to 49 knots and levels, and few where it is mostly 0.
    double lasting =
        FIXED_BYTES
            + 200 * n
            + 1200.0 * Math.min(columns, 50 * nonzeros)
            + 400.0 * columns
            + n * row
            + targets
            + 24 * c * s
            + 4 * s * s;
    // Up to ten candidates, also of the halves, keep their rows, distances and scores, and two fits
    // run side by side.
    double search = s * (8 * row + 8.0 * columns) + 64 * s * s + 160 * c * s;
    double learning =
        rowsAreAtoms()
            ? 0
            : n * row + (4 * m + Math.min(c, cores) * 32 * Math.min(m, atomsPerClass())) * columns;
    int hidden = Arrays.stream(hiddenRows()).sum();
    double judges = hidden > 0 ? hidden : n;
    double regression =
        (rowsAreAtoms() ? 32 * m * m : 32 * m * m + 16 * m * Math.min(n, ROWS_PER_BLOCK) + n * row)
            + 2 * targets
            + (8 * m + 80 * c) * judges
            + 32 * c * m;
    double saving = 36 * m * columns + 48 * c * m;
    return lasting
        + StatUtils.max(new double[] {search, learning, 20 * m * columns + regression, saving});
  }

  /** At most so many atoms in all. Under a given number, each stands for at least two rows. */
  public int atoms() {
    return givenAtoms == 0
        ? count(atomsPerClass())
        : Arrays.stream(classSizes).map(size -> Math.min(givenAtoms, (size + 1) / 2)).sum();
  }

  private int rows() {
    return count(Integer.MAX_VALUE);
  }

  /** The rows that the classes give if each gives at most so many. */
  private int count(int most) {
    return Arrays.stream(classSizes).map(size -> Math.min(most, size)).sum();
  }
}
