package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as people and their tools save them give the result of the clean file. */
class OrdinaryFilesTest {
  private static final String CLEAN = "name,a,b/r1,1.5,3/r2,10,2/r3,3,6";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeShell() {
    shell = new Shell(folder);
  }

  /** The rows as they were read, with their residuals and the columns that pass through. */
  private String result(String file) {
    shell.run("fit " + file + " --atoms 1 --model m.cnsc");
    return shell.run("encode " + file + " --model m.cnsc --emit residual");
  }

  private String resultOf(String cleanCsv) throws IOException {
    shell.write("clean.csv", cleanCsv);
    return result("clean.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          d.csv @ @ name;a;b/r1;1,5;3/r2;10;2/r3;3;6
          d.csv @ @ sep=;/name;a;b/r1;1.5;3/r2;10;2/r3;3;6
          d.csv @ @ name|a|b/r1|1.5|3/r2|10|2/r3|3|6
          d.csv @ @ name\ta\tb/r1\t1,5\t3/r2\t10\t2/r3\t3\t6
          d.txt @ @ name,a,b/r1,1.5,3/r2,10,2/r3,3,6
          d.csv @ @ Sales by shop//name,a,b/r1,1.5,3/r2,10,2/r3,3,6
          d.csv @ @ Sales, by shop/Year,2026,/,,/name,a,b/r1,1.5,3/r2,10,2/r3,3,6
          d.csv @ @ "Sales,/by shop";;/name;a;b/r1;1,5;3/r2;10;2/r3;3;6
          d.txt @ @ `name   a   b/r1   1.5   3 /  r2  10   2/"r3"   3   6`
          d.txt @ --separator space @ name   a   b/r1   1.5   3/r2    10   2/r3     3   6
          d.txt @ @ # name a b/r1 1.5 3/r2 10 2/r3 3 6
          d.tsv @ @ ^SET = x/!taxid\t9606\t9606/#ID = probe/name\ta\tb/r1\t1.5\t3/r2\t10\t2/r3\t3\t6/!end
          d.csv @ @ # one, two, three/name,a,b/r1,1.5,3/# checked, twice/r2,10,2/r3,3,6
          d.csv @ --comment % --comment ; @ %x/name,a,b/;y,1,2/r1,1.5,3/r2,10,2/%z/r3,3,6
          """)
  void aLayoutNeedsNoOption(String name, String options, String text) throws IOException {
    shell.write(name, text);
    assertThat(result(name + " " + Objects.toString(options, ""))).isEqualTo(resultOf(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          d.tsv @ # a tool/#OTU ID\ts\tt\ttaxon/o1\t1\t2\tk;p/o2\t3\t7\tk @ "#OTU ID",s,t,taxon/o1,1,2,k;p/o2,3,7,k
          d.tsv @ id\ta\tb/#1\t1\t2/!2\t3\t7/^3\t4\t4 @ id,a,b/"#1",1,2/"!2",3,7/"^3",4,4
          d.tsv @ g\ta\tb/"odd\t1\t2/5" disk\t2\t5/"a" b\t3\t6 @ g,a,b/\"""odd",1,2/"5"" disk",2,5/\"""a"" b",3,6
          d.tsv @ g\ta\tb/"odd\t1\t2/5"\t2\t5/"x\ty/z"\t3\t6 @ g,a,b/\"""odd",1,2/"5\""",2,5/"x\ty/z",3,6
          d.csv @ kg, net;cm, gross/1,5;2,5/3,5;1,5 @ "kg, net","cm, gross"/1.5,2.5/3.5,1.5
          d.csv @ tags,v,w/x;12345;6,1,2/y;23456;7,3,4 @ tags,v,w/"x;12345;6",1,2/"y;23456;7",3,4
          d.txt @ a b c/1  3/2 5 4/3 1 1 @ a,b,c/1,,3/2,5,4/3,1,1
          """)
  void marksAndQuotesInCellsAreText(String name, String text, String clean) throws IOException {
    shell.write(name, text);
    assertThat(result(name)).isEqualTo(resultOf(clean));
  }

  @Test
  void aQuoteIsTextInGct() throws IOException {
    shell.write("d.gct", "#1.2/2\t2/NAME\tDescription\ts\tt/a\t\"odd\t1\t2/b\t5\"\t3\t7");
    assertThat(result("d.gct")).isEqualTo(resultOf("row,a,b/s,1,3/t,2,7"));
  }

  @Test
  void linesKeepTheirNumbersBelowATitle() throws IOException {
    shell.write("d.csv", "Title//a;b/1;2/3;x");
    assertThat(shell.attempt("fit d.csv").errors())
        .contains("starts in line 3", "in line 5, column 'b'");
  }

  @Test
  void repeatedEntriesAddUp() throws IOException {
    shell.write(
        "d.mtx",
        "%%MatrixMarket matrix coordinate real general/2 2 5/2 1 1/1 1 1/1 2 2/2 1 1/2 2 4");
    assertThat(Shell.numbers(result("d.mtx"), 2)).isDeepEqualTo(new double[][] {{1, 2}, {2, 4}});
  }

  @ParameterizedTest
  @CsvSource({"rating,1.5,averaged", "count,3,added up"})
  void aRepeatedRatingIsAveragedAndACountAdded(String name, double value, String remark)
      throws IOException {
    shell.write("d.triplets", "user,item," + name + "/u,a,3/u,b,4/u,a,0/v,a,4/v,b,4");
    assertThat(Shell.numbers(result("d.triplets"), 2)[0]).containsExactly(value, 4);
    assertThat(shell.attempt("fit d.triplets").errors()).contains(remark + ": 1.");
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void bothSpellingsOfAMutationMatch(boolean bracketsInData) throws IOException {
    String brackets = "Kind,x,y/A[C>A]A,%s/A[C>A]C,%s/A[C>T]A,%s";
    String columns = "Type,Subtype,x,y/C>A,ACA,%s/C>A,ACC,%s/C>T,ACA,%s";
    shell.write("d.csv", (bracketsInData ? brackets : columns).formatted("50,0", "52,20", "8,80"));
    shell.write(
        "other.csv", (bracketsInData ? columns : brackets).formatted("50,0", "52,20", "8,80"));
    shell.write(
        "atoms.csv", (bracketsInData ? columns : brackets).formatted(".5,0", ".5,.2", "0,.8"));
    shell.run("fit d.csv --transpose --dictionary atoms.csv --model m.cnsc");

    String codes = shell.run("encode d.csv --transpose --model m.cnsc");
    assertThat(Shell.numbers(codes, 2)[0]).containsExactly(new double[] {100, 10}, within(0.1));
    assertThat(shell.run("encode other.csv --transpose --model m.cnsc")).isEqualTo(codes);
  }

  @ParameterizedTest
  @CsvSource({"windows-1252", "UTF-16"})
  void anotherEncodingIsReadOnceItIsNamed(String encoding) throws IOException {
    String text = CLEAN.replace("name", "café");
    Files.writeString(
        folder.resolve("d.csv"), text.replace("/", "\r\n"), Charset.forName(encoding));
    assertThat(shell.attempt("fit d.csv").errors()).contains("--encoding");
    assertThat(result("d.csv --encoding " + encoding)).isEqualTo(resultOf(text));
  }

  @ParameterizedTest
  @CsvSource({"gz,d.csv.gz", "bzip2,d.csv.bz2", "xz,d.csv.xz"})
  void packedMembersAreReadPastTheirPadding(String method, String name) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String part : List.of(CLEAN.substring(0, 12), CLEAN.substring(12))) {
      try (OutputStream member =
          new CompressorStreamFactory().createCompressorOutputStream(method, packed)) {
        member.write(part.replace('/', '\n').getBytes(UTF_8));
      }
    }
    Path file = Files.write(folder.resolve(name), packed.toByteArray());
    Files.write(file, new byte[513], StandardOpenOption.APPEND);
    assertThat(result(file.toString())).isEqualTo(resultOf(CLEAN));

    Files.write(file, Arrays.copyOf(packed.toByteArray(), packed.size() - 5));
    assertThat(shell.attempt("fit " + file).errors()).contains("cut short");
  }

  @Test
  void peaksNameTheAttributesOfATenXFolder() throws IOException {
    Shell cells = new Shell(Files.createDirectory(folder.resolve("cells.tenx")));
    cells.write("peaks.bed", "# id=sample/chr1\t10\t20/chr2\t5\t9");
    cells.write("barcodes.tsv", "AAC-1/GGT-1");
    cells.write("matrix.mtx", "%%MatrixMarket matrix coordinate integer general/2 2 2/1 1 5/2 2 4");
    assertThat(result("cells.tenx"))
        .matches("chr1:10-20,chr2:5-9,residual,barcode\n5,0,.*,AAC-1\n0,4,.*,GGT-1\n");
  }

  @Test
  void aTypesetMinusIsAMinus() throws IOException {
    shell.write("d.csv", "a,b/−1,2/3,−4.5");
    assertThat(result("d.csv")).isEqualTo(resultOf("a,b/-1,2/3,-4.5"));
  }

  @Test
  void numbersWithinNamesDoNotMakeSpacesSeparate() throws IOException {
    shell.write("d.csv", "user,Part 2,Part 3/u,1,2/v,2,4");
    shell.write("cells.csv", "user,item/u,Part 2/v,Part 3");
    shell.run("fit d.csv --atoms 1 --model m.cnsc");
    assertThat(shell.run("predict d.csv --model m.cnsc --cells cells.csv"))
        .contains("u,Part 2", "v,Part 3");
  }
}
