package cnsc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fits on two executor processes under Kryo, from a sample of a twentieth of the rows. */
class ClusterIT {
  private static final double[][] MATRIX = Frames.planted(8000);

  @Test
  void partitionsAndFailuresDoNotMatter(@TempDir Path folder) throws IOException {
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    double alone = Cnsc.fit(Rows.of(MATRIX), Options.builder().atoms(5).build()).loss();
    CNSC estimator = new CNSC().setAtoms(5).setOption("sample-rows", 400);
    try (SparkSession spark =
        Frames.session("local-cluster[2,1,1024]")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.serializer", Frames.KRYO)
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
            .getOrCreate()) {
      for (int partitions : new int[] {1, 4, 16}) {
        CNSCModel model =
            estimator.fit(Frames.frame(spark, Frames.rows(spark, MATRIX, partitions)));
        System.out.println(
            partitions + " partitions: " + model.loss() / alone + " times one machine's loss");
        assertThat(model.loss()).isCloseTo(alone, withinPercentage(1));
        model.toFile(folder.resolve(partitions + ".cnsc"));
      }
      String failures = folder.resolve("failures").toString();
      JavaRDD<Row> failing = Frames.rows(spark, MATRIX, 4).map(row -> failOnce(row, failures));
      estimator.fit(Frames.frame(spark, failing)).toFile(folder.resolve("failing.cnsc"));
      assertThat(folder.resolve("failing.cnsc")).hasSameBinaryContentAs(folder.resolve("4.cnsc"));
      assertThat(Files.readAllLines(Path.of(failures)))
          .as("one for each pass")
          .hasSizeGreaterThanOrEqualTo(4);
    }
  }

  /** In every pass, the second partition's first attempt dies part of the way through. */
  private static Row failOnce(Row row, String log) throws IOException {
    if (TaskContext.getPartitionId() == 1
        && TaskContext.get().attemptNumber() == 0
        && row.getInt(1) == 2) {
      Files.writeString(
          Path.of(log), "failed\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      throw new IllegalStateException("A planned failure.");
    }
    return row;
  }
}
