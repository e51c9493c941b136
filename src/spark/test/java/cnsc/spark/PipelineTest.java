package cnsc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.Units;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.CountVectorizer;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.ml.tuning.TrainValidationSplit;
import org.apache.spark.ml.tuning.TrainValidationSplitModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The estimator and the model on two local cores. */
class PipelineTest {
  private static final SparkSession SPARK = Frames.session("local[2]").getOrCreate();
  private static final double[][] MATRIX = Frames.planted(300);

  private final Dataset<Row> data = Frames.frame(SPARK, Frames.rows(SPARK, MATRIX, 2));

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SPARK.stop();
  }

  private static List<String> codeNames(StructType schema) {
    return VectorColumns.schema(schema.apply("codes"), 0, List.of(), nominal -> nominal)
        .columnNames();
  }

  @Test
  void aTaskWarnsOnceOfChangedValues() {
    CNSCModel model = new CNSC().setAtoms(2).fit(data);
    double[][] shifted = Frames.planted(50);
    Stream.of(shifted).forEach(row -> row[0] += 1e6);
    StringWriter text = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("test").setTarget(text).build();
    Logger log = (Logger) LogManager.getLogger(CNSCModel.class);
    appender.start();
    log.addAppender(appender);
    log.setLevel(Level.WARN);
    try {
      Frames.codes(model.transform(data));
      assertThat(text.toString()).isEmpty();
      Frames.codes(model.transform(Frames.frame(SPARK, Frames.rows(SPARK, shifted, 1))));
    } finally {
      log.removeAppender(appender);
    }
    assertThat(text.toString()).containsOnlyOnce("differs from the training data");
  }

  @Test
  void aRowOfTotalsIsLeftOutUnlessTheGuessIsOff() {
    double[][] rows = {{1, 2, 1}, {2, 5, 1}, {8, 11, 9}, {4, 1, 2}, {1, 3, 5}};
    Dataset<Row> totalled = Frames.frame(SPARK, Frames.rows(SPARK, rows, 2));
    assertThat(new CNSC().setAtoms(2).fit(totalled).summary()).contains("from 4 rows", "Totals:");
    assertThat(new CNSC().setAtoms(2).setOption("totals", "none").fit(totalled).summary())
        .contains("from 5 rows");
  }

  @Test
  void indexedLabelsAreCodedAsInTheOtherHostsOrLeftOut() throws IOException {
    Object[][] cells =
        IntStream.range(0, 40)
            .mapToObj(
                i -> new Object[] {i % 7 + 0.5, List.of("red", "blue", "red", "green").get(i % 4)})
            .toArray(Object[][]::new);
    Dataset<Row> table =
        SPARK.createDataFrame(
            Stream.of(cells).map(RowFactory::create).toList(),
            new StructType().add("x", "double").add("text", "string"));
    Function<String, Dataset<Row>> assembled =
        order ->
            new VectorAssembler()
                .setInputCols(new String[] {"x", "hue"})
                .setOutputCol("features")
                .transform(
                    new StringIndexer()
                        .setInputCol("text")
                        .setOutputCol("hue")
                        .setStringOrderType(order)
                        .fit(table)
                        .transform(table));
    Dataset<Row> indexed = assembled.apply("frequencyDesc");
    CNSCModel fitted = new CNSC().setAtoms(3).fit(indexed);
    fitted.toFile(folder.resolve("labels.cnsc"));
    new CNSC().setOption("nominal", "pass").fit(indexed).toFile(folder.resolve("numbers.cnsc"));
    Rows rows = Rows.labelled(List.of("x", "hue"), cells);
    double[][] expected = Cnsc.fit(rows, Options.builder().atoms(3).build()).encode(rows);

    assertThat(Model.load(folder.resolve("labels.cnsc")).encode(rows)).isDeepEqualTo(expected);
    assertThat(Frames.codes(fitted.transform(assembled.apply("alphabetAsc"))))
        .isDeepEqualTo(expected);
    assertThat(Model.load(folder.resolve("numbers.cnsc")).attributeNames()).containsExactly("x");
  }

  @Test
  void imagesGetACodeForEachAtomAndCell() throws IOException {
    CNSC estimator =
        new CNSC().setAtoms(5).setOption("patch", 3).setOption("image", "6x5").setOption("pool", 2);
    estimator.fit(data).save(folder + "/patches");
    CNSCModel model = CNSCModel.load(folder + "/patches");
    model.toFile(folder.resolve("patches.cnsc"));
    Dataset<Row> coded = model.transform(data);

    assertThat(codeNames(estimator.transformSchema(data.schema()))).isEmpty();
    assertThat(codeNames(coded.schema())).hasSize(20);
    assertThat(Frames.codes(coded))
        .isDeepEqualTo(Model.load(folder.resolve("patches.cnsc")).encode(Rows.of(MATRIX)));
  }

  @Test
  void aSavedPipelineGivesTheCodesOfEveryHost() throws IOException {
    CNSC estimator =
        new CNSC().setAtoms(5).setSeed(3).setWeightCol("weight").setOption("scale", "rows");
    new Pipeline().setStages(new PipelineStage[] {estimator}).save(folder + "/unfitted");
    Pipeline.load(folder + "/unfitted").fit(data).save(folder + "/fitted");
    PipelineModel loaded = PipelineModel.load(folder + "/fitted");

    double[] weights = IntStream.range(0, MATRIX.length).mapToDouble(i -> 1 + i % 3).toArray();
    Model local =
        Cnsc.fit(
            Rows.weighted(Rows.of(MATRIX), weights),
            Options.builder().atoms(5).seed(3).scale(Options.Scale.ROWS).build());
    assertThat(Frames.codes(loaded.transform(data))).isDeepEqualTo(local.encode(Rows.of(MATRIX)));
    ((CNSCModel) loaded.stages()[0]).toFile(folder.resolve("spark.cnsc"));
    assertThat(Model.load(folder.resolve("spark.cnsc")).atoms()).isDeepEqualTo(local.atoms());
    local.save(folder.resolve("local.cnsc"));
    assertThat(Frames.codes(CNSCModel.fromFile(folder.resolve("local.cnsc")).transform(data)))
        .isDeepEqualTo(local.encode(Rows.of(MATRIX)));
  }

  @Test
  void aModelByClassGivesItsCodes() throws IOException {
    int[] labels = IntStream.range(0, 40).map(i -> i % 2).toArray();
    Rows first = Rows.of(Arrays.copyOf(MATRIX, labels.length));
    Model model =
        Cnsc.fitByClass(first, labels, List.of("p", "q"), Options.builder().build(), step -> {})
            .model();
    model.save(folder.resolve("m.cnsc"));

    Dataset<Row> coded = CNSCModel.fromFile(folder.resolve("m.cnsc")).transform(data);

    assertThat(Frames.codes(coded)).isDeepEqualTo(model.encode(Rows.of(MATRIX)));
    assertThat(codeNames(coded.schema())).isEqualTo(model.codeNames());
  }

  @Test
  void namedAttributesMayComeInAnyOrder() {
    Dataset<Row> table = SPARK.range(20).selectExpr("id as a", "id % 3 as b");
    Function<String, Dataset<Row>> assembled =
        order ->
            new VectorAssembler()
                .setInputCols(order.split(" "))
                .setOutputCol("features")
                .transform(table);
    CNSC estimator = new CNSC();
    CNSCModel model =
        estimator.fit(assembled.apply("a b"), new ParamMap().put(estimator.getParam("atoms"), 2));
    assertThat(Frames.codes(model.transform(assembled.apply("b a"))))
        .hasDimensions(20, 2)
        .isDeepEqualTo(Frames.codes(model.transform(assembled.apply("a b"))));
  }

  @Test
  void errorsNameThePlace() {
    assertThatThrownBy(() -> new CNSC().setInputCol("weight").fit(data))
        .hasMessageContaining("VectorAssembler");
    assertThatThrownBy(
            () ->
                new CNSC()
                    .fit(
                        Frames.frame(
                            SPARK, Frames.rows(SPARK, new double[][] {{1, 2}, {1, 2, 3}}, 1))))
        .hasMessageContaining("row 2 of partition 0");
  }

  @Test
  void aModelLoadsByItselfWithItsParameters() throws IOException {
    new CNSC()
        .setAtoms(5)
        .setOption("loss", "kl")
        .setOption("sample-rows", 100)
        .fit(data)
        .save(folder + "/model");
    CNSCModel loaded = CNSCModel.load(folder + "/model");

    assertThat(loaded.getOrDefault(loaded.getParam("atoms"))).isEqualTo(5);
    assertThat(loaded.getOrDefault(loaded.getParam("loss"))).isEqualTo("kl");
    assertThat(loaded.summary()).contains("deviance");
    loaded.set(loaded.getParam("units"), "shares");
    assertThat(Arrays.stream(Frames.codes(loaded.transform(data))[0]).sum())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void aModelHasTheNumberOfAtomsThatWasFitted() throws IOException {
    Dataset<Row> table = assembled(60, "id % 7", "id % 3 * 100", "id % 5");
    CNSCModel fitted = new CNSC().fit(table);
    fitted.save(folder + "/model");
    fitted.toFile(folder.resolve("m.cnsc"));

    for (CNSCModel model :
        List.of(
            fitted,
            fitted.copy(ParamMap.empty()),
            CNSCModel.load(folder + "/model"),
            CNSCModel.fromFile(folder.resolve("m.cnsc")),
            new CNSC().setOption("atoms", "best").fit(table))) {
      assertThat(model.getOrDefault(model.getParam("atoms")))
          .isEqualTo(codeNames(model.transformSchema(table.schema())).size());
    }
  }

  /** A tokenizer gives the empty word for two spaces, and id is a word like any other. */
  @Test
  void theWordsOfACountVectorizerNameTheAtoms() throws IOException {
    Dataset<Row> texts =
        SPARK
            .range(0, 40, 1, 1)
            .selectExpr(
                "split(concat(repeat(if(id % 2 = 0, 'goal goal team ', 'vote vote id '), 1 + id %"
                    + " 5), 'the'), ' ') as all")
            .selectExpr("concat(all, array('')) as words");
    CountVectorizerModel counts =
        new CountVectorizer().setInputCol("words").setOutputCol("features").fit(texts);
    CNSC topics =
        new CNSC().setAtoms(2).setAttributeNames(counts.vocabulary()).setOption("names", "top");
    new Pipeline().setStages(new PipelineStage[] {counts, topics}).fit(texts).save(folder + "/p");
    PipelineModel loaded = PipelineModel.load(folder + "/p");
    Dataset<Row> coded = loaded.transform(texts);

    assertThat(codeNames(coded.schema()))
        .anyMatch(name -> name.contains("goal"))
        .anyMatch(name -> name.contains("vote"));
    String[] reordered = Stream.of(counts.vocabulary()).sorted().toArray(String[]::new);
    Dataset<Row> recounted =
        new CountVectorizerModel(reordered)
            .setInputCol("words")
            .setOutputCol("features")
            .transform(texts);
    CNSCModel model = ((CNSCModel) loaded.stages()[1]).setAttributeNames(reordered);
    assertThat(Frames.codes(model.transform(recounted))).isDeepEqualTo(Frames.codes(coded));
    assertThatThrownBy(() -> topics.setAttributeNames(new String[] {"goal"}).fit(recounted))
        .hasMessageContaining("have 6 values, and attributeNames has 1 names");
  }

  @Test
  void filesKeepWhatWasSetAnew() throws IOException {
    Dataset<Row> named = assembled(40, "id % 7", "id % 3", "id % 5");
    CNSCModel model = new CNSC().setAtoms(2).setOption("scale", "none").fit(named);
    model.set(model.getParam("units"), Units.SHARES);
    model.set(model.getParam("names"), "top");
    model.set(model.getParam("absent"), "zero");
    model.toFile(folder.resolve("m.cnsc"));
    model.save(folder + "/model");
    CNSCModel loaded = CNSCModel.load(folder + "/model");

    for (CNSCModel copy :
        List.of(
            loaded,
            CNSCModel.fromFile(folder.resolve("m.cnsc")),
            CNSCModel.fromFile(folder.resolve("model/model.cnsc")))) {
      assertThat(Frames.codes(copy.transform(named)))
          .isDeepEqualTo(Frames.codes(model.transform(named)));
      assertThat(copy.transformSchema(named.schema()).json()).containsPattern("atom1_high_[abc]");
    }
    assertThat(Frames.codes(loaded.transform(assembled(5, "id", "id"))))
        .isDeepEqualTo(Frames.codes(model.transform(assembled(5, "id", "id", "0"))));
  }

  @Test
  void everyValueThatAParameterTakesCanBeSaved() throws IOException {
    CNSC estimator = new CNSC().setWeightCol(null).setAtoms(2);
    Map.of(
            "scale",
            Options.Scale.LOG_ROWS,
            "seed",
            5,
            "sparsity",
            0,
            "sample-rows",
            "auto",
            "kd",
            "all")
        .forEach((name, value) -> estimator.set(estimator.getParam(name), value));
    estimator.set(estimator.getParam("loss"), null);
    estimator.save(folder + "/estimator");
    estimator.fit(data).save(folder + "/model");

    for (Params loaded :
        List.of(CNSC.load(folder + "/estimator"), CNSCModel.load(folder + "/model"))) {
      assertThat(
              Stream.of("scale", "seed", "sparsity", "sample-rows", "kd", "loss", "weightCol")
                  .map(name -> loaded.getOrDefault(loaded.getParam(name))))
          .containsExactly("log-rows", 5L, 0.0, 0, 0, "auto", "");
    }
  }

  @Test
  void aListedZeroIsAValueWhereZerosAreMissing() {
    CNSCModel model = new CNSC().setAtoms(1).setOption("zeros", "missing").fit(data);
    List<Row> rows =
        List.of(
            RowFactory.create(Vectors.sparse(30, new int[] {0}, new double[] {1}), 1),
            RowFactory.create(Vectors.sparse(30, new int[] {0, 1, 2}, new double[] {1, 0, 0}), 1));
    double[][] codes = Frames.codes(model.transform(SPARK.createDataFrame(rows, data.schema())));

    assertThat(codes[1][0]).isLessThan(0.8 * codes[0][0]);
  }

  @Test
  void laterStagesAndGridsTakeANumberOfAtomsThatTheFitChooses() throws IOException {
    Dataset<Row> table = assembled(60, "id % 7", "id % 3 * 100", "id % 5");
    CNSC cnsc = new CNSC();
    PipelineStage[] stages = {
      cnsc,
      new VectorAssembler().setInputCols(new String[] {"codes"}).setOutputCol("joined"),
      new LinearRegression().setFeaturesCol("joined").setLabelCol("a").setRegParam(1e-3)
    };
    new TrainValidationSplit()
        .setEstimator(new Pipeline().setStages(stages))
        .setEstimatorParamMaps(
            new ParamGridBuilder()
                .addGrid((IntParam) cnsc.getParam("atoms"), new int[] {1, 0})
                .build())
        .setEvaluator(new RegressionEvaluator().setLabelCol("a"))
        .setSeed(1)
        .fit(table)
        .save(folder + "/search");
    Dataset<Row> coded = TrainValidationSplitModel.load(folder + "/search").transform(table);

    assertThat(
            AttributeGroup.fromStructField(cnsc.transformSchema(table.schema()).apply("codes"))
                .size())
        .isEqualTo(-1);
    assertThat(AttributeGroup.fromStructField(coded.schema().apply("codes")).size())
        .isEqualTo(Frames.codes(coded)[0].length)
        .isBetween(2, 4);
  }

  /**
   * The expected numbers are those that release 2 printed. A new fit meets its loss to the
   * tolerance.
   */
  @Test
  void pipelinesOfReleaseTwoGiveWhatTheyGave() {
    String saved = System.getProperty("cnsc.root") + "/src/spark/test/resources/saved/2/";
    Dataset<Row> later = assembled(3, "id * 5", "id * 70", "id + 1");
    Dataset<Row> training = assembled(40, "id % 7", "id % 3 * 100", "id % 5 + 1");
    CNSCModel refitted = (CNSCModel) Pipeline.load(saved + "unfitted").fit(training).stages()[0];

    assertThat(Frames.codes(PipelineModel.load(saved + "fitted").transform(later)))
        .isDeepEqualTo(
            new double[][] {
              {1.3047584951507012, 0.12921567160268216},
              {0.9240614097703772, 0.46917548416763266},
              {0.47466093325653463, 0.9085389567765796}
            });
    assertThat(Frames.codes(refitted.transform(later))).hasDimensions(3, 25);
    assertThat(refitted.loss()).isCloseTo(0.007763444103693083, withinPercentage(0.4));
  }

  @Test
  void aGivenValueIsUsedAndADefaultThatRelease2SavedIsAuto() {
    String saved = System.getProperty("cnsc.root") + "/src/spark/test/resources/saved/2/unfitted";
    CNSC old = (CNSC) Pipeline.load(saved).getStages()[0];

    for (CNSC estimator : List.of(old, new CNSC())) {
      estimator.setAtoms(3).setOption("pure", true);
      assertThat(sparsityOf(estimator.fit(data))).isEqualTo(0.0);
      assertThat(sparsityOf(estimator.setSparsity(0.01).fit(data))).isEqualTo(0.01);
      assertThat(sparsityOf(estimator.setOption("sparsity", "auto").fit(data))).isEqualTo(0.0);
    }
  }

  private static Object sparsityOf(CNSCModel model) {
    return model.getOrDefault(model.getParam("sparsity"));
  }

  /** Rows whose attributes a, b and so on are these expressions of the row's number. */
  private static Dataset<Row> assembled(int rows, String... expressions) {
    String[] names = Arrays.copyOf(new String[] {"a", "b", "c"}, expressions.length);
    return new VectorAssembler()
        .setInputCols(names)
        .setOutputCol("features")
        .transform(SPARK.range(0, rows, 1, 1).selectExpr(expressions).toDF(names));
  }
}
