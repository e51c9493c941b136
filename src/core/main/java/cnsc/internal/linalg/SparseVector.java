package cnsc.internal.linalg;

import java.util.Arrays;

/**
 * The nonzeros of a prepared row in single precision, in ascending columns; or of a code, in any
 * order.
 */
public record SparseVector(int[] columns, float[] values) {
  public static final SparseVector EMPTY = new SparseVector(new int[0], new float[0]);

  /** ‖v‖², summed in double precision. */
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

  /** A copy with each column moved to its place, or dropped where that is negative. */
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

  /** Adds factor · vᵀv to a matrix. */
  public void addOuterTo(double factor, double[][] matrix) {
    for (int t = 0; t < columns.length; t++) {
      addTo(factor * values[t], matrix[columns[t]]);
    }
  }

  /** The nonzero entries of an array. */
  public static SparseVector of(float[] all) {
    int[] places = new int[all.length];
    float[] kept = new float[all.length];
    int count = 0;
    for (int c = 0; c < all.length; c++) {
      places[count] = c;
      kept[count] = all[c];
      count += Vectors.oneIfNonzero(all[c]);
    }
    return new SparseVector(Arrays.copyOf(places, count), Arrays.copyOf(kept, count));
  }

  /** Multiplies each entry by its column's factor, in place. */
  public void scale(double[] byColumn) {
    for (int t = 0; t < columns.length; t++) {
      values[t] *= (float) byColumn[columns[t]];
    }
  }
}
