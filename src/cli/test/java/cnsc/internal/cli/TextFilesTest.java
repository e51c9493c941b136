package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Classifier;
import cnsc.Model;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text files that allow a wrong reading give the right one, or a question. */
class TextFilesTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeShell() {
    shell = new Shell(folder);
  }

  /**
   * The table as it was read, with the columns that pass through last and slashes between lines.
   */
  private String table(String file) {
    shell.run("fit " + file + " --atoms 1 --model m.cnsc");
    String text = shell.run("encode " + file + " --model m.cnsc --emit residual");
    List<List<String>> lines =
        CsvReader.builder().ofCsvRecord(text).stream().map(CsvRecord::getFields).toList();
    int residual = lines.get(0).indexOf("residual");
    return lines.stream()
        .map(
            cells ->
                IntStream.range(0, cells.size())
                    .filter(c -> c != residual)
                    .mapToObj(cells::get)
                    .map(cell -> cell.contains(",") ? '"' + cell + '"' : cell)
                    .collect(Collectors.joining(",")))
        .collect(Collectors.joining("/"));
  }

  @Test
  void datesPassThroughArffInAnyLanguage() throws IOException {
    shell.write(
        "d.arff",
        "@relation r/@attribute d date 'd MMMM yyyy'/@attribute a real/@data/'3 January 2001',1/'4"
            + " mars 2001',2/?,3");
    assertThat(table("d.arff")).isEqualTo("a,d/1,3 January 2001/2,4 mars 2001/3,");
  }

  @Test
  void onlyTheCommentsOfArffMayBeInAnotherEncoding() throws IOException {
    String text =
        "%% Größe\n@relation r\n@attribute a real\n@attribute s string\n@data\n1,x\n2,%s\n";
    Files.writeString(folder.resolve("d.arff"), text.formatted("y"), ISO_8859_1);
    assertThat(table("d.arff")).isEqualTo("a,s/1,x/2,y");
    Files.writeString(folder.resolve("d.arff"), text.formatted("ö"), ISO_8859_1);
    assertThat(shell.attempt("fit d.arff").errors()).contains("--encoding");
  }

  @Test
  void controlCharactersReadBackFromArff() throws IOException {
    shell.write("d.csv", "a\13b,c,t/1,2,x\36y/2,5,z");
    shell.run("fit d.csv --atoms 1 --emit rebuilt --output e.arff");
    assertThat(table("e.arff")).startsWith("a\13b,c,t/").contains(",x\36y/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          d.csv @ Water/id;Na;K/p;9,1;12/q;2,5;3,5 @ Na,K,id/9.1,12,p/2.5,3.5,q
          d.csv @ Water/id;K;2023/p;9,1;12/q;2,5;3,5 @ K,2023,id/9.1,12,p/2.5,3.5,q
          d.csv @ Sales/land;2020;2021/p;9,1;12/q;2,5;3,5 @ 2020,2021,land/9.1,12,p/2.5,3.5,q
          d.csv @ Tool,ICP/Date,2024-01-02//id,Na,K/p,9,1/q,2,3 @ Na,K,id/9,1,p/2,3,q
          d.tsv @ "Na"\t"K"/"p"\t9\t1/"q"\t2\t3 @ Na,K,row/9,1,p/2,3,q
          d.csv @ day;a/01.02.2024;9,1/2.2.24;2,5 @ a,day/9.1,01.02.2024/2.5,2.2.24
          d.csv @ a,# of rooms/1,2/3,4 @ a,# of rooms/1,2/3,4
          d.csv @ # of rooms,"price, USD"/1,2/3,4 @ # of rooms,"price, USD"/1,2/3,4
          d.csv @ # a,b/1,2/3,4 @ a,b/1,2/3,4
          d.csv @ # made today/# a/1/3 @ a/1/3
          d.csv @ ## Count: 40/## Mean: 2.5/id,a/p,1/q,3 @ a,id/1,p/3,q
          d.tsv @ ## Count: 40/#id\ta\tb/p\t1\t2/q\t3\t4 @ a,b,#id/1,2,p/3,4,q
          d.csv @ a,t/1,'x, y'/2,'t Zand/3,O'Hara @ a,t/1,"x, y"/2,'t Zand/3,O'Hara
          d.tsv @ a\tb/1.910\t5/2.439\t7 @ a,b/1.91,5/2.439,7
          d.csv --decimal-comma @ a;b/1.910;809/49;1.002,5 @ a,b/1910,809/49,1002.5
          d.csv --decimal-point @ a;b/1.910;809/49;1,002.5 @ a,b/1.91,809/49,1002.5
          """)
  void aTableIsReadAsAPersonReadsIt(String file, String text, String expected) throws IOException {
    shell.write(file.split(" ")[0], text);
    assertThat(table(file)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          30,private,BSc,f,1000/31,state,MSc,m,1037 @ --no-header
          Ann,Leeds,f,2000/Bob,York,m,17/Eve,Hull,f,9 @ --no-header
          yes,low/no,low/yes,high @ --no-header
          a;b/1.910;809/49;2.439 @ --decimal-point
          a\tb/1.910\t809/49\t2.439 @ --decimal-comma
          a;b/1,5;2/2.439;3 @ --decimal-comma
          """)
  void twoReadingsGiveAQuestion(String text, String option) throws IOException {
    shell.write("d.csv", text);
    Shell.Result result = shell.attempt("fit d.csv");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.errors()).contains(option);
  }

  @Test
  void rowsOfEmptyCellsAreCounted() throws IOException {
    shell.write("d.csv", "a,b/1,2/,/3,4/,/5,7");
    assertThat(shell.attempt("fit d.csv --atoms 1").errors()).contains("2 rows of empty cells");
  }

  @Test
  void theAnnotationsOfGctPassThroughAndMayBeTheClass() throws IOException {
    shell.write(
        "d.gct",
        "#1.3/2\t2\t1\t2/id\tsymbol\ts\tt/tissue\tna\tlung\tskin/dose\tna\tna\t5/a\tA\t1\t2/b\tB\t3"
            + "\t7");
    assertThat(table("d.gct --class tissue"))
        .isEqualTo("a,b,row,tissue,dose/1,3,s,lung,/2,7,t,skin,5");
  }

  @Test
  void aWeightBesideALibSvmLabelIsNoAttribute() throws IOException {
    shell.write("d.svm", "1:0.5 2:1 3:2/1:2.0 2:2 4:1");
    assertThat(shell.attempt("fit d.svm").errors()).contains("line 1", "label:weight");
    shell.write("d.svm", " 1:0.5 2:1//1 1:2");
    assertThat(table("d.svm")).endsWith("/0.5,1,/2,0,1");
    assertThat(shell.attempt("fit d.svm").errors()).contains("1 empty lines are left out");
  }

  @ParameterizedTest
  @CsvSource({
    "filtered_feature_bc_matrix/matrix.mtx",
    "V1_filtered_feature_bc_matrix.h5",
    "spatial/scalefactors_json.json"
  })
  void thePicturesOfASpaceRangerRunAreNoData(String sign) throws IOException {
    Path run = Files.createDirectories(folder.resolve("run.outs/spatial")).getParent();
    ImageIO.write(
        new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB),
        "png",
        run.resolve("spatial/tissue.png").toFile());
    Files.createDirectories(run.resolve(sign).getParent());
    Files.createFile(run.resolve(sign));
    assertThat(shell.attempt("fit run.outs").errors())
        .contains("give its matrix", "filtered_feature_bc_matrix");
  }

  private void writeClasses(String... labels) throws IOException {
    shell.write(
        "d.csv",
        IntStream.range(0, 30)
            .mapToObj(i -> (i % 3 + i / 100.0) + "," + (i * 7 % 5) + "," + labels[i % 3])
            .collect(Collectors.joining("/", "a,b,y/", "")));
  }

  private List<String> learnedClasses() throws IOException {
    return Classifier.load(folder.resolve("m.cnsc")).classes();
  }

  @ParameterizedTest
  @CsvSource({"01,1.1,1.10", "1.1,1.10,1.2", "01,02,1", "1.0,2.0,3.0"})
  void labelsStayAsTheyAreWritten(String a, String b, String c) throws IOException {
    writeClasses(a, b, c);
    shell.run("classify d.csv --class y --model m.cnsc");
    assertThat(learnedClasses()).containsExactly(a, b, c);
  }

  @Test
  void naAmongTheLabelsOfAClassIsAQuestion() throws IOException {
    writeClasses("APAC", "EU", "NA");
    String learn = "classify d.csv --class y --model m.cnsc --overwrite";
    assertThat(shell.attempt(learn).errors()).contains("--label 'NA' or --missing 'NA'");
    shell.run(learn + " --label NA");
    assertThat(learnedClasses()).containsExactly("APAC", "EU", "NA");
    assertThat(shell.attempt(learn + " --missing NA").errors()).contains("class is missing: 10.");
    assertThat(learnedClasses()).containsExactly("APAC", "EU");
  }

  @Test
  void aModelThatKeptNumPysMarkInANameTakesTheSameFile() throws IOException {
    shell.write("kept.csv", "\"# a\",b/1,2/3,5");
    shell.write("d.csv", "# a,b/1,2/3,5");
    shell.run("fit kept.csv --atoms 1 --model m.cnsc");
    assertThat(shell.run("encode d.csv --model m.cnsc"))
        .isEqualTo(shell.run("encode kept.csv --model m.cnsc"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          d.svm @ 1 1:1 2000000000:2/0 2:1/1 1:2 2000000000:4 @ index2000000000
          d.mtx @ %%MatrixMarket matrix coordinate real general/3 9999999 5/1 1 1/1 9999999 2/2 2 1/3 1 2/3 9999999 4 @ index9999999
          """)
  void farIndicesCostNoMoreThanNearOnes(String file, String text, String last) throws IOException {
    shell.write(file, text);
    shell.run("fit " + file + " --atoms 2 --sparsity 0 --model m.cnsc");
    assertThat(Model.load(folder.resolve("m.cnsc")).attributeNames())
        .containsExactly("index1", "index2", last);
    assertThat(Shell.numbers(shell.run("encode " + file + " --model m.cnsc --emit rebuilt"), 3)[2])
        .containsExactly(new double[] {2, 0, 4}, within(0.01));

    shell.write("later.svm", "1 2:3 7:1");
    Shell.Result later = shell.attempt("encode later.svm --model m.cnsc --emit rebuilt");
    assertThat(later.errors()).contains("1 values are left out");
    assertThat(Shell.numbers(later.output(), 3)[0])
        .containsExactly(new double[] {0, 3, 0}, within(0.01));
  }

  @Test
  void idsPassThroughWhereAllElseIsLabels() throws IOException {
    shell.write("d.csv", "id,hue/7,red/9,red/3,blue/4,red/5,blue/8,blue");
    assertThat(shell.attempt("fit d.csv --nominal code --atoms 1 --model m.cnsc").errors())
        .contains("'id' is taken for ids");
  }

  @Test
  void aSparseRowHasOnlyTheStringThatItLists() throws IOException {
    shell.write(
        "d.arff",
        "@relation r/@attribute s string/@attribute a real/@data/{0 x,1 1}/{1 2}/{0 y,1 4}");
    assertThat(table("d.arff")).isEqualTo("a,s/1,x/2,/4,y");
  }
}
