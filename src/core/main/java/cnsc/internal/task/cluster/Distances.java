package cnsc.internal.task.cluster;

import cnsc.internal.linalg.SparseVector;
import java.util.Arrays;

/** Some rows, held by column, so that a distance costs only the values that two rows share. */
final class Distances {
  private final SparseVector[] columns;
  private final double[] squaredLengths;

  Distances(SparseVector[] rows, int width) {
    columns = transposed(rows, width);
    squaredLengths = Arrays.stream(rows).mapToDouble(SparseVector::squaredLength).toArray();
  }

  SparseVector column(int column) {
    return columns[column];
  }

  /** The squared distance of each row from another one, in the columns where that has no gap. */
  double[] from(SparseVector other) {
    double[] distances = squaredLengths.clone();
    double own = 0;
    for (int t = 0; t < other.columns().length; t++) {
      double value = other.values()[t];
      if (Double.isNaN(value)) {
        columns[other.columns()[t]].addSquares(-1, distances);
      } else {
        columns[other.columns()[t]].addTo(-2 * value, distances);
        own += value * value;
      }
    }
    for (int i = 0; i < distances.length; i++) {
      distances[i] += own;
    }
    return distances;
  }

  private static SparseVector[] transposed(SparseVector[] rows, int width) {
    int[] counts = new int[width];
    Arrays.stream(rows).forEach(row -> Arrays.stream(row.columns()).forEach(a -> counts[a]++));
    SparseVector[] columns = new SparseVector[width];
    Arrays.setAll(columns, a -> new SparseVector(new int[counts[a]], new float[counts[a]]));
    for (int i = rows.length - 1; i >= 0; i--) {
      for (int t = 0; t < rows[i].columns().length; t++) {
        int a = rows[i].columns()[t];
        counts[a]--;
        columns[a].columns()[counts[a]] = i;
        columns[a].values()[counts[a]] = rows[i].values()[t];
      }
    }
    return columns;
  }
}
