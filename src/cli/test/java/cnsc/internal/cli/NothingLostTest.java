package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command costs a file that it reads, or one of another kind than it writes. */
class NothingLostTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() throws IOException {
    shell = new Shell(folder);
    shell.write("d.csv", "a,b/1,2/2,4/3,7");
    shell.write("keep.csv", "row,attribute/1,a");
    shell.run("fit d.csv --atoms 1 --model m.cnsc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keep.csv | fit d.csv --model keep.csv
          keep.csv | cluster d.csv --model keep.csv
          keep.csv | predict d.csv --model m.cnsc --cells keep.csv --output keep.csv
          m.cnsc   | fit d.csv --output m.cnsc --output-format csv
          d.csv    | fit keep.csv --dictionary d.csv --output d.csv
          """)
  void theRunIsRefusedBeforeTheWork(String file, String command) throws IOException {
    assertSpares(folder.resolve(file), command);
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "parquet", "h5ad", "jsonl", "npz", "csv.bz2", "png.gz", "cnsc"})
  void anEndingThatIsNotWrittenIsRefusedByEveryCommand(String ending) {
    for (String command :
        List.of(
            "fit d.csv",
            "cluster d.csv",
            "encode d.csv --model m.cnsc",
            "decode d.csv --model m.cnsc",
            "predict d.csv --model m.cnsc --cells keep.csv",
            "inspect m.cnsc",
            "compare m.cnsc m.cnsc")) {
      Shell.Result result = shell.attempt(command + " --output " + folder.resolve("out." + ending));
      assertThat(result.errors()).hasLineCount(1).contains("is not written as");
      assertThat(folder.resolve("out." + ending)).doesNotExist();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "classify, --class y, leave out --class",
    "cluster, --clusters 2, leave out --clusters"
  })
  void onlyOverwriteReplacesAModelThatCouldBeUsed(String command, String option, String remedy)
      throws IOException {
    shell.write("first.csv", "a,b,y/" + "1,9,u/2,8,u/9,1,v/8,3,v/".repeat(3));
    shell.write("later.csv", "a,b,y/" + "3,9,u/1,7,u/7,1,w/9,2,w/".repeat(3));
    String options = " " + option + " --model saved.cnsc";
    shell.run(command + " first.csv" + options);
    byte[] saved = Files.readAllBytes(folder.resolve("saved.cnsc"));

    assertThat(shell.attempt(command + " later.csv" + options).errors())
        .hasLineCount(1)
        .contains(remedy, "--overwrite");
    assertThat(folder.resolve("saved.cnsc")).hasBinaryContent(saved);

    shell.run(command + " later.csv --overwrite" + options);
    assertThat(Files.readAllBytes(folder.resolve("saved.cnsc"))).isNotEqualTo(saved);
  }

  @Test
  void theFilesOfAFolderAndAVocabularyAreInputs() throws IOException {
    Path tenx = Files.createDirectory(folder.resolve("cells.tenx"));
    Shell cells = new Shell(tenx);
    cells.write("genes.tsv", "E1\tA");
    cells.write("barcodes.tsv.gz", "AAC-1");
    cells.write("matrix.mtx", "%%MatrixMarket matrix coordinate integer general/1 1 1/1 1 5");
    assertSpares(
        tenx.resolve("matrix.mtx"), "fit cells.tenx --output " + tenx.resolve("matrix.mtx"));
    assertSpares(
        tenx.resolve("barcodes.tsv.gz"), "fit cells.tenx --output " + tenx.resolve("barcodes.tsv"));

    shell.write("docword.x.txt", "1/1/1/1 1 5");
    shell.write("vocab.x.txt", "word");
    assertSpares(
        folder.resolve("vocab.x.txt"), "fit docword.x.txt --format docword -o vocab.x.txt");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anInputIsKnownThroughLinks() throws IOException {
    Files.createSymbolicLink(folder.resolve("soft.csv"), folder.resolve("d.csv"));
    Files.createLink(folder.resolve("hard.csv"), folder.resolve("d.csv"));
    assertSpares(folder.resolve("d.csv"), "fit d.csv --output soft.csv");
    assertSpares(folder.resolve("d.csv"), "fit hard.csv --output d.csv");
  }

  @Test
  void anUpdateIsRefusedWhileAnotherRuns() throws IOException {
    WholeFile.Lock other = WholeFile.lock(folder.resolve("m.cnsc"));
    try (other) {
      assertSpares(folder.resolve("m.cnsc"), "update d.csv --model m.cnsc");
    }
    shell.run("update d.csv --model m.cnsc");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("d.csv", "keep.csv", "m.cnsc");
  }

  @Test
  void aCellThatWouldRuinTheModelIsNamed() throws IOException {
    byte[] before = Files.readAllBytes(folder.resolve("m.cnsc"));
    shell.write("huge.csv", "a,b/1,2/2,1e30/3,6");
    assertThat(shell.attempt("update huge.csv --model m.cnsc").errors()).contains("line 3", "'b'");
    assertThat(folder.resolve("m.cnsc")).hasBinaryContent(before);
  }

  @Test
  void aFitNeedsNoFileToWrite() {
    assertThat(shell.run("fit d.csv")).startsWith("CNSC: ").contains("atom1");
    assertThat(folder.toFile().list()).hasSize(3);
    shell.run("fit d.csv --output codes.txt");
    assertThat(folder.resolve("codes.txt")).content().startsWith("atom1").doesNotContain(",");
  }

  private void assertSpares(Path file, String command) throws IOException {
    byte[] before = Files.readAllBytes(file);
    Shell.Result result = shell.attempt(command);
    assertThat(result.status()).isOne();
    assertThat(result.errors()).hasLineCount(1).startsWith("cnsc: ");
    assertThat(file).hasBinaryContent(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.json", "out.html"})
  void codesAreNotWrittenUnderAReportsEnding(String name) {
    assertThat(shell.attempt("encode d.csv --model m.cnsc --output " + name).errors())
        .contains("is not written as");
    assertThat(folder.resolve(name)).doesNotExist();
  }
}
