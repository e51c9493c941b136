package cnsc.internal.task.cluster;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.Scale;
import cnsc.spi.NearestNeighbours;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** Makes rows comparable: scaled as in the fit, with one value for each attribute and no gaps. */
final class ScaledRows {
  private ScaledRows() {}

  static SparseVector[] of(Table table, int[] indices, Preparation preparation) {
    SparseVector[] rows = scaled(table, indices, preparation);
    return Arrays.stream(rows).anyMatch(ScaledRows::hasGaps) ? filled(rows, table.width()) : rows;
  }

  /**
   * Rows get unit length, as clusters are of directions. Ranges and labels keep their values, so
   * that rounding stays visible; their lengths differ by √2 at most, and longer rows are strays.
   */
  private static SparseVector[] scaled(Table table, int[] indices, Preparation preparation) {
    boolean keepsValues =
        preparation.scale() == Scale.RANGE
            || IntStream.range(0, table.width()).allMatch(table::isIndicator);
    Row row = new Row();
    double[] lengths = new double[indices.length];
    for (int i = 0; keepsValues && i < indices.length; i++) {
      table.read(indices[i], row);
      preparation.apply(row);
      lengths[i] = row.length();
    }
    double longest = Math.sqrt(2) * StatUtils.percentile(lengths, 50);
    SparseVector[] scaled = new SparseVector[indices.length];
    for (int i = 0; i < indices.length; i++) {
      table.read(indices[i], row);
      preparation.apply(row);
      if (!keepsValues) {
        row.normalise();
      } else if (lengths[i] > longest && longest > 0) {
        row.divide(lengths[i] / longest);
      }
      scaled[i] =
          preparation.split().length == 0
              ? row.rounded()
              : SparseVector.of(
                  Vectors.toFloats(preparation.joinSigns(row.toArray(preparation.width()))));
    }
    return scaled;
  }

  /**
   * Fills a row's gaps from the rows that are nearest in its other values. The columns' means would
   * make a cluster of the rows that lack the same value.
   */
  private static SparseVector[] filled(SparseVector[] rows, int width) {
    double[] means = observedMeans(rows, width);
    SparseVector[] donors =
        Arrays.stream(rows).map(row -> filled(row, means)).toArray(SparseVector[]::new);
    Distances distances = new Distances(donors, width);
    SparseVector[] whole = rows.clone();
    for (int i = 0; i < rows.length; i++) {
      if (hasGaps(rows[i])) {
        double[] closeness = MathArrays.scale(-1, distances.from(rows[i]));
        int[] nearest = NearestNeighbours.largest(closeness, Graph.NEIGHBOURS);
        double[] mean = new double[width];
        Arrays.stream(nearest).forEach(j -> donors[j].addTo(1.0 / nearest.length, mean));
        whole[i] = filled(rows[i], mean);
      }
    }
    return whole;
  }

  private static SparseVector filled(SparseVector row, double[] byColumn) {
    float[] values = row.values().clone();
    for (int t = 0; t < values.length; t++) {
      values[t] = Float.isNaN(values[t]) ? (float) byColumn[row.columns()[t]] : values[t];
    }
    return new SparseVector(row.columns(), values);
  }

  private static double[] observedMeans(SparseVector[] rows, int width) {
    Distances byColumn = new Distances(rows, width);
    return IntStream.range(0, width)
        .mapToObj(a -> Arrays.copyOf(Vectors.toDoubles(byColumn.column(a).values()), rows.length))
        .mapToDouble(values -> Arrays.stream(values).filter(Double::isFinite).average().orElse(0))
        .toArray();
  }

  private static boolean hasGaps(SparseVector row) {
    return Double.isNaN(row.squaredLength());
  }
}
