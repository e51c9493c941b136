package cnsc.spark;

import cnsc.spi.Matching;
import cnsc.spi.Row;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** Turns vectors of one width into rows of the columns that are coded, on an executor. */
record VectorReader(int width, Matching matching) implements Serializable {
  void read(@Nullable Vector vector, Supplier<String> place, Row row) {
    if (vector == null || vector.size() != width) {
      String found = vector == null ? "is null" : "has " + vector.size() + " values";
      throw new IllegalArgumentException(
          "The vector in %s %s, and %s values are expected: drop or correct the row."
              .formatted(place.get(), found, width));
    }
    if (vector instanceof SparseVector sparse) {
      row.startSparse();
      for (int t = 0; t < sparse.indices().length; t++) {
        double value = sparse.values()[t];
        row.add(sparse.indices()[t], Row.listed(value));
      }
    } else {
      System.arraycopy(vector.toArray(), 0, row.startDense(width), 0, width);
    }
    matching.apply(row);
  }
}
