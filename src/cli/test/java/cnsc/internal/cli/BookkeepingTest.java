package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ids, totals and labels are not taken for measurements, and come out as they went in. */
class BookkeepingTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d.csv  | id,a,b/1001,1,2/1002,2,4/1003,3,7
          d.csv  | a,sample_id,b/1,7,2/2,3,4/3,1003,7
          d.arff | @relation r/@attribute ID real/@attribute a real/@attribute b real/@data/1,1,2/5,2,4/1003,3,7
          """)
  void numericIdsPassThrough(String name, String text) throws IOException {
    shell.write(name, text);
    assertThat(shell.attempt("fit " + name + " --model m.cnsc").errors()).contains("taken for ids");
    assertThat(model().attributeNames()).containsExactly("a", "b");
    assertThat(shell.run("encode " + name + " --model m.cnsc")).endsWith(",1003\n");
  }

  @Test
  void columnsAndAModelsAttributesWinOverIds() throws IOException {
    shell.write("d.csv", "id,a/1,1/2,2/4,3");
    shell.run("fit d.csv --columns first-last --model m.cnsc");
    assertThat(shell.run("encode d.csv --model m.cnsc --emit residual"))
        .startsWith("id,a,residual\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                      | shop,a,b/x,1,2/y,2,5/z,4,1/Total,7,8
                      | id,a,b/11,1,2/12,2,5/13,4,1/Total,7,8
          --transpose | kind,x,y,z,Total/a,1,2,4,7/b,2,5,1,8
          """)
  void totalsAreEncodedAndNotFitted(String option, String text) throws IOException {
    shell.write("plain.csv", "a,b/1,2/2,5/4,1");
    shell.run("fit plain.csv --model m.cnsc");
    double[][] atoms = model().atoms();
    shell.write("d.csv", text);
    String common = " d.csv --model m.cnsc " + (option == null ? "" : option);

    assertThat(shell.attempt("fit -o codes.csv" + common).errors()).contains("Totals:");
    assertThat(model().atoms()).isDeepEqualTo(atoms);
    assertThat(folder.resolve("codes.csv"))
        .content()
        .endsWith(",Total\n")
        .isEqualTo(shell.run("encode" + common));
  }

  @Test
  void aTurnedTableHasNoAttributeOfTotalsAndNoRowOfIds() throws IOException {
    shell.write("d.csv", "gene_id,s1,s2/672,1,2/7157,2,5/1956,4,1/Total,7,8");
    shell.run("fit d.csv --transpose --model m.cnsc -o codes.csv");

    assertThat(model().attributeNames()).containsExactly("672", "7157", "1956");
    assertThat(folder.resolve("codes.csv")).content().hasLineCount(3).endsWith(",s2,8\n");
  }

  @Test
  void namesThatRepeatGetTheRestOfTheirDescription() throws IOException {
    shell.write("d.csv", "type,context,s1,s2/C>A,ACA,1,2/C>A,ACC,2,5/other,x,4,1");
    shell.run("fit d.csv --transpose --model m.cnsc");
    assertThat(model().attributeNames()).containsExactly("C>A_ACA", "C>A_ACC", "other");
  }

  @Test
  void onlyTheGenesOfATenXFolderAreCoded() throws IOException {
    Shell cells = new Shell(Files.createDirectory(folder.resolve("cells.tenx")));
    cells.write("features.tsv", "E1\tACTB\tGene Expression/P1\tCD3\tAntibody Capture");
    cells.write("barcodes.tsv", "AAC-1/GGT-1");
    cells.write(
        "matrix.mtx", "%%MatrixMarket matrix coordinate integer general/2 2 2/1 1 5/2 2 900");
    shell.run("fit cells.tenx --model m.cnsc");
    assertThat(model().attributeNames()).containsExactly("ACTB");
  }

  @Test
  void naPassesThroughAmongText() throws IOException {
    shell.write("d.csv", "a,kind,id,country/1,x,DE,DE/2,NA,NA,NA/4,y,FR,FR");
    shell.run("fit d.csv --class kind --class id -o codes.arff");
    assertThat(folder.resolve("codes.arff")).content().contains("kind {NA,x,y}", ",NA,NA,NA\n");
  }

  @Test
  void guardedIdsReadBackAsTheyWere() throws IOException {
    shell.write(
        "d.arff",
        "@relation r/@attribute id string/@attribute a real/@data/-x1,1/=y,2/\"'+z\",4/\"'w\",5");
    shell.run("fit d.arff --model m.cnsc -o codes.csv");
    shell.run("decode codes.csv --model m.cnsc -o back.arff");

    assertThat(folder.resolve("codes.csv"))
        .content()
        .contains(",'-x1\n", ",'=y\n", ",''+z\n", ",'w\n");
    assertThat(folder.resolve("back.arff"))
        .content()
        .contains(",-x1\n", ",=y\n", ",'\\'+z'\n", ",'\\'w'\n");
  }

  private Model model() throws IOException {
    return Model.load(folder.resolve("m.cnsc"));
  }
}
