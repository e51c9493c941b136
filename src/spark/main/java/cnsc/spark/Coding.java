package cnsc.spark;

import cnsc.internal.data.HeldRows;
import cnsc.internal.data.Matching;
import cnsc.internal.data.Row;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.RowEncoder;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/** Encodes one vector after another, on an executor. */
final class Coding implements UDF1<Vector, Vector> {
  private static final long serialVersionUID = 1;

  private final Broadcast<Dictionary> dictionary;
  private final Matching matching;
  private final int inputWidth;
  private transient @Nullable RowEncoder encoder;

  Coding(Broadcast<Dictionary> dictionary, Matching matching, int inputWidth) {
    this.dictionary = dictionary;
    this.matching = matching;
    this.inputWidth = inputWidth;
  }

  @Override
  public synchronized Vector call(Vector vector) {
    if (encoder == null) {
      encoder = new Encoder(dictionary.value()).forSingleRows();
    }
    Row row = new Row();
    VectorColumns.read(vector, inputWidth, () -> "a row", row);
    matching.apply(row);
    HeldRows one = new HeldRows(matching.width(), List.of(), place -> "a row");
    one.add(HeldRows.hold(row, matching.width(), 0, 1));
    return Vectors.dense(encoder.encode(one, 0).code());
  }
}
