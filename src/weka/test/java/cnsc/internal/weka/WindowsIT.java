package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import cnsc.internal.files.TableFiles;
import java.awt.GraphicsEnvironment;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Attribute;
import weka.core.Instances;

/** The installed package in Weka's windows. Screenshots go to target/screenshots. */
class WindowsIT {
  private static final Path DATA = InstalledWeka.ROOT.resolve("examples/data");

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
            "Top attributes",
            "CNSC note: 'id' is taken for ids and not coded",
            "Stop took",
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
  void theTemplatesRunWithoutADisplay() throws Exception {
    InstalledWeka.Result result = InstalledWeka.install(home).java(FlowDriver.class.getName());
    assertThat(result.output())
        .as(result.errors())
        .containsPattern("Correctly Classified Instances +1[34]\\d ")
        .contains("Clustered Instances", "CNSC: 3 atoms", "CNSC classifier: 3 classes");
  }
}
