package cnsc.spark;

import cnsc.Nominal;
import cnsc.Schema;
import cnsc.spi.HeldRows;
import cnsc.spi.Matching;
import cnsc.spi.Pass;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Source;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A data set as the core passes over it. Sums meet in a tree of fixed shape, so that neither timing
 * nor a repeated task changes a bit.
 *
 * @param rows each with its vector and its weight
 */
record Partitions(JavaRDD<org.apache.spark.sql.Row> rows, VectorReader reader) implements Source {
  /** The most sums that meet in one place, the driver included. */
  private static final int FAN_IN = 8;

  /** A row's place is its partition, above so many bits of its number there. */
  private static final int ROW_BITS = 40;

  static Partitions of(
      Dataset<?> data,
      String vectors,
      @Nullable String weights,
      List<String> names,
      Nominal nominal) {
    Dataset<org.apache.spark.sql.Row> chosen =
        data.select(
            VectorColumns.column(vectors),
            (weights == null || weights.isEmpty()
                    ? functions.lit(1)
                    : VectorColumns.column(weights))
                .cast("double"));
    List<org.apache.spark.sql.Row> first = chosen.takeAsList(1);
    if (first.isEmpty() || first.get(0).isNullAt(0)) {
      throw new IllegalArgumentException(
          "There is nothing to learn from: the data has no rows, or its first vector is null.");
    }
    int width = first.get(0).<Vector>getAs(0).size();
    Schema present =
        VectorColumns.schema(
            data.schema().apply(vectors), width, names, attribute -> attribute.as(nominal.role()));
    return new Partitions(
        chosen.javaRDD(), new VectorReader(present.attributes().size(), Matching.of(present)));
  }

  @Override
  public Schema schema() {
    return reader.matching().schema();
  }

  @Override
  public HeldRows.Places places() {
    return Partitions::describe;
  }

  /** Spark gives each task one core, whatever the number of threads. */
  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    Broadcast<byte[]> shared =
        JavaSparkContext.fromSparkContext(rows.context()).broadcast(Bytes.of(pass));
    // The tasks must not capture this record, which is not serialisable.
    VectorReader vectors = reader;
    try {
      JavaRDD<Tuple2<Integer, byte[]>> sums =
          rows.mapPartitionsWithIndex(
              (partition, part) -> {
                S sum = sum(Bytes.<Pass<S>>to(shared.value()), vectors, partition, part);
                return List.of(new Tuple2<>(partition, Bytes.of(sum))).iterator();
              },
              false);
      while (sums.getNumPartitions() > FAN_IN) {
        JavaPairRDD<Integer, Iterable<Tuple2<Integer, byte[]>>> groups =
            sums.groupBy(sum -> sum._1() / FAN_IN, (sums.getNumPartitions() + FAN_IN - 1) / FAN_IN);
        sums =
            groups.map(
                group ->
                    new Tuple2<>(
                        group._1(),
                        Bytes.of(merged(Bytes.<Pass<S>>to(shared.value()), group._2()))));
      }
      return merged(pass, sums.collect());
    } finally {
      shared.destroy();
    }
  }

  private static <S extends Serializable> S sum(
      Pass<S> pass, VectorReader reader, int partition, Iterator<org.apache.spark.sql.Row> part) {
    S sum = pass.empty();
    Row values = new Row();
    long next = (long) partition << ROW_BITS;
    try {
      while (part.hasNext()) {
        HeldRows block = new HeldRows(reader.matching().schema(), Partitions::describe);
        while (part.hasNext() && !block.isFull()) {
          org.apache.spark.sql.Row row = part.next();
          long place = next++;
          reader.read(row.<Vector>getAs(0), () -> describe(place), values);
          double weight = row.isNullAt(1) ? Double.NaN : row.getDouble(1);
          block.add(HeldRows.hold(values, reader.matching().width(), place, weight));
        }
        pass.add(block, sum, 1);
      }
    } catch (Refusal refusal) {
      throw refusal.spelt(SettingParams.SPELLING);
    }
    return sum;
  }

  private static <S extends Serializable> S merged(
      Pass<S> pass, Iterable<Tuple2<Integer, byte[]>> parts) {
    S sum = pass.empty();
    StreamSupport.stream(parts.spliterator(), false)
        .sorted(Comparator.comparing(Tuple2::_1))
        .forEach(part -> pass.merge(Bytes.to(part._2()), sum));
    return sum;
  }

  private static String describe(long place) {
    return "row " + (place % (1L << ROW_BITS) + 1) + " of partition " + (place >> ROW_BITS);
  }
}
