package cnsc.spi;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How large a classifier's training is, which follows from the sizes of its classes. The learner
 * asks for all the heap that it needs at once, and so can a host before it loads the rows.
 *
 * @param classSizes the rows of each class; for a numeric class, one entry with all rows
 * @param givenAtoms the most atoms of a class, or 0 to choose that
 */
public record ClassifierSize(int[] classSizes, int givenAtoms) {
  /** The search for a kernel uses at most this many rows, as it costs their cube. */
  public static final int SEARCHED_ROWS = 450;

  /** Rows whose similarities to the atoms are held at once. */
  public static final int ROWS_PER_BLOCK = 2048;

  /**
   * The regression costs the square of the atoms for each row. They number so many for each class,
   * within the two bounds.
   */
  private static final int ATOMS_PER_CLASS = 40;

  private static final int FEWEST_ATOMS = 1200;
  private static final int MOST_ATOMS = 2000;

  /** So many rows, but at most a fifth, are hidden from the atoms to judge the fit. */
  private static final double JUDGING_ROWS = 600;

  /** The threads' buffers, and the classes that a first fit loads. */
  private static final double FIXED_BYTES = 6 << 20;

  /** The most atoms of a class. */
  public int atomsPerClass() {
    int usual = Math.min(MOST_ATOMS, Math.max(FEWEST_ATOMS, ATOMS_PER_CLASS * classSizes.length));
    return givenAtoms > 0 ? givenAtoms : quota(usual);
  }

  /** The most rows that each class may give to stay within a total, and at least 1. */
  public int quota(int total) {
    int most = 1;
    while (most < total && count(most + 1) <= total) {
      most++;
    }
    return most;
  }

  /** Whether no class has more rows than it may have atoms. */
  public boolean hasFewRows() {
    return count(atomsPerClass()) == rows();
  }

  /** Whether every row is an atom, which under a given number of atoms none may be. */
  public boolean rowsAreAtoms() {
    return givenAtoms == 0 && hasFewRows();
  }

  /** The share of each class's rows that is hidden from its atoms. */
  public double hiddenShare() {
    return rowsAreAtoms() ? 0 : Math.min(0.2, JUDGING_ROWS / rows());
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
    double row = 64 + Math.min(4.0 * columns, 40 * nonzeros);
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
    double judges =
        hiddenShare() * Arrays.stream(classSizes).max().orElse(0) >= 1 ? JUDGING_ROWS : n;
    double regression =
        (rowsAreAtoms() ? 32 * m * m : 48 * m * m + 16 * m * Math.min(n, ROWS_PER_BLOCK))
            + 2 * targets
            + (28 * m + 40 * c) * judges
            + 32 * c * m;
    double saving = 36 * m * columns + 48 * c * m;
    return lasting
        + StatUtils.max(new double[] {search, learning, 20 * m * columns + regression, saving});
  }

  /** At most so many atoms in all. Under a given number, each stands for at least two rows. */
  private int atoms() {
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
