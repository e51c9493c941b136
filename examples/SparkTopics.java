import cnsc.spark.CNSC;
import cnsc.spark.CNSCModel;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.CountVectorizer;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.feature.RegexTokenizer;
import org.apache.spark.ml.feature.StopWordsRemover;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A job for spark-submit, which codes each line of a text file by three topics. */
public final class SparkTopics {
  private SparkTopics() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().appName("CNSC topics").getOrCreate();
    spark.sparkContext().setLogLevel("WARN");
    Dataset<Row> lines = spark.read().text(arguments[0]).cache();
    PipelineStage[] stages = {
      new RegexTokenizer().setInputCol("value").setOutputCol("all").setPattern("\\W+"),
      new StopWordsRemover().setInputCol("all").setOutputCol("words"),
      new CountVectorizer().setInputCol("words").setOutputCol("features").setMinDF(2)
    };
    PipelineModel counter = new Pipeline().setStages(stages).fit(lines);
    String[] words = ((CountVectorizerModel) counter.stages()[2]).vocabulary();
    Dataset<Row> counts = counter.transform(lines).cache();
    CNSCModel topics = new CNSC().setAtoms(3).setAttributeNames(words).fit(counts);
    System.out.println(topics.summary());
    topics.transform(counts).select("value", "codes").show(6, false);
    spark.stop();
  }
}
