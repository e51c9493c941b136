package cnsc.spark;

import cnsc.Model;
import cnsc.spi.Matching;
import cnsc.spi.Row;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/** Encodes one vector after another, on an executor. */
final class Coding implements UDF1<Vector, Vector> {
  private static final long serialVersionUID = 1;

  private final Broadcast<byte[]> saved;
  private final Matching matching;
  private final int inputWidth;
  private transient @Nullable Model model;

  Coding(Broadcast<byte[]> saved, Matching matching, int inputWidth) {
    this.saved = saved;
    this.matching = matching;
    this.inputWidth = inputWidth;
  }

  @Override
  public synchronized Vector call(Vector vector) throws IOException {
    if (model == null) {
      model = Model.fromBytes(saved.value());
    }
    Row row = new Row();
    VectorColumns.read(vector, inputWidth, () -> "a row", row);
    matching.apply(row);
    int count = row.count();
    return Vectors.dense(
        row.isDense()
            ? model.encode(row.toArray(matching.width()))
            : model.encode(
                Arrays.copyOf(row.columns(), count), Arrays.copyOf(row.values(), count)));
  }
}
