package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import cnsc.Model;
import cnsc.internal.picture.Grid;
import cnsc.internal.picture.Profiles;
import cnsc.internal.picture.SharesChart;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What inspect writes for handing on: JSON, a web page and SVG. */
class InspectTest {
  private static final Pattern DOT =
      Pattern.compile("<circle cx=\"(\\d+)\" cy=\"(\\d+)\"[^>]* data-name=\"row (\\d+)");

  private final Path folder;
  private final Shell shell;

  InspectTest(@TempDir Path folder) {
    this.folder = folder;
    shell = new Shell(folder);
  }

  /** Three classes take turns, and each is large in one attribute. */
  private void fit(int rows) throws IOException {
    Random random = new Random(1);
    StringBuilder table = new StringBuilder("<b>a&,\"b\"\"%s\",c\uFFFE,class/");
    for (int i = 0; i < rows; i++) {
      for (int a = 0; a < 3; a++) {
        table.append(random.nextDouble() + (a == i % 3 ? 9 : 0)).append(',');
      }
      table.append("<u>").append(i % 3).append('/');
    }
    shell.write("rows.csv", table.toString());
    shell.run("fit rows.csv --atoms 3 --model m.cnsc");
  }

  private String page(String options) throws IOException {
    shell.run("inspect m.cnsc --output page.html " + options);
    return Files.readString(folder.resolve("page.html"));
  }

  private static String noise(int rows, int width) {
    Random random = new Random(1);
    return IntStream.range(0, rows)
        .mapToObj(
            i ->
                random
                    .ints(width, 0, 99)
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(",")))
        .collect(Collectors.joining("/"));
  }

  @Test
  void aClassifierIsPrinted() throws IOException {
    fit(30);
    shell.run("classify rows.csv --class class --model c.cnsc");
    assertThat(shell.run("inspect c.cnsc")).contains("CNSC classifier: 3 classes", "Class <u>2");
    assertThat(shell.attempt("inspect c.cnsc --output atoms.png").errors())
        .contains("holds a classifier");
  }

  @Test
  void aClassifiersPageHasItsClassesItsImportanceAndSomeReasons() throws IOException {
    fit(30);
    shell.run("classify rows.csv --class class --model c.cnsc");
    shell.run("inspect c.cnsc --output page.html --data rows.csv");
    assertThat(folder.resolve("page.html"))
        .content()
        .contains("<h1>rows.csv: a classifier for 3 classes", "Which attributes matter")
        .contains("<th>&lt;u&gt;2</th><td>33%</td><td>100%</td><td>100%</td>")
        .containsPattern("Predicted: &lt;u&gt;1.*<br>Actual: &lt;u&gt;1");
  }

  @Test
  void rowNamesNeedAPageAndItsRows() throws IOException {
    fit(30);
    assertThat(shell.attempt("inspect m.cnsc --row-names --output page.html").errors())
        .contains("--data");
  }

  @Test
  void aCardHasItsAtomsDescription() throws IOException {
    fit(30);
    assertThat(page(""))
        .containsPattern("high</em> &lt;b&gt;a&amp; 9\\.\\d+ \\(all: 3\\.\\d+\\)</li>");
  }

  @Test
  void jsonHoldsTheModelsFigures() throws IOException {
    fit(30);
    shell.run("inspect m.cnsc --top 1 --output summary.json");
    Map<String, String> values = new HashMap<>();
    try (JsonParser json =
        new JsonFactory().createParser(folder.resolve("summary.json").toFile())) {
      while (json.nextToken() != null) {
        if (json.currentToken().isScalarValue()) {
          values.put(json.getParsingContext().pathAsPointer().toString(), json.getText());
        }
      }
    }
    Model model = Model.load(folder.resolve("m.cnsc"));
    assertThat(Double.parseDouble(values.get("/loss"))).isEqualTo(model.loss());
    assertThat(Double.parseDouble(values.get("/atoms/2/share"))).isEqualTo(model.shares()[2]);
    assertThat(values)
        .containsEntry("/settings/atoms", "3")
        .containsEntry("/atoms/0/stability", "null")
        .doesNotContainKey("/atoms/0/top/1/attribute");
    assertThat(IntStream.range(0, 3).mapToObj(j -> values.get("/atoms/" + j + "/top/0/attribute")))
        .containsExactlyInAnyOrder("<b>a&", "b\"%s", "c\uFFFE");
    assertThat(shell.attempt("inspect m.cnsc --data rows.csv --output summary.json").errors())
        .contains("--data");
  }

  @Test
  void aPageKeepsTextAsTextAndNeedsNoOtherFile() throws IOException {
    fit(30);
    String page = page("--data rows.csv");
    assertThat(page)
        .contains("&lt;b&gt;a&amp;", "b&quot;%s", "&lt;u&gt;2")
        .doesNotContain("<b>a", "<u>", "url(")
        .doesNotContainPattern("(src|href)=\"(?!data:|#)");
    assertThat(page("--data rows.csv")).isEqualTo(page);
    assertThat(page("")).contains("<article").doesNotContain("<circle");
  }

  @Test
  void theMapOfManyRowsSamplesEveryClassAndKeepsThemApart() throws IOException {
    fit(9000);
    List<int[]> dots = new ArrayList<>();
    DOT.matcher(page("--data rows.csv"))
        .results()
        .forEach(
            dot ->
                dots.add(IntStream.of(1, 2, 3).map(g -> Integer.parseInt(dot.group(g))).toArray()));
    assertThat(dots).hasSizeBetween(3000, 3200);
    assertThat(
            dots.stream()
                .collect(Collectors.groupingBy(dot -> dot[2] % 3, Collectors.counting()))
                .values())
        .hasSize(3)
        .allMatch(count -> count > 800);
    long besideTheirClass =
        dots.stream()
            .filter(
                dot ->
                    dot[2] % 3
                        == dots.stream()
                                .filter(other -> other[2] != dot[2])
                                .min(
                                    Comparator.comparingDouble(
                                        other -> Math.hypot(other[0] - dot[0], other[1] - dot[1])))
                                .orElseThrow()[2]
                            % 3)
            .count();
    assertThat(besideTheirClass).isGreaterThan(dots.size() * 95L / 100);
  }

  @Test
  void aSingleRowOfZerosHasItsDot() throws IOException {
    fit(30);
    shell.write("one.csv", "<b>a&,\"b\"\"%s\",c\uFFFE/0,0,0");
    assertThat(DOT.matcher(page("--data one.csv")).results()).hasSize(1);
  }

  @Test
  void aPageOfPatchesHasImagesAndAMap() throws IOException {
    shell.write("images.csv", noise(12, 64));
    shell.run(
        "fit images.csv --no-header --patch 3 --pool 2 --atoms 4 --iterations 3 --model m.cnsc");
    String page = page("--data images.csv --no-header");
    assertThat(Pattern.compile("data:image/png").matcher(page).results()).hasSize(4);
    assertThat(DOT.matcher(page).results()).hasSize(12);
  }

  @Test
  void anySvgIsXml() throws Exception {
    fit(30);
    shell.run("inspect m.cnsc --output bars.svg");
    new Grid(
            1,
            new Dimension(99, 99),
            (pen, index, area) -> pen.drawString("c\uFFFF\u0001\uD800 \uD83C\uDF3D", 9, 9))
        .save(folder.resolve("text.svg"));
    var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    assertThat(
            parser.parse(folder.resolve("bars.svg").toFile()).getDocumentElement().getTextContent())
        .contains("c\uFFFD", "<b>a&");
    assertThat(
            parser.parse(folder.resolve("text.svg").toFile()).getDocumentElement().getTextContent())
        .contains("\uD83C\uDF3D");
  }

  @ParameterizedTest
  @CsvSource({"squared,''", "kl,''", "squared,--profiles"})
  void aNameThatLooksLikeAnEntityIsShownAsItWasWritten(String loss, String option)
      throws Exception {
    shell.write("rows.csv", "a&amp;b,&lt;c&quot;,d&e/9,1,1/1,9,1/1,1,9");
    shell.run("fit rows.csv --atoms 3 --model m.cnsc --loss " + loss);
    shell.run("inspect m.cnsc --output names.svg " + option);
    var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    assertThat(
            parser
                .parse(folder.resolve("names.svg").toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("a&amp;b", "&lt;c&quot;", "d&e");
  }

  @Test
  void aPictureDoesNotGrowWithTheAttributes() throws IOException {
    shell.write("wide.csv", noise(4, 40_000));
    shell.run("fit wide.csv --no-header --atoms 2 --iterations 2 --model m.cnsc");
    shell.run("inspect m.cnsc --profiles --output lines.svg");
    assertThat(Files.size(folder.resolve("lines.svg"))).isLessThan(200_000);
    double[] spike = new double[40_000];
    spike[12_345] = 1;
    assertThat(Profiles.outline(spike, 100)).contains(12_345).hasSizeLessThan(203);
  }

  @Test
  void aPictureBeyondTheBoundsIsRefused() {
    Path file = folder.resolve("large.svg");
    String text = "x".repeat(1_000_000);
    Grid wordy =
        new Grid(21, new Dimension(9, 9), (pen, index, area) -> pen.drawString(text, 0, 0));
    assertThatIOException().isThrownBy(() -> wordy.save(file)).withMessageContaining("20 MB");
    assertThatIOException()
        .isThrownBy(() -> new Grid(99, new Dimension(999, 999), wordy.tile()).save(file))
        .withMessageContaining("pixels");
    assertThat(file).doesNotExist();
  }

  @Test
  void theChartOfSharesMissesNoClassThatTakesTurns() throws IOException {
    fit(30);
    SharesChart chart = new SharesChart(Model.load(folder.resolve("m.cnsc")), 100_000);
    assertThat(IntStream.range(0, 100_000).filter(chart::wants).map(row -> row % 10))
        .hasSize(200)
        .contains(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  }
}
