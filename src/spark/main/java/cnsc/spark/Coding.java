package cnsc.spark;

import cnsc.Drift;
import cnsc.Model;
import cnsc.Rows;
import cnsc.spi.Row;
import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Encodes one vector after another, on an executor. */
final class Coding implements UDF1<Vector, Vector> {
  private static final long serialVersionUID = 1;

  private final Broadcast<byte[]> saved;
  private final VectorReader reader;
  private transient @Nullable Model model;
  private transient @Nullable Drift drift;

  Coding(Broadcast<byte[]> saved, VectorReader reader) {
    this.saved = saved;
    this.reader = reader;
  }

  @Override
  public synchronized Vector call(Vector vector) throws IOException {
    if (model == null || drift == null) {
      model = Model.fromBytes(saved.value());
      drift = Drift.of(model);
    }
    Row row = new Row();
    reader.read(vector, () -> "a row", row);
    int width = reader.matching().width();
    Rows rows =
        row.isDense()
            ? Rows.of(new double[][] {row.toArray(width)})
            : Rows.sparse(
                width,
                new int[][] {Arrays.copyOf(row.columns(), row.count())},
                new double[][] {Arrays.copyOf(row.values(), row.count())});
    double[] code = model.encoding(rows, 1).code(0);
    drift.check(rows).ifPresent(warning -> LoggerFactory.getLogger(CNSCModel.class).warn(warning));
    return Vectors.dense(code);
  }
}
