package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Model;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.internal.files.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.Clusterer;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.core.SerializationHelper;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;
import weka.filters.unsupervised.attribute.SortLabels;

/** Models that each format version saved must give the output that they gave then. */
class SavedModelsTest {
  /** Another kind of processor may round single precision differently. */
  private static final double ROUNDING = 1e-4;

  private static final Path SAVED =
      Path.of(System.getProperty("cnsc.root"), "src/weka/test/resources/saved");

  private static final Path NOMINAL = SAVED.resolve("2/nominal");

  /** The versions that have each of Weka's serialised schemes. */
  static Stream<Path> versions() {
    return Stream.of(SAVED.resolve("1"));
  }

  /** Each has the rows' expected codes beside it. */
  @ParameterizedTest
  @ValueSource(strings = {"kl", "tfidf", "range", "zeros", "known", "graph"})
  void modelsOfFormat2Open(String name) throws Exception {
    Path saved = SAVED.resolve("2");
    assertSame(
        Tables.fit(Tables.filter("-load-model", saved.resolve(name + ".cnsc")), rows(saved)),
        saved.resolve(name + ".arff"));
    assertThat(Model.load(saved.resolve(name + ".cnsc")).clusters().isPresent())
        .isEqualTo(name.equals("graph"));
  }

  /** The rows have gaps, a stray value and a negative count. */
  @ParameterizedTest
  @CsvSource({
    "noise, codes",
    "noise-kl, codes",
    "filler, rebuilt",
    "by-class, codes",
    "by-range, codes"
  })
  void modelsOfFormat4Open(String name, String emit) throws Exception {
    Path saved = SAVED.resolve("4");
    Filter filter = Tables.filter("-emit", emit, "-load-model", saved.resolve(name + ".cnsc"));

    assertSame(Tables.fit(filter, rows(saved)), saved.resolve(name + ".arff"));
  }

  @Test
  void theSerialisedClassifierOpens() throws Exception {
    Path saved = SAVED.resolve("2");
    Filter predicting =
        (Filter) SerializationHelper.read(saved.resolve("classifier.model").toString());
    assertSame(Filter.useFilter(rows(saved), predicting), saved.resolve("classifier.arff"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fitted", "unfitted"})
  void aFilterOfRelease2PassesNominalAttributesThroughAndCodesIds(String state) throws Exception {
    Instances rows = TableFiles.read(NOMINAL.resolve("rows.arff"));
    Filter filter = (Filter) SerializationHelper.read(NOMINAL + "/filter-" + state + ".model");

    if (state.equals("fitted")) {
      assertSame(Filter.useFilter(rows, filter), NOMINAL.resolve("filter.arff"));
    }
    // A new fit is today's, under the options that keep the earlier meaning.
    Filter upgraded = Tables.filter("-N 3 -scale none -nominal pass -R 1-last");
    assertThat(Tables.fit(Filter.makeCopy(filter), rows).stream().map(Object::toString))
        .containsExactlyElementsOf(
            Tables.fit(upgraded, rows).stream().map(Object::toString).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"fitted", "unfitted"})
  void aClustererOfRelease2GivesItsMembershipsInAnyOrderOfLabels(String state) throws Exception {
    Instances rows = TableFiles.read(NOMINAL.resolve("rows.arff"));
    Clusterer clusterer =
        (Clusterer) SerializationHelper.read(NOMINAL + "/clusterer-" + state + ".model");
    Instances expected = TableFiles.read(NOMINAL.resolve("clusterer.arff"));
    int[] numbers = {0, 1, 2};
    if (state.equals("unfitted")) {
      // A new fit finds the same clusters, but may number them in another order.
      clusterer.buildClusterer(rows);
      for (int i = 0; i < rows.size(); i++) {
        numbers[Utils.maxIndex(expected.get(i).toDoubleArray())] =
            clusterer.clusterInstance(rows.get(i));
      }
    }

    for (Instances later : List.of(rows, Tables.fit(sortingLabels(), rows))) {
      for (int i = 0; i < later.size(); i++) {
        double[] memberships = clusterer.distributionForInstance(later.get(i));
        assertThat(IntStream.of(numbers).mapToDouble(c -> memberships[c]).toArray())
            .containsExactly(expected.get(i).toDoubleArray(), within(ROUNDING));
      }
    }
  }

  /** Release 3 stored every default, and read some of them as auto. */
  @ParameterizedTest
  @CsvSource({
    "patches, -N 4 -patch 4 -names numbers",
    "pure, -N 3 -pure -consensus -names numbers",
    "kl, -N 3 -loss kl -names numbers",
    "lambda, -N 3 -pure -sparsity-as lambda -L 0.01 -names numbers",
    "clusterer, -N 3",
    "kmeans, -N 3 -assign kmeans -L 0.01",
    "pure-clusterer, -N 3 -pure -L 0",
    "classifier, -L 0.01",
    "patch-classifier, -patch 4"
  })
  void aSchemeOfRelease3AsksForWhatItAskedFor(String name, String meaning) throws Exception {
    OptionHandler old =
        (OptionHandler) SerializationHelper.read(SAVED + "/3/unfitted/" + name + ".model");
    OptionHandler fresh = old.getClass().getConstructor().newInstance();
    fresh.setOptions(Utils.splitOptions(meaning));

    assertThat(old.getOptions()).isEqualTo(fresh.getOptions());
  }

  /** Flows and experiments hold a scheme as the options that it printed. */
  @Test
  void theOptionsThatRelease3WroteIntoAFlowAskForWhatTheyAskedFor() throws Exception {
    String defaults =
        " -sparsity-as relative -scale auto -compression auto -kd 500 -kn 500 -sketch-width auto"
            + " -solver coordinate -I 200 -tolerance 0.004 -S 1 -num-slots 0 -negative split"
            + " -signed none -atom-sparsity 0.0 -restarts 1 -zeros observed";
    CNSCClusterer old = new CNSCClusterer();
    old.setOptions(
        Utils.splitOptions("-N 2 -atoms auto -assign auto -L 0.05 -loss auto" + defaults));

    assertThat(old.getOptions()).isEqualTo(new CNSCClusterer().getOptions());
    assertThat(Tables.filter("-N auto -L 0.01 -patch 5 -names numbers" + defaults).getOptions())
        .isEqualTo(Tables.filter("-patch 5 -names numbers").getOptions());
    assertThat(Tables.filter("-L 0.01 -loss kl -consensus" + defaults).getOptions())
        .isEqualTo(Tables.filter("-loss kl -consensus -names numbers").getOptions());
  }

  @Test
  void aValueThatWasTheDefaultSurvivesSerialisation() throws Exception {
    CNSC copy = (CNSC) Filter.makeCopy(Tables.filter("-N 4 -patch 4 -L 0.01 -I 200"));

    assertThat(copy.getSparsity()).isEqualTo(0.01);
    assertThat(copy.getIterations()).isEqualTo(200);
    assertThat(copy.getRestarts()).isEqualTo(-1);
  }

  private static Filter sortingLabels() {
    SortLabels filter = new SortLabels();
    filter.setAttributeIndices("first-last");
    return filter;
  }

  @ParameterizedTest
  @MethodSource("versions")
  void theModelFileOpensWhole(Path saved) throws Exception {
    assertSame(
        Tables.fit(Tables.filter("-load-model", saved.resolve("filter.cnsc")), rows(saved)),
        saved.resolve("filter.arff"));
    assertThat(Model.load(saved.resolve("filter.cnsc")).stability()).hasSize(3);
    assertThat(Model.load(saved.resolve("filter.cnsc")).loss())
        .isEqualTo(Double.parseDouble(Files.readString(saved.resolve("loss.txt"))));
  }

  /** The clusterer and the distances are inside filters that emit their predictions. */
  @ParameterizedTest
  @MethodSource("versions")
  void wekasSerialisedSchemesOpen(Path saved) throws Exception {
    for (String scheme : List.of("filter", "clusterer", "stable", "sampled", "hashes")) {
      Filter filter =
          (Filter) SerializationHelper.read(saved.resolve(scheme + ".model").toString());
      assertSame(Filter.useFilter(rows(saved), filter), saved.resolve(scheme + ".arff"));
    }
  }

  private static Instances rows(Path saved) throws IOException {
    Instances rows = TableFiles.read(saved.resolve("rows.arff"));
    rows.setClassIndex(rows.numAttributes() - 1);
    return rows;
  }

  private static void assertSame(Instances output, Path file) throws IOException {
    Instances expected = TableFiles.read(file);
    assertThat(Tables.names(output)).isEqualTo(Tables.names(expected));
    assertThat(flat(output)).as(file.toString()).containsExactly(flat(expected), within(ROUNDING));
  }

  private static double[] flat(Instances data) {
    return Arrays.stream(Tables.values(data)).flatMapToDouble(Arrays::stream).toArray();
  }

  /**
   * Each scheme is inside a filter that emits its output, and holds its model in the version's
   * bytes.
   */
  @ParameterizedTest
  @ValueSource(strings = {"range", "kl", "patches", "clusterer", "classifier", "patch-classifier"})
  void schemesWithFormat3AndClassifierFormat2Open(String name) throws Exception {
    Path saved = SAVED.resolve("3");

    assertSame(
        Filter.useFilter(
            rows(saved),
            (Filter) SerializationHelper.read(saved.resolve(name + ".model").toString())),
        saved.resolve(name + ".arff"));
  }

  @Test
  void aClustererOfRelease3KeepsItsGaussianDensityOfLabels() throws Exception {
    CNSCClusterer clusterer =
        (CNSCClusterer) SerializationHelper.read(SAVED + "/3/labels-clusterer.model");
    Instances rows = TableFiles.read(NOMINAL.resolve("rows.arff"));
    rows.setClassIndex(-1);
    rows.deleteAttributeAt(4);
    Instances expected = TableFiles.read(SAVED.resolve("3/labels-clusterer.arff"));
    for (int i = 0; i < rows.size(); i++) {
      assertThat(clusterer.logJointDensitiesForInstance(rows.get(i)))
          .containsExactly(expected.get(i).toDoubleArray(), within(1e-6));
    }
  }

  /** Weka saved these from nominal attributes. Only the newer files hold a schema. */
  @ParameterizedTest
  @ValueSource(strings = {"3", "4"})
  void filesWithLabelsGiveTheirOutputInWekaAndInJava(String version) throws Exception {
    Path saved = SAVED.resolve(version);
    Instances rows = TableFiles.read(NOMINAL.resolve("rows.arff"));
    rows.setClassIndex(4);
    Rows inJava =
        Rows.labelled(
            Tables.names(rows),
            rows.stream()
                .map(
                    row ->
                        IntStream.range(0, row.numAttributes())
                            .mapToObj(a -> cell(row, a))
                            .toArray())
                .toArray(Object[][]::new));
    Model model = Model.load(saved.resolve("labels.cnsc"));
    cnsc.Classifier classifier = cnsc.Classifier.load(saved.resolve("labels-classifier.cnsc"));
    Instances codes = Tables.fit(Tables.filter("-load-model", saved.resolve("labels.cnsc")), rows);

    assertSame(codes, saved.resolve("labels.arff"));
    assertThat(model.encode(inJava))
        .isDeepEqualTo(
            codes.stream()
                .map(row -> Arrays.copyOf(row.toDoubleArray(), model.size()))
                .toArray(double[][]::new));
    assertThat(
            Stream.of(classifier.probabilities(inJava, 1))
                .flatMapToDouble(Arrays::stream)
                .toArray())
        .containsExactly(
            flat(TableFiles.read(saved.resolve("labels-classifier.arff"))), within(ROUNDING));
    for (Schema schema : List.of(model.schema(), classifier.schema())) {
      assertThat(schema.attributes())
          .contains(Schema.Attribute.nominal("colour", List.of("blue", "green", "red")));
      assertThat(schema.usual()).hasSize(version.equals("3") ? 0 : schema.width());
    }
  }

  private static Object cell(Instance row, int attribute) {
    return row.attribute(attribute).isNominal() && !row.isMissing(attribute)
        ? row.stringValue(attribute)
        : (Object) row.value(attribute);
  }

  @Test
  void filesOfFormat3AndClassifierFormat2Open() throws Exception {
    Path saved = SAVED.resolve("3");
    Instances rows = rows(saved);
    double[][] expected = Tables.values(TableFiles.read(saved.resolve("classifier.arff")));

    assertSame(
        Tables.fit(Tables.filter("-load-model", saved.resolve("range.cnsc")), rows),
        saved.resolve("range.arff"));
    assertThat(
            cnsc.Classifier.load(saved.resolve("classifier.cnsc"))
                .probabilities(Arrays.copyOf(rows.get(0).toDoubleArray(), rows.classIndex())))
        .containsExactly(
            Arrays.copyOfRange(expected[0], rows.numAttributes(), expected[0].length),
            within(ROUNDING));
  }
}
