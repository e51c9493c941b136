package cnsc.internal.weka;

import static cnsc.internal.weka.Tables.filter;
import static cnsc.internal.weka.Tables.fit;
import static cnsc.internal.weka.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import cnsc.Model;
import cnsc.internal.files.TableFiles;
import cnsc.spi.WholeFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.rules.ZeroR;
import weka.classifiers.xml.XMLClassifier;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.ClusterEvaluation;
import weka.clusterers.SimpleKMeans;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/** The files that the schemes read and write on Weka's command line. */
class FilesTest {
  private static final String TABLE = "a,b\n1,2\n2,5\n4,1\n";

  @TempDir private Path folder;

  private String file(String name, String text) throws Exception {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static String errorsOf(Runnable command) {
    PrintStream before = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    System.setErr(new PrintStream(errors, true, StandardCharsets.UTF_8));
    try {
      // On the main thread a failed command would end the JVM.
      CompletableFuture.runAsync(command, task -> new Thread(task).start()).join();
    } finally {
      System.setErr(before);
    }
    return errors.toString(StandardCharsets.UTF_8);
  }

  private static String runFilter(String... arguments) {
    return errorsOf(() -> CNSC.main(arguments));
  }

  @ParameterizedTest
  @CsvSource({"-o,codes.xlsx", "-o,codes.CSV", "-o,codes.json.gz", "-export-atoms,atoms.npy"})
  void aNameOfAnotherFormatIsRefusedBeforeTheWork(String option, String name) throws Exception {
    Path model = folder.resolve("model");
    String output = folder.resolve(name).toString();

    assertThat(
            runFilter("-i", file("x.csv", TABLE), option, output, "-save-model", model.toString()))
        .contains("end its name in .arff");
    assertThat(folder.toFile().list()).containsExactly("x.csv");
  }

  @Test
  void aFileIsReplacedOnlyByOneOfItsKind() throws Exception {
    String input = file("x.csv", TABLE);
    String kept = file("kept", TABLE);
    Path model = folder.resolve("model");
    fit(filter("-N 2 -save-model", model), Tables.uniform(9, 3));

    assertThat(runFilter("-i", input, "-overwrite", "-save-model", kept)).contains("holds a table");
    assertThat(errorsOf(() -> CNSCClusterer.main(new String[] {"-t", input, "-d", kept})))
        .contains("holds a table");
    assertThat(errorsOf(() -> CNSCClassifier.main(new String[] {"-t", kept, "-d", kept})))
        .contains("given twice");
    assertThat(errorsOf(() -> CNSCClassifier.main(new String[] {"-t", input, "-save-model", kept})))
        .contains("-no-cv")
        .hasLineCount(1);
    assertThat(runFilter("-i", input, "-o", model.toString())).contains("holds a model");
    assertThat(Path.of(kept)).hasContent(TABLE);
    assertThat(Model.load(model).size()).isEqualTo(2);
  }

  @Test
  void anUpdateIsRefusedWhileAnotherRuns() throws Exception {
    Path model = folder.resolve("model");
    Instances data = Tables.uniform(9, 3);
    fit(filter("-N 2 -save-model", model), data);
    CNSC update = filter("-update -overwrite -load-model", model, "-save-model", model);
    byte[] before = Files.readAllBytes(model);

    WholeFile.Lock other = WholeFile.lock(model);
    assertThatThrownBy(() -> fit(update, data)).hasMessageContaining("Another run");
    other.close();
    assertThat(model).hasBinaryContent(before);
    fit(update, data);
    assertThat(Files.readAllBytes(model)).isNotEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2,4,9", "2,4,{x}", "{0 2},9"})
  void anExtraValueIsAnErrorWithItsLine(String row) throws Exception {
    String input =
        file(
            "x.arff",
            "@relation r\n@attribute a real\n@attribute b {2,4}\n@data\n1,2,{3}\n" + row + "\n");

    assertThat(runFilter("-i", input)).contains("more values", "line 6");
    assertThat(errorsOf(() -> CNSCClassifier.main(new String[] {"-t", input}))).contains("line 6");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"\",\"a\",\"b\"\n\"1\",1,2\n\"2\",2,4\n\"3\",3,6", ",a,b\n1,1,2\n2,2,4\n3,3,6"})
  void rowNamesOfRAndPandasPassThrough(String text) throws Exception {
    Path output = folder.resolve("codes.arff");
    runFilter("-N", "1", "-i", file("x.csv", text), "-o", output.toString());

    assertThat(TableFiles.read(output).attributeToDoubleArray(1)).containsExactly(1, 2, 3);
  }

  @Test
  void naIsMissingAmongNumbersAndALabelAmongText() throws Exception {
    Path output = folder.resolve("rows.arff");
    String input = file("x.csv", "land,a,b,kind\nDE,1,2,x\nNA,NA,4,NA\nFR,3,6,y\n");
    runFilter("-N", "1", "-emit", "residual", "-c", "last", "-i", input, "-o", output.toString());
    Instances rows = TableFiles.read(output);

    assertThat(rows.get(1).toString()).startsWith("NA,?,4,NA,");
    assertThat(rows.attribute("a").isNumeric()).isTrue();
    assertThat(rows.attribute("kind").numValues()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "-scale attributes,-dictionary,0",
    "-scale attributes,-initial-atoms,0.3",
    "-scale attributes -units amounts,-initial-atoms,0",
    "-scale none,-dictionary,0"
  })
  void exportedAtomsRebuildTheSameRows(String options, String given, double shift)
      throws Exception {
    Instances data = Tables.uniform(30, 5);
    data.forEach(row -> row.setValue(0, 100 * (row.value(0) - shift)));
    Path atoms = folder.resolve("atoms.txt");
    String common = options + " -N 3 -L 0 -emit rebuilt ";
    double[][] rebuilt = values(fit(filter(common + "-export-atoms", atoms), data));
    double[][] again = values(fit(filter(common + "-I 0 " + given, atoms), data));

    for (int i = 0; i < rebuilt.length; i++) {
      assertThat(again[i]).containsExactly(rebuilt[i], within(1e-2));
    }
  }

  @Test
  void csvIsReadAsPandasRAndWekaQuoteIt() throws IOException {
    Instances data =
        TableFiles.read(
            Files.writeString(
                folder.resolve("quoted.csv"),
                ",name\r\n"
                    + "0,O'Hara\r\n"
                    + "1,\"the \"\"big\"\" one\"\r\n"
                    + "2,'a, b'\r\n"
                    + "3,\"two\n"
                    + "lines\"\r\n"
                    + "4,5% off\r\n"));

    assertThat(data.stream().map(row -> row.stringValue(1)))
        .containsExactly("O'Hara", "the \"big\" one", "a, b", "two\nlines", "5% off");
    assertThat(data.attributeToDoubleArray(0)).containsExactly(0, 1, 2, 3, 4);
  }

  @Test
  void anEvaluationKeepsEveryRowOfCsvAndMakesNoCopy() throws Exception {
    Path csv =
        Files.writeString(
            folder.resolve("names.csv"), "a,name,class\n1,x,p\n2,O'Hara,q\nNA,y,p\n4,x,q\n5,y,p\n");
    String[] arguments = {"-t", csv.toString(), "-T", csv.toString()};
    List<String> given = new ArrayList<>();

    String report =
        EvaluationCommand.evaluate(
            arguments,
            ZeroR.class,
            checked -> {
              given.addAll(List.of(checked[1], checked[3]));
              assertThat(given).noneMatch(name -> Files.exists(Path.of(name)));
              return Evaluation.evaluateModel(new ZeroR(), checked);
            });

    assertThat(report).containsPattern("(?s)(Total Number of Instances +5 .*){2}");
    assertThat(given).hasSize(2);
  }

  @Test
  void onlyTheEndingChoosesTheSeparator() throws IOException {
    Path exports = Files.createDirectory(folder.resolve("all.csv.d"));

    Instances data = TableFiles.read(Files.writeString(exports.resolve("t.tsv"), "a\tb\n1\t2\n"));

    assertThat(data.get(0).toDoubleArray()).containsExactly(1, 2);
  }

  @ParameterizedTest
  @CsvSource({"x,y", "1D,1F", "1,2b", "01,1", "NA,EU"})
  void aTestFileGetsTheLabelsOfTheTrainingFileAsTheyAreWritten(String one, String other)
      throws Exception {
    String header = "a,empty,kind,class\n";
    String train =
        file("train.csv", header + "1,,7,%s\n2,,8,%s\n3,,7,%2$s\n".formatted(one, other));
    String test = file("test.csv", header + "1,,new,%s\n".formatted(other));
    String model = folder.resolve("zero.model").toString();
    EvaluationCommand.Evaluator zero = served -> Evaluation.evaluateModel(new ZeroR(), served);

    assertThat(
            EvaluationCommand.evaluate(new String[] {"-t", train, "-T", test}, ZeroR.class, zero))
        .contains("a = " + one + "\n", "b = " + other + "\n")
        .containsPattern("(?s)test data.*Correctly Classified Instances +1 ");
    EvaluationCommand.evaluate(
        new String[] {"-t", train, "-no-cv", "-d", model}, ZeroR.class, zero);
    String later = file("later.csv", header + "1,,7,%s\n".formatted(other));
    assertThat(
            EvaluationCommand.evaluate(new String[] {"-l", model, "-T", later}, ZeroR.class, zero))
        .containsPattern("Correctly Classified Instances +1 ");
  }

  @Test
  void aModelThatWekaFailsToFinishLeavesTheOldOneAndNoOtherFile() throws Exception {
    Path model = Files.write(folder.resolve("m.model"), new byte[] {0, 1, 2});
    List<Path> staged = new ArrayList<>();
    String[] arguments = {"-d", model.toString(), "-t", file("x.csv", TABLE)};

    assertThatThrownBy(
            () ->
                EvaluationCommand.evaluate(
                    arguments,
                    ZeroR.class,
                    served -> {
                      staged.add(Files.write(Path.of(served[1]), new byte[] {0}));
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContaining("No space");

    assertThat(model).hasBinaryContent(new byte[] {0, 1, 2});
    assertThat(staged.get(0).getParent()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "classifier,m.model",
    "classifier,m.model.gz",
    "classifier,m.xml",
    "clusterer,m.model"
  })
  @DisabledOnOs(OS.WINDOWS)
  void aSavedSchemeKeepsItsLinkAndModeAndAProtectedOneIsRefused(String scheme, String name)
      throws Exception {
    Path real = Files.createFile(folder.resolve("real"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve(name), real);
    String data = file("x.arff", Tables.labelled(30).toString());
    Consumer<String[]> main =
        scheme.equals("clusterer") ? CNSCClusterer::main : CNSCClassifier::main;
    Runnable save = () -> main.accept(new String[] {"-t", data, "-T", data, "-d", link.toString()});

    assertThat(errorsOf(save)).doesNotContain("CNSCClassifier:", "CNSCClusterer:");
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(
            name.endsWith(".xml") ? new XMLClassifier().read(real.toString()) : firstObject(link))
        .isInstanceOfAny(CNSCClassifier.class, CNSCClusterer.class);

    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("r--r--r--"));
    assertThat(errorsOf(save)).contains("write-protected");
  }

  private static Object firstObject(Path file) throws Exception {
    try (InputStream in = Files.newInputStream(file)) {
      return SerializationHelper.read(
          file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "CNSC,-N 2",
    "CNSC,-N 2 -emit rebuilt",
    "CNSC,-N 2 -emit residual",
    "BBitMinHash,-K 2",
    "StableProjection,-K 2"
  })
  void everySparseRowKeepsItsIdAndItsBag(String name, String options) throws Exception {
    String input =
        file(
            "ids.arff",
            """
            @relation ids
            @attribute doc string
            @attribute a numeric
            @attribute b numeric
            @attribute bag relational
            @attribute x numeric
            @end bag
            @data
            {0 first,1 1,2 2,3 '7'}
            {0 second,2 1,3 '8'}
            {0 third,1 2,3 '9'}
            {0 first,1 1,2 1,3 '7'}
            """);
    Path output = folder.resolve("out.arff");
    Filter filter =
        (Filter)
            Class.forName(CNSC.class.getPackageName() + "." + name).getConstructor().newInstance();
    String[] arguments =
        Stream.concat(
                Stream.of("-i", input, "-o", output.toString()), Stream.of(options.split(" ")))
            .toArray(String[]::new);

    errorsOf(() -> FilterCommand.run(filter, arguments));

    Instances written = new Instances(new StringReader(Files.readString(output)));
    assertThat(written.stream().map(row -> row.stringValue(written.attribute("doc"))))
        .containsExactly("first", "second", "third", "first");
    assertThat(
            written.stream()
                .map(row -> row.relationalValue(written.attribute("bag")).get(0).value(0)))
        .containsExactly(7.0, 8.0, 9.0, 7.0);
  }

  @Test
  void aClustererTakesTrainingAndTestFilesOfCsv() throws Exception {
    String[] arguments = {
      "-t", file("x.csv", "a;b\n1,5;2\n2;5\n4;1\n"), "-T", file("y.csv", TABLE)
    };
    assertThat(
            EvaluationCommand.evaluate(
                arguments,
                SimpleKMeans.class,
                served -> ClusterEvaluation.evaluateClusterer(new SimpleKMeans(), served)))
        .contains("Clustering stats for testing data");
  }

  @Test
  void aRefusalNamesNoOptionOfTheOtherCommandLine() throws Exception {
    assertThat(runFilter("-i", file("x.csv", "a,b\n1,2\n3\n4,5\n")))
        .contains("line 3 has 1 cells")
        .doesNotContain("--");
  }

  @Test
  void numbersThatBecomeLabelsAreWarnedOf() throws Exception {
    String input = file("x.csv", "a,b,price\n1,2,$5\n2,5,$7\n4,1,$5\n");
    assertThat(runFilter("-N", "1", "-i", input, "-o", folder.resolve("y.arff").toString()))
        .contains("'price' is nominal, because '$5'");
  }
}
