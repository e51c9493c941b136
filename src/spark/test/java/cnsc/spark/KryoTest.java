package cnsc.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Spark's choice of serialiser changes no bit. */
class KryoTest {
  private static final double[][] MATRIX = Frames.planted(1000);

  /** Ten partitions make the sums meet in a shuffle. */
  private static double[][] codesUnder(String serialiser) throws IOException {
    try (SparkSession spark =
        Frames.session("local[2]").config("spark.serializer", serialiser).getOrCreate()) {
      assertThat(SparkEnv.get().serializer().getClass().getName()).isEqualTo(serialiser);
      Dataset<Row> data = Frames.frame(spark, Frames.rows(spark, MATRIX, 10));
      return Frames.codes(
          new CNSC().setAtoms(5).setOption("sample-rows", 300).fit(data).transform(data));
    }
  }

  @Test
  void kryoGivesTheBitsOfJavasSerialiser() throws IOException {
    assertThat(codesUnder(Frames.KRYO))
        .isDeepEqualTo(codesUnder("org.apache.spark.serializer.JavaSerializer"));
  }
}
