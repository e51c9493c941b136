package cnsc.spark;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Sessions on loopback, and planted data for them. */
final class Frames {
  static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  private Frames() {}

  static SparkSession.Builder session(String master) {
    return SparkSession.builder()
        .master(master)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.warehouse.dir", "target/warehouse");
  }

  /** Noisy mixes of five overlapping atoms. */
  static double[][] planted(int rows) {
    Random random = new Random(1);
    return Stream.generate(() -> random.doubles(5).map(code -> Math.max(0, code - 0.4)).toArray())
        .limit(rows)
        .map(
            code ->
                IntStream.range(0, 30)
                    .mapToDouble(
                        c ->
                            Math.max(
                                0, code[c % 5] + code[c / 6] / 2 + 0.1 * random.nextGaussian()))
                    .toArray())
        .toArray(double[][]::new);
  }

  /** Every other vector is sparse, and row i has the weight 1 + i mod 3. */
  static JavaRDD<Row> rows(SparkSession spark, double[][] matrix, int partitions) {
    List<Row> rows =
        IntStream.range(0, matrix.length)
            .mapToObj(
                i ->
                    RowFactory.create(
                        i % 2 == 0 ? Vectors.dense(matrix[i]) : Vectors.dense(matrix[i]).toSparse(),
                        1 + i % 3))
            .toList();
    return JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions);
  }

  static Dataset<Row> frame(SparkSession spark, JavaRDD<Row> rows) {
    return spark.createDataFrame(
        rows, new StructType().add("features", SQLDataTypes.VectorType()).add("weight", "int"));
  }

  static double[][] codes(Dataset<Row> coded) {
    return coded.select("codes").collectAsList().stream()
        .map(row -> row.<Vector>getAs(0).toArray())
        .toArray(double[][]::new);
  }
}
