package cnsc.elki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import elki.data.Cluster;
import elki.data.Clustering;
import elki.data.NumberVector;
import elki.data.type.TypeUtil;
import elki.data.type.VectorFieldTypeInformation;
import elki.database.Database;
import elki.datasource.DatabaseConnection;
import elki.datasource.FileBasedDatabaseConnection;
import elki.datasource.bundle.MultipleObjectsBundle;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameterization.SerializedParameterization;
import elki.utilities.optionhandling.parameterization.TrackParameters;
import elki.utilities.optionhandling.parameters.EnumParameter;
import elki.utilities.optionhandling.parameters.FileParameter;
import elki.utilities.optionhandling.parameters.Parameter;
import elki.workflow.InputStep;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the add-on makes of files that ELKI's parsers have read. */
class InputTest {
  private static final double[][] ROWS = {{1, 2, 0}, {2, 4, 1}, {0, 1, 5}, {7, 0, 2}};
  private static final Rows NAMED = Rows.named(Rows.of(ROWS), List.of("a", "b", "c"));
  private static final Model MODEL = Cnsc.fit(NAMED, Options.builder().atoms(2).build());
  private static final String LABEL_FIRST = "name,a,b,c\nw,1,2,0\nx,2,4,1\ny,0,1,5\nz,7,0,2\n";

  @TempDir Path folder;

  @BeforeEach
  void saveModel() throws IOException {
    MODEL.save(folder.resolve("given.cnsc"));
  }

  @Test
  void aModelByClassGivesItsCodes() throws IOException {
    Model model =
        Cnsc.fitByClass(
                NAMED,
                new int[] {0, 0, 1, 1},
                List.of("p", "q"),
                Options.builder().build(),
                step -> {})
            .model();
    model.save(folder.resolve("classes.cnsc"));
    Path file = Files.writeString(folder.resolve("d.csv"), LABEL_FIRST);

    MultipleObjectsBundle coded = filter(file, "-cnsc.load-model @classes.cnsc");

    assertThat(codes(coded)).isDeepEqualTo(model.encode(NAMED));
    assertThat(((VectorFieldTypeInformation<?>) coded.meta(0)).getLabel(0)).startsWith("p_1");
  }

  @Test
  void aFarValueIsWarnedOf() throws IOException {
    Path file = Files.writeString(folder.resolve("far.csv"), "a,b,c\n1,2,0\n2,4000,1\n");
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    StreamHandler handler = new StreamHandler(text, new SimpleFormatter());
    Logger log = Logger.getLogger("cnsc");
    log.addHandler(handler);
    try {
      filter(file, "-cnsc.load-model @given.cnsc");
    } finally {
      log.removeHandler(handler);
      handler.close();
    }
    assertThat(text.toString(Charset.defaultCharset())).contains("'b' is 2 to 4000");
  }

  /** Each file holds the four rows, and is followed by the options that read it. */
  static Stream<Arguments> files() {
    return Stream.of(
        Arguments.of("d.csv", LABEL_FIRST, ""),
        Arguments.of(
            "d d.csv",
            "\"name\",\"a\",\"b\",\"c\"\n\"w w\",1,2,0\n\"x\",2,4,1\n\"y\",0,1,5\n\"z\",7,0,2\n",
            ""),
        Arguments.of(
            "d.csv",
            "# R\n\"a\",\"b\",\"c\"\n\"1\",1,2,0\n\"2\",2,4,1\n\"3\",0,1,5\n\"4\",7,0,2\n",
            ""),
        Arguments.of("d.csv", ",a,b,c\n0,1,2,0\n1,2,4,1\n2,0,1,5\n3,7,0,2\n", ""),
        Arguments.of("d.csv", "a,id,b,c\n1,907,2,0\n2,13,4,1\n0,55,1,5\n7,400,0,2\n", ""),
        Arguments.of(
            "d.csv",
            "a:the kind:b:c\n1:8:2:0\n2:8:4:1\n0:9:1:5\n7:9:0:2\n",
            " -parser.colsep : -parser.labelIndices 1"),
        Arguments.of(
            "d.arff",
            """
            @relation r
            @attribute a numeric
            @attribute b numeric
            @attribute k {x,y}
            @attribute class numeric
            @attribute 'c' numeric
            @data
            1,2,x,1,0
            2,4,y,1,1
            0,1,x,2,5
            7,0,y,2,2
            """,
            ""));
  }

  @ParameterizedTest
  @MethodSource("files")
  void attributesHaveTheNamesOfTheFile(String name, String text, String parser) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text);

    assertThat(codes(filter(file, "-cnsc.load-model @given.cnsc" + parser)))
        .isDeepEqualTo(MODEL.encode(NAMED));
    filter(file, "-cnsc.save-model @filter.cnsc" + parser);
    Parameterization task =
        new TrackParameters(options(file, "-cnscclustering.save-model @clusters.cnsc" + parser));
    Database database = task.tryInstantiate(InputStep.class).getDatabase();
    task.tryInstantiate(CNSCClustering.class).autorun(database);

    assertThat(Model.load(folder.resolve("filter.cnsc")).attributeNames())
        .containsExactly("a", "b", "c");
    assertThat(Model.load(folder.resolve("clusters.cnsc")).attributeNames())
        .containsExactly("a", "b", "c");
  }

  @Test
  void namesThatCannotBeKnownAreNeverUsed() throws IOException {
    Path file = Files.writeString(folder.resolve("d.csv"), LABEL_FIRST);

    assertThatThrownBy(
            () ->
                load(
                    options(
                        file, "-dbc.filter cnsc -cnsc.load-model @given.cnsc -cnsc.absent zero")))
        .hasMessageContaining("may be shifted");
    load(options(file, "-dbc.filter cnsc -cnsc.save-model @m.cnsc"));
    assertThat(Model.load(folder.resolve("m.cnsc")).hasNames()).isFalse();
  }

  @Test
  void idsPassThroughAndTotalsAreNotFitted() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("d.csv"),
            "id,a,b,c\n907,1,2,0\n13,2,4,1\n55,0,1,5\n400,7,0,2\nNaN,10,7,8\n");
    MultipleObjectsBundle coded = filter(file, "-cnsc.atoms 2 -cnsc.save-model @m.cnsc");
    Model model = Model.load(folder.resolve("m.cnsc"));

    assertThat(coded.meta(1)).isEqualTo(TypeUtil.EXTERNALID);
    assertThat(coded.getColumn(1))
        .map(Object::toString)
        .containsExactly("907", "13", "55", "400", "");
    assertThat(model.loss()).isCloseTo(MODEL.loss(), withinPercentage(1));
    assertThat(codes(coded)[4]).containsExactly(model.encode(new double[] {10, 7, 8}));
  }

  @Test
  void totalsAreFoundInAnyRowUnlessTheGuessesAreOff() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("d.csv"),
            "id,a,b,c\nNaN,10,8,8\n907,1,2,0\n13,2,4,1\n55,1,1,5\n400,6,1,2\n");
    filter(file, "-cnsc.atoms 2 -cnsc.save-model @on.cnsc");
    filter(file, "-cnsc.atoms 2 -cnsc.save-model @off.cnsc -cnsc.ids none -cnsc.totals none");

    assertThat(Model.load(folder.resolve("on.cnsc")).overview())
        .contains("from 4 rows", "'id' is taken for ids", "row 1 is not learned from");
    assertThat(Model.load(folder.resolve("off.cnsc")).overview())
        .contains("4 attributes, from 5 rows");
  }

  @Test
  void labelsAreCodedOnRequestAndByAModelThatKnowsThem() throws IOException {
    Object[][] cells = {{"u", 1, "p"}, {"v", 2, "p"}, {"u", 4, "q"}, {"v", 3, "q"}, {"u", 0, "q"}};
    Rows rows = Rows.labelled(List.of("k", "x", "m"), cells);
    Model inJava = Cnsc.fit(rows, Options.builder().atoms(2).build());
    inJava.save(folder.resolve("java.cnsc"));
    Path csv =
        Files.writeString(
            folder.resolve("d.csv"), "K,x,m,y\nu,1,p,a\nv,2,p,a\nu,4,Q,b\nv,3,Q,b\nu,0,Q,b\n");
    Path arff =
        Files.writeString(
            folder.resolve("d.arff"),
            "@relation r\n@attribute k {v,u}\n@attribute x numeric\n@attribute m {p,q}\n"
                + "@attribute class {a,b}\n@data\nu,1,p,a\nv,2,p,a\nu,4,q,b\nv,3,q,b\nu,0,q,b\n");

    for (Path file : List.of(csv, arff)) {
      assertThat(codes(filter(file, "-cnsc.load-model @java.cnsc")))
          .isDeepEqualTo(inJava.encode(rows));
    }
    filter(arff, "-cnsc.save-model @plain.cnsc");
    assertThat(Model.load(folder.resolve("plain.cnsc")).attributeNames()).containsExactly("x");
    double[][] codes = codes(filter(arff, "-cnsc.nominal code -cnsc.save-model @m.cnsc"));
    assertThat(Model.load(folder.resolve("m.cnsc")).encode(rows)).isDeepEqualTo(codes);

    load(
        new TrackParameters(
            options(
                csv,
                "-dbc.filter typeconversions.ClassLabelFilter,cnsc -dbc.classLabelIndex 2"
                    + " -cnsc.nominal code -cnsc.save-model @csv.cnsc")));
    assertThat(Model.load(folder.resolve("csv.cnsc")).attributeNames())
        .containsExactly("x", "K=u", "K=v", "m=Q", "m=p");
  }

  @Test
  void labelsAloneCanBeCodedButNotRaggedOnes() throws IOException {
    Path votes =
        Files.writeString(
            folder.resolve("d.arff"),
            "@relation r\n@attribute a {y,n}\n@attribute b {y,n}\n@data\ny,n\nn,y\ny,y\ny,n\n");
    Path ragged = Files.writeString(folder.resolve("d.csv"), "x,k\n1,u\n2,v,w\n");

    assertThat(codes(filter(votes, "-cnsc.nominal code -cnsc.atoms 2"))).hasDimensions(4, 2);
    assertThatThrownBy(() -> filter(votes, "-cnsc.atoms 2"))
        .hasMessageContaining("-cnsc.nominal code");
    assertThatThrownBy(() -> filter(ragged, "-cnsc.nominal code"))
        .hasMessageContaining("Row 2 has 2 labels");
  }

  @Test
  void sparseTextThatListsAnIndexZeroCountsFromIt() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("d.svm"), "1 0:1 1:2\n1 0:2 1:4 2:1\n2 1:1 2:5\n2 0:7 2:2\n");
    String parser = " -dbc.parser LibSVMFormatParser";

    assertThat(codes(filter(file, "-cnsc.load-model @given.cnsc" + parser)))
        .isDeepEqualTo(MODEL.encode(NAMED));
    assertThatThrownBy(() -> filter(file, "-cnsc.save-model @m.cnsc" + parser))
        .hasMessageContaining("-cnsc.zero-based");
  }

  @Test
  void aModelReplacesNeitherAnInputNorAnotherKindOfFile() throws IOException {
    Path file = Files.writeString(folder.resolve("d.csv"), LABEL_FIRST);
    Path other = Files.writeString(folder.resolve("other.csv"), LABEL_FIRST);

    for (String target :
        List.of("@d.csv", "@other.csv", "@given.cnsc -cnsc.load-model @given.cnsc")) {
      assertThatThrownBy(() -> filter(file, "-cnsc.overwrite -cnsc.save-model " + target))
          .hasMessageContaining("another");
    }
    assertThat(file).hasContent(LABEL_FIRST);
    assertThat(other).hasContent(LABEL_FIRST);
  }

  @Test
  void imagesGetACodeForEachAtomAndCell() throws IOException {
    Random random = new Random(1);
    double[][] images =
        Stream.generate(() -> random.doubles(36).toArray()).limit(10).toArray(double[][]::new);
    Path file =
        Files.write(
            folder.resolve("images.csv"),
            Stream.of(images)
                .map(image -> Arrays.toString(image).replaceAll("[\\[\\] ]", ""))
                .toList());

    MultipleObjectsBundle coded =
        filter(file, "-cnsc.patch 3 -cnsc.pool 2 -cnsc.atoms 5 -cnsc.save-model @m.cnsc");

    assertThat(((VectorFieldTypeInformation<?>) coded.meta(0)).getDimensionality()).isEqualTo(20);
    assertThat(codes(coded)[0])
        .containsExactly(Model.load(folder.resolve("m.cnsc")).encode(images[0]), within(1e-5));
  }

  @Test
  void rowsAreRebuiltInTheDimensionsOfTheInput() throws IOException {
    Path csv =
        Files.writeString(
            folder.resolve("d.csv"), "id,c,x,b,a\n907,0,8,NaN,1\n13,1,9,4,2\n55,5,9,1,0\n");
    Path svm = Files.writeString(folder.resolve("d.svm"), "1 1:1 2:2\n");
    String load = "-cnsc.load-model @given.cnsc -cnsc.emit rebuilt";
    double[] filled = MODEL.rebuild(new double[] {1, Double.NaN, 0});
    double[] whole = MODEL.rebuild(ROWS[0]);

    MultipleObjectsBundle rebuilt = filter(csv, load);

    assertThat(codes(rebuilt)[0]).containsExactly(filled[2], 8, filled[1], filled[0]);
    assertThat(((VectorFieldTypeInformation<?>) rebuilt.meta(0)).getLabel(1)).isEqualTo("x");
    assertThat(codes(filter(csv, load.replace("rebuilt", "filled")))[0])
        .containsExactly(0, 8, filled[1], 1);
    assertThat(codes(filter(svm, load + " -dbc.parser LibSVMFormatParser"))[0])
        .containsExactly(0, whole[0], whole[1], whole[2]);
  }

  @Test
  void termsAreFoundByNameInALaterFile() throws IOException {
    Path first =
        Files.writeString(
            folder.resolve("1.txt"),
            "# x 1\nd1 id 1 corn 2 7\nd2 a b 3 id 2\nd3 corn 1 2020 4 id 3\n");
    Path later = Files.writeString(folder.resolve("2.txt"), "d4 new 5 2020 1 corn 2\n");
    String parser = " -dbc.parser TermFrequencyParser";

    filter(first, "-cnsc.atoms 2 -cnsc.save-model @m.cnsc" + parser);
    Model model = Model.load(folder.resolve("m.cnsc"));

    assertThat(model.attributeNames()).containsExactly("id", "corn", "b", "2020");
    assertThat(codes(filter(later, "-cnsc.load-model @m.cnsc" + parser))[0])
        .containsExactly(model.encode(new double[] {0, 2, 0, 1}));
  }

  @Test
  void aLoadedModelRefusesOptionsThatItWasNotFittedWith() throws IOException {
    Path file = Files.writeString(folder.resolve("d.csv"), LABEL_FIRST);
    String given = "-cnsc.atoms 2 -cnsc.sparsity 0.1 -cnsc.scale rows -cnsc.restarts 2";
    double[][] codes = codes(filter(file, given + " -cnsc.save-model @m.cnsc"));

    assertThat(codes(filter(file, given + " -cnsc.load-model @m.cnsc"))).isDeepEqualTo(codes);
    for (String other : List.of("-cnsc.atoms 3", "-cnsc.scale log-rows")) {
      assertThatThrownBy(() -> filter(file, other + " -cnsc.load-model @m.cnsc"))
          .hasMessageContaining(other.replace(" ", " is "));
    }
  }

  @Test
  void aProgramFindsTheAtomsAndTheClustersInOrder() throws IOException {
    Path file =
        Files.write(
            folder.resolve("d.csv"),
            IntStream.range(0, 36)
                .mapToObj(i -> "0,".repeat(i % 12) + (5 + i / 12) + ",0".repeat(12 - i % 12))
                .toList());
    Parameterization task =
        new TrackParameters(
            options(
                file,
                "-dbc.filter cnsc -cnsc.atoms 12 -cnscclustering.k 12 -cnscclustering.assign"
                    + " strongest"));
    Database database = task.tryInstantiate(InputStep.class).getDatabase();

    Clustering<CNSCClusterModel> result =
        task.tryInstantiate(CNSCClustering.class).autorun(database);

    assertThat(result.getAllClusters())
        .map(Cluster::getName)
        .containsExactlyElementsOf(IntStream.range(0, 12).mapToObj(c -> "Cluster " + c).toList());
    assertThat(CNSCAtoms.in(database).get(0).model().attributes()).isEqualTo(13);
    assertThat(CNSCAtoms.in(result).get(0).model().attributeNames()).startsWith("atom1", "atom2");
  }

  @Test
  void numbersInSeveralRelationsHaveACentreInEach() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("d.arff"),
            "@relation r\n@attribute a numeric\n@attribute k {x}\n@attribute b numeric\n"
                + "@attribute c numeric\n@data\n1,x,2,0\n3,x,4,1\n");
    Parameterization task = new TrackParameters(options(file, "-cnscclustering.k 1"));
    Database database = task.tryInstantiate(InputStep.class).getDatabase();

    CNSCClusterModel cluster =
        task.tryInstantiate(CNSCClustering.class)
            .autorun(database)
            .getAllClusters()
            .get(0)
            .getModel();

    assertThat(cluster.centres()).containsExactly(new double[] {2}, new double[] {3, 0.5});
    assertThat(cluster.getPrototype()).isNull();
  }

  @Test
  void theMiniGuiIsOfferedChoicesAndFiles() {
    TrackParameters task = new TrackParameters(new SerializedParameterization());
    task.tryInstantiate(CNSCFilter.class);
    Map<String, Parameter<?>> offered = new HashMap<>();
    task.getAllParameters()
        .forEach(p -> offered.put(p.getParameter().getOptionID().getName(), p.getParameter()));

    assertThat(((EnumParameter<?>) offered.get("cnsc.scale")).getPossibleValues())
        .contains("auto", "log-rows");
    assertThat(offered.get("cnsc.negative").getDefaultValueAsString()).isEqualTo("auto");
    assertThat(((FileParameter) offered.get("cnsc.save-model")).getFileType())
        .isEqualTo(FileParameter.FileType.OUTPUT_FILE);
  }

  /** Filters a file with the options tracked, as ELKI's applications do. */
  private MultipleObjectsBundle filter(Path file, String options) {
    return load(new TrackParameters(options(file, "-dbc.filter cnsc " + options)));
  }

  private static MultipleObjectsBundle load(Parameterization options) {
    DatabaseConnection connection = options.tryInstantiate(FileBasedDatabaseConnection.class);
    assertThat(options.getErrors()).isEmpty();
    return connection.loadData();
  }

  /** A word that starts with @ names a file in the test's folder. */
  private Parameterization options(Path file, String options) {
    List<String> words = new ArrayList<>(List.of("-dbc.in", file.toString()));
    Collections.addAll(words, options.split(" "));
    words.replaceAll(
        word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
    return new SerializedParameterization(words);
  }

  private static double[][] codes(MultipleObjectsBundle coded) {
    return coded.getColumn(0).stream()
        .map(code -> ((NumberVector) code).toArray())
        .toArray(double[][]::new);
  }
}
