package cnsc.internal.linalg;

import java.util.Arrays;

/**
 * The nonzeros of a prepared row in single precision, in ascending columns; or of a code, in any
 * order.
 */
public record SparseVector(int[] columns, float[] values) {
  public static final SparseVector EMPTY = new SparseVector(new int[0], new float[0]);

  /** The same entries by column. */
  public static SparseVector[] transposed(SparseVector[] rows, int width) {
    int[] counts = new int[width];
    for (SparseVector row : rows) {
      for (int column : row.columns) {
        counts[column]++;
      }
    }
    SparseVector[] byColumn = new SparseVector[width];
    Arrays.setAll(byColumn, c -> new SparseVector(new int[counts[c]], new float[counts[c]]));
    for (int i = rows.length - 1; i >= 0; i--) {
      for (int t = 0; t < rows[i].columns.length; t++) {
        int column = rows[i].columns[t];
        counts[column]--;
        byColumn[column].columns[counts[column]] = i;
        byColumn[column].values[counts[column]] = rows[i].values[t];
      }
    }
    return byColumn;
  }

  /** Summed in double precision. */
  public double squaredLength() {
    double sum = 0;
    for (float value : values) {
      sum += (double) value * value;
    }
    return sum;
  }

  /** The number of entries to the left of a column. */
  public int entriesBefore(int column) {
    if (column == 0 || columns.length == 0 || columns[columns.length - 1] < column) {
      return column == 0 ? 0 : columns.length;
    }
    int found = Arrays.binarySearch(columns, column);
    return found >= 0 ? found : -found - 1;
  }

  public float dot(float[] dense) {
    float sum = 0;
    for (int t = 0; t < columns.length; t++) {
      sum += values[t] * dense[columns[t]];
    }
    return sum;
  }

  /** sums += factor · this. */
  public void addTo(double factor, double[] sums) {
    for (int t = 0; t < columns.length; t++) {
      sums[columns[t]] += factor * values[t];
    }
  }

  public void addSquares(double weight, double[] byColumn) {
    for (int t = 0; t < columns.length; t++) {
      byColumn[columns[t]] += weight * values[t] * values[t];
    }
  }

  /** With each column moved to its place, or dropped where that is negative. */
  public SparseVector moved(int[] placeOfColumn) {
    int[] places = new int[columns.length];
    float[] kept = new float[columns.length];
    int count = 0;
    for (int t = 0; t < columns.length; t++) {
      places[count] = placeOfColumn[columns[t]];
      kept[count] = values[t];
      count += ~places[count] >>> 31;
    }
    return new SparseVector(Arrays.copyOf(places, count), Arrays.copyOf(kept, count));
  }

  public boolean hasNegatives() {
    for (float value : values) {
      if (value < 0) {
        return true;
      }
    }
    return false;
  }
}
