package cnsc.internal.weka;

import static cnsc.internal.weka.EvaluationIT.REFUSAL;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import cnsc.Model;
import cnsc.internal.files.TableFiles;
import cnsc.internal.gui.Trained;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Attribute;
import weka.core.Instances;

/**
 * The installed package in Weka's windows. Screenshots go to target/screenshots. Test classes run
 * side by side on one display, so all tests that open a window belong here.
 */
class WindowsIT {
  private static final Path DATA = InstalledWeka.ROOT.resolve("examples/data");
  private static final int WARDS = 9;

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"3.8.6", "3.8.7"})
  void theExplorerFiltersClustersFitsStopsAndRefits(String release) throws Exception {
    assumeFalse(GraphicsEnvironment.isHeadless(), "There is no display.");
    InstalledWeka weka =
        InstalledWeka.install(Path.of(System.getProperty("java.home")), release, home);
    weka.run(
        ".StringToWordVector -R 2 -C -I -L -M 2 -stopwords-handler weka.core.stopwords.Rainbow"
            + " -tokenizer weka.core.tokenizers.AlphabeticTokenizer -c last -o text.arff -i",
        DATA.resolve("messages.arff"));
    weka.run(".Reorder -R 3-last,1,2 -i text.arff -o words.arff");
    Instances mixed = TableFiles.read(DATA.resolve("iris-gaps.arff"));
    mixed.renameAttribute(0, "<html><b>bold</b>");
    mixed.forEach(row -> row.setValue(3, 1000 * row.value(3)));
    mixed.insertAttributeAt(new Attribute("id"), 1);
    IntStream.range(0, mixed.size()).forEach(i -> mixed.get(i).setValue(1, i));
    weka.write("table.arff", mixed);
    weka.write("images.arff", TableFiles.read(DATA.resolve("fashion-test.arff.gz")));

    InstalledWeka.Result result =
        weka.java(
            ExplorerDriver.class.getName(),
            InstalledWeka.ROOT.resolve("target/screenshots/" + release),
            "images.arff",
            "words.arff",
            "table.arff");

    assertThat(result.status()).as(result.errors()).isZero();
    assertThat(result.errors()).doesNotContain("at cnsc.");
    assertThat(result.output())
        .contains(
            "Share  Description",
            "CNSC note: 'id' is taken for ids and not coded",
            "Stop took",
            "CNSC: step 1, loss",
            "atoms (-N) must be",
            "-N 4 -L 0.05");
    assertThat(ImageIO.read(home.resolve("atoms.png").toFile()).getHeight()).isGreaterThan(200);
    assertThat(weka.read("atoms.arff")).hasSize(25);
    result
        .output()
        .lines()
        .filter(line -> line.startsWith("Stop took"))
        .forEach(System.out::println);
  }

  @Test
  void theResultListsAndTheTabShowWhatWasTrained() throws Exception {
    assumeFalse(GraphicsEnvironment.isHeadless(), "There is no display.");
    InstalledWeka weka = InstalledWeka.install(home);
    weka.write("table.arff", patients(90, false));
    weka.run(".CNSCClassifier -t table.arff -no-cv -save-model table.cnsc");

    InstalledWeka.Result result =
        weka.java(
            ResultsDriver.class.getName(),
            InstalledWeka.ROOT.resolve("target/screenshots/" + weka.release()),
            "table.arff",
            "table.cnsc",
            DATA.resolve("messages.arff"));

    assertThat(result.status()).as(result.errors()).isZero();
    assertThat(result.errors()).doesNotContain("at cnsc.");
    assertThat(result.output())
        .containsPattern("Clusterer: 7\\d\\d has \\w")
        .containsPattern("Tab: 7\\d\\d has \\w")
        .containsPattern("Text: m\\d+ has \\p{L}+ \\d")
        .contains("Actual: ward0", "By class: ward0_1", "The rows in Preprocess are not shown");
  }

  @Test
  void theTutorialLeadsToAModelAndTwoWebPages() throws Exception {
    assumeFalse(GraphicsEnvironment.isHeadless(), "There is no display.");

    InstalledWeka.Result result =
        InstalledWeka.install(home)
            .java(
                TutorialDriver.class.getName(),
                InstalledWeka.ROOT.resolve("target/screenshots"),
                DATA);

    assertThat(result.status()).as(result.errors()).isZero();
    assertThat(result.output()).containsPattern("Correctly Classified Instances +3[6-9]\\d ");
    assertThat(Model.load(home.resolve("loans.cnsc")).size()).isEqualTo(6);
    assertThat(home.resolve("atoms.html"))
        .content()
        .contains("<h1>loans: 6 atoms", "data-name=\"row 500\"");
    assertThat(home.resolve("classifier.html")).content().contains("<h3>1501</h3>", "Recall");
  }

  @Test
  void theExplorerRefusesFoldsAndSplitsOfALoadedClassifier() throws Exception {
    assumeFalse(GraphicsEnvironment.isHeadless(), "There is no display.");
    InstalledWeka weka = InstalledWeka.install(home);
    weka.write("train.arff", Tables.labelled(60));
    weka.run(".CNSCClassifier -t train.arff -no-cv -save-model saved.cnsc");

    InstalledWeka.Result result =
        weka.java(LoadedInExplorerDriver.class.getName(), "train.arff", "saved.cnsc");

    assertThat(result.output())
        .as(result.errors())
        .containsPattern("(?s)Cross-validation: .*" + REFUSAL + ".*split: .*" + REFUSAL)
        .containsPattern("Correctly Classified Instances +60 ");
  }

  /** Rows with an id, a label, and nine wards that each raise an attribute of their own. */
  private static Instances patients(int rows, boolean unlabelled) throws IOException {
    Random random = new Random(rows);
    StringBuilder attributes = new StringBuilder("id numeric; sex {f,m};");
    IntStream.range(0, WARDS).forEach(a -> attributes.append("test" + a + " numeric;"));
    attributes.append(
        IntStream.range(0, WARDS).mapToObj(w -> "ward" + w).collect(joining(",", "ward {", "}")));
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < rows; i++) {
      lines.append(700 + i).append(random.nextBoolean() ? ",f," : ",m,");
      for (int a = 0; a < WARDS; a++) {
        lines.append(random.nextInt(10) + (a == i % WARDS ? 40 : 0)).append(',');
      }
      lines.append(unlabelled ? "?" : "ward" + i % WARDS).append(';');
    }
    return Tables.arff(attributes.toString(), lines.toString());
  }

  @Test
  void theTemplatesRunWithoutADisplay() throws Exception {
    InstalledWeka.Result result =
        InstalledWeka.install(home).java(FlowDriver.class.getName(), "CNSC");
    assertThat(result.output())
        .as(result.errors())
        .containsPattern("Correctly Classified Instances +1[34]\\d ")
        .containsPattern("atom\\d.*(parcel.*courier|courier.*parcel)")
        .containsPattern("(?s)codes by class.*J48 pruned tree\\W+(billing|delivery|account)_\\d_")
        .contains("Clustered Instances", "CNSC classifier: 3 classes");
    assertThat(Files.readString(home.resolve("cnsc-predictions.csv")))
        .containsPattern("n1,.*,billing\\Rn2,.*,delivery\\Rn3,.*,account\\Rn4,");
    assertThat(
            Trained.open(
                home.resolve("cnsc_1_1_FilteredClassifier.model"), new FilterJob(Map.of(), null)))
        .isInstanceOf(Trained.Predictor.class);
  }

  @Test
  void theTemplatesTakeOtherFiles() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    weka.write("table.arff", patients(90, false));
    weka.write("new.arff", patients(18, true));
    weka.write(
        "texts.arff",
        Tables.arff(
            "text string; class {a,b}",
            "'first class text stamps',a;'wheat harvest',b;".repeat(9)));

    String onTable =
        weka.java(
                FlowDriver.class.getName(),
                "classification|score",
                "iris-gaps.arff",
                "table.arff",
                "new-messages.arff",
                "new.arff",
                "messages.arff",
                "table.arff")
            .output();
    assertThat(onTable.lines().filter(line -> line.startsWith("Correctly")))
        .hasSize(1)
        .allMatch(line -> line.matches("Correctly Classified Instances +(8[6-9]|90) .*"));
    assertThat(Files.readString(home.resolve("cnsc-predictions.csv")))
        .containsPattern("\\R700,.*,ward0\\R")
        .containsPattern("\\R717,.*,ward8\\R");

    assertThat(
            weka.java(FlowDriver.class.getName(), "topics", "messages.arff", "texts.arff").output())
        .containsPattern("(?s)topics from text.*atom\\d[^\\n]*stamps");
  }
}
