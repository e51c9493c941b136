package cnsc.spark;

import cnsc.Model;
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
  private final VectorReader reader;
  private transient @Nullable Model model;

  Coding(Broadcast<byte[]> saved, VectorReader reader) {
    this.saved = saved;
    this.reader = reader;
  }

  @Override
  public synchronized Vector call(Vector vector) throws IOException {
    if (model == null) {
      model = Model.fromBytes(saved.value());
    }
    Row row = new Row();
    reader.read(vector, () -> "a row", row);
    int count = row.count();
    return Vectors.dense(
        row.isDense()
            ? model.encode(row.toArray(reader.matching().width()))
            : model.encode(
                Arrays.copyOf(row.columns(), count), Arrays.copyOf(row.values(), count)));
  }
}
