package cnsc.spi;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A reusable buffer for one row: either a value for every column, or ascending columns with values.
 */
public final class Row {
  /**
   * A zero that a sparse file or vector lists. It is a value even where zeros are missing, and in
   * all arithmetic it is 0.
   */
  public static final double LISTED_ZERO = -0.0;

  private double[] values = {};
  private int[] columns = {};
  private int count;
  private boolean dense;

  /** Starts a dense row, and returns the array whose first {@code width} entries are to be set. */
  public double[] startDense(int width) {
    if (values.length < width) {
      values = new double[width];
    }
    dense = true;
    count = width;
    return values;
  }

  /** Starts a sparse row, which {@link #add} fills. */
  public void startSparse() {
    dense = false;
    count = 0;
  }

  /** Appends a value to a sparse row, in a column beyond all earlier ones. */
  public void add(int column, double value) {
    if (count >= columns.length) {
      columns = Arrays.copyOf(columns, 2 * count + 16);
      values = Arrays.copyOf(values, Math.max(values.length, columns.length));
    }
    columns[count] = column;
    values[count++] = value;
  }

  /** Starts a sparse row of so many entries, to be set in {@link #columns} and {@link #values}. */
  public void startSparse(int entries) {
    dense = false;
    count = entries;
    columns = columns.length < count ? new int[2 * count] : columns;
    values = values.length < columns.length ? Arrays.copyOf(values, columns.length) : values;
  }

  /** Makes it a sparse row with copies of these entries. */
  public void setSparse(int[] newColumns, double[] newValues) {
    startSparse(newColumns.length);
    System.arraycopy(newColumns, 0, columns, 0, count);
    System.arraycopy(newValues, 0, values, 0, count);
  }

  /**
   * Takes the form that is the smaller for a row of so many columns. A sparse one has no zeros but
   * {@link #LISTED_ZERO}.
   */
  public void compact(int width) {
    int nonzeros = 0;
    for (int t = 0; t < count; t++) {
      nonzeros += isListed(values[t]) ? 1 : 0;
    }
    if (3L * nonzeros <= 2L * width) {
      dropZeros();
    } else if (!dense || count != width) {
      makeDense(width);
    }
  }

  /** Lists a value for each of so many columns. */
  public void makeDense(int width) {
    System.arraycopy(toArray(width), 0, startDense(width), 0, width);
  }

  /** Makes the row a sparse one that lists no zeros but {@link #LISTED_ZERO}. */
  public void dropZeros() {
    drop(false);
  }

  /** Makes the row a sparse one that lists no NaN, and no zeros but {@link #LISTED_ZERO}. */
  public void dropZerosAndGaps() {
    drop(true);
  }

  private void drop(boolean gapsToo) {
    boolean wasDense = dense;
    startSparse(count);
    int kept = 0;
    for (int t = 0; t < count; t++) {
      double value = values[t];
      columns[kept] = wasDense ? t : columns[t];
      values[kept] = value;
      kept += isListed(value) && !(gapsToo && Double.isNaN(value)) ? 1 : 0;
    }
    count = kept;
  }

  /** The value for an entry that sparse data lists, so that a 0 stays a value among gaps. */
  public static double listed(double value) {
    return value == 0 ? LISTED_ZERO : value;
  }

  /** Whether a value is anything but the zero that sparse rows leave out. */
  public static boolean isListed(double value) {
    return Double.doubleToRawLongBits(value) != 0;
  }

  /** Puts the entries of a sparse row, added in any order, into the order of their columns. */
  public void sort() {
    int ordered = 1;
    while (ordered < count && columns[ordered - 1] < columns[ordered]) {
      ordered++;
    }
    if (ordered >= count) {
      return;
    }
    long[] keys = new long[count];
    for (int t = 0; t < count; t++) {
      keys[t] = (long) columns[t] << Integer.SIZE | t;
    }
    Arrays.sort(keys);
    double[] unsorted = Arrays.copyOf(values, count);
    for (int t = 0; t < count; t++) {
      columns[t] = (int) (keys[t] >> Integer.SIZE);
      values[t] = unsorted[(int) keys[t]];
    }
  }

  /** The number of entries, some of which may be zero. */
  public int count() {
    return count;
  }

  public int column(int entry) {
    return dense ? entry : columns[entry];
  }

  public double value(int entry) {
    return values[entry];
  }

  /** Throws if this row, as the table gave it, has an infinite value. */
  public void requireFinite(Table table, int index) {
    for (int t = 0; t < count; t++) {
      requireFinite(table, index, t);
    }
  }

  /** Throws if one entry is infinite. */
  public void requireFinite(Table table, int index, int entry) {
    if (Double.isInfinite(values[entry])) {
      throw Refusal.format(
          "The value in %s is infinite: make it finite or missing, or leave the attribute out.",
          table.describeCell(index, column(entry)));
    }
  }

  /** A copy with all its zeros. */
  public double[] toArray(int width) {
    double[] all = new double[width];
    for (int t = 0; t < count; t++) {
      all[column(t)] = values[t];
    }
    return all;
  }

  /** The value in a column, which is 0 if a sparse row does not list it. */
  public double valueIn(int column) {
    int entry = isDense() ? column : Arrays.binarySearch(columns(), 0, count(), column);
    return entry < 0 || entry >= count() ? 0 : value(entry);
  }

  public boolean isDense() {
    return dense;
  }

  public double[] values() {
    return values;
  }

  /** Those of a sparse row's entries. */
  public int[] columns() {
    return columns;
  }

  public int nonzeros() {
    int nonzeros = 0;
    for (int t = 0; t < count; t++) {
      nonzeros += values[t] != 0 ? 1 : 0;
    }
    return nonzeros;
  }

  /** The largest absolute value among the observed ones. */
  public double peak() {
    double largest = 0;
    for (int t = 0; t < count; t++) {
      largest = Math.abs(values[t]) > largest ? Math.abs(values[t]) : largest;
    }
    return largest;
  }

  /** The Euclidean length of the observed values, safe from overflow in the squares. */
  public double length() {
    double plain = squaredLength();
    if (plain > Float.MIN_NORMAL && plain < Float.MAX_VALUE) {
      return Math.sqrt(plain);
    }
    double largest = peak();
    double sum = 0;
    for (int t = 0; t < count; t++) {
      double ratio = values[t] / largest;
      sum += Double.isNaN(ratio) ? 0 : ratio * ratio;
    }
    return largest * Math.sqrt(sum);
  }

  /**
   * Scales the observed values to unit length, if they have any, and returns the length that they
   * had.
   */
  public double normalise() {
    double length = length();
    if (length > 0 && length < Double.POSITIVE_INFINITY) {
      divide(length);
    }
    return length;
  }

  public void divide(double divisor) {
    for (int t = 0; t < count; t++) {
      values[t] /= divisor;
    }
  }

  /** Of the observed values, for a row that is prepared and so cannot overflow. */
  public double squaredLength() {
    double sum = 0;
    for (int t = 0; t < count; t++) {
      sum += Double.isNaN(values[t]) ? 0 : values[t] * values[t];
    }
    return sum;
  }

  /** Lengthens a dense row with zeros. */
  public void widen(int width) {
    if (values.length < width) {
      values = Arrays.copyOf(values, width);
    }
    Arrays.fill(values, count, width, 0);
    count = width;
  }

  /** Sets a column beyond the row's former width; a sparse row takes them in ascending order. */
  public void append(int column, double value) {
    if (dense) {
      values[column] = value;
    } else {
      add(column, value);
    }
  }

  /** This row in single precision, without its zeros. */
  public SparseVector rounded() {
    int[] places = new int[count];
    float[] singles = new float[count];
    int kept = 0;
    for (int t = 0; t < count; t++) {
      float value = (float) values[t];
      places[kept] = column(t);
      singles[kept] = value;
      kept += Vectors.oneIfNonzero(value);
    }
    return kept == count
        ? new SparseVector(places, singles)
        : new SparseVector(Arrays.copyOf(places, kept), Arrays.copyOf(singles, kept));
  }

  /** Replaces each gap by its column's value. */
  public void fillGaps(double[] byColumn) {
    for (int t = 0; t < count; t++) {
      values[t] = Double.isNaN(values[t]) ? byColumn[column(t)] : values[t];
    }
  }

  public boolean hasGaps() {
    for (int t = 0; t < count; t++) {
      if (Double.isNaN(values[t])) {
        return true;
      }
    }
    return false;
  }

  /** The entries that are NaN. */
  public int[] gaps() {
    return hasGaps()
        ? IntStream.range(0, count).filter(t -> Double.isNaN(values[t])).toArray()
        : new int[0];
  }
}
