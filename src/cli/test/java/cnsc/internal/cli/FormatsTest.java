package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One small matrix in every format and spelling, and files that must be refused. */
class FormatsTest {
  private static final double[][] MATRIX = {{1.5, 0, 2}, {0, 3, 0}, {4, 0.25, 0}};
  private static final Options OPTIONS = Options.builder().atoms(2).build();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              d.csv       |                                | a,b,c/1.5,0,2/0,3,0/4,0.25,0
              d.csv.gz    |                                | \uFEFFa, b ,c,,//1.5,0,2,,/,,,,/0,"3",0,,/4,.25,0,,/
              d.csv       | --separator ; --decimal-comma  | a;b;c/1,5;0;2/0;3;0/4;0,25;0
              d.csv       | --skip 2                       | Title/2026/a,b,c/1.5,0,2/0,3,0/4,0.25,0
              d.csv       | --no-header                    | 1.5,0,2/0,3,0/4,0.25,0
              d.csv       | --class id                     | a,id,b,c,kind/1.5,7,0,2,x/0,8a,3,0,NA/4,9,0.25,0,y
              d.csv       |                                | "",a,b,c/"1",1.5,0,2/"2",0,3,0/"3",4,0.25,0
              d.tsv       |                                | a\tb\tc/r1\t1.5\t0\t2/r2\t0\t3\t0/r3\t4\t0.25\t0
              d.tsv       |                                | `\ta\tb\tc\tnote/r1\t1.5\t0\t2\t/r2\t0\t3\t0\tx/r3\t4\t0.25\t0\t`
          d.csv       | --transpose                    | gene,s1,s2,s3/a,1.5,0,4/b,0,3,0.25/c,2,0,0
              d.libsvm    |                                | +1 1:1.5 3:2 # note/-1 2:3//1 1:4 2:0.25
              d.mtx       |                                | %%MatrixMarket matrix coordinate real general/% note/3 3 5/3 2 0.25/1 1 1.5/3 1 4/2 2 3/1 3 2
              d.mtx       | --transpose                    | %%MatrixMarket matrix array real general/3 3/1.5/0/2/0/3/0/4/0.25/0
              d.arff      |                                | @relation r/@attribute a real/@attribute k {1,2}/@attribute b real/@attribute c real/@data/1.5,1,0,2/0,2,3,0/4,?,0.25,0
              d.arff.gz   | --class n                      | @relation r/@attribute a real/@attribute b real/@attribute c real/@attribute s string/@attribute n real/@data/{0 1.5,2 2,3 x}/{1 3,4 9}/{0 4,1 0.25}
          """)
  void everySpellingGivesTheSameCodes(String name, String options, String text) throws IOException {
    Shell shell = new Shell(folder);
    shell.write(name, text);
    String common = " " + name + " --model m.cnsc " + Objects.toString(options, "");
    shell.run("fit --atoms 2" + common);
    assertThat(Shell.numbers(shell.run("encode" + common), 2))
        .isDeepEqualTo(Cnsc.fit(Rows.of(MATRIX), OPTIONS).encode(Rows.of(MATRIX)));
    assertThat(Model.load(folder.resolve("m.cnsc")).atoms())
        .isDeepEqualTo(Cnsc.fit(Rows.of(MATRIX), OPTIONS).atoms());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              d.csv    | a;b/1,234;2            | use --decimal-comma
              d.csv    | a,b/"1,5",2            | line 2, column 'a', the value '1,5' has a comma: use --decimal-comma
              d.csv    | Title/1,2,3/4,5,6      | --no-header
              d.csv    | a,b/x,y,z,1/u,v,w,2    | --skip
              d.csv    | 1,2/3,4                | --no-header
              d.csv    | a,b/1,2//3             | line 4 has 1 cells
              d.csv    | a,b/1,2/3,5f           | line 3, column 'b'
              d.csv    | a,b/1,-/3,5            | --missing
              d.csv    | a,b/1,$2/3,$5          | line 2, column 'b'
              d.csv    | a,b/1,2/3,1e999        | line 3, attribute 'b' is infinite
              d.csv    | a,b/cm,kg/3,5          | 'cm' in line 2 is not
          d.csv    | a,a/1,2                | two columns are named 'a'
              d.csv    | a,b/1,"x/2,y           | opens in line 2
              d.csv    | a,b                    | no rows
              d.libsvm | 1 1:1/1 0:2            | line 2
              d.libsvm | 1 99999999999:1        | limit of 2,147,483,646
              d.mtx    | %%MatrixMarket matrix coordinate real general/2 2 2/1 1 1/3 1 1 | line 4
              d.mtx    | %%MatrixMarket matrix coordinate real general/2 2 2/1 1 1       | more entries are expected
              d.arff   | @relation r/@attribute a real/@data/1/x/2                       | line 5
              d.arff   | @relation r/@attribute a real/@data/1/Infinity/2                | line 5
              d.arff   | @relation r/@attribute a real/@data/1/Infinity                  | line 5
              d.arff   | @relation r/@attribute a real/@data/1/2,9/3                     | line 5 has more values
              d.arff   | @relation r/@attribute a real/@data/{0 1}/{0 2},9               | line 5 has more values
              d.triplets | user,item,time,rating/1,1,900,5 | rating in column 4
              d.data   | 1                      | --format
          """)
  void aDoubtfulFileIsRefusedWithItsCause(String name, String text, String cause)
      throws IOException {
    Shell shell = new Shell(folder);
    shell.write(name, text);
    Shell.Result result = shell.attempt("fit " + name + " --model m.cnsc");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.errors()).contains(cause);
    assertThat(folder.resolve("m.cnsc")).doesNotExist();
  }

  @Test
  void anEndlessLineIsRefusedAtTheLimit() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("d.csv.gz", "a".repeat(33_000_000));
    assertThat(shell.attempt("fit d.csv.gz --model m.cnsc").errors())
        .contains("limit of 32,000,000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d.mtx | --missing 0 | %%MatrixMarket matrix coordinate unsigned-integer general/2 2 3/1 1 1/1 2 2/2 1 2
          d.csv | --missing 0 | a,b/1,2/2,0.0
          d.csv | | a,b/1,2/2,<NA>
          d.mtx | | %%MatrixMarket matrix coordinate real general/2 2 4/1 1 1/1 2 2/2 1 2/2 2 1e308
          d.triplets | | 1,1,1/1,2,2/2,1,2/2,2,NA
          """)
  void aGapIsRebuilt(String name, String options, String text) throws IOException {
    Shell shell = new Shell(folder);
    shell.write(name, text);
    String common = " " + name + " --model m.cnsc " + Objects.toString(options, "");
    shell.run("fit --atoms 1 --sparsity 0" + common);

    assertThat(Shell.numbers(shell.run("encode --emit rebuilt" + common), 2)[1])
        .containsExactly(new double[] {2, 4}, within(0.02));
  }

  @Test
  void rowsThatVanishAndNamesThatRepeatAreWarnedOf() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("d.csv", "g,a,b/x,1,2/,,/x,3,4");

    assertThat(shell.attempt("fit d.csv --transpose --atoms 1 --model m.cnsc").errors())
        .contains("left out, the first in line 3", "'x') of the names repeat");
  }

  @ParameterizedTest
  @CsvSource({"features.tsv.gz, .gz", "genes.tsv, ''"})
  void aTenXFolderHasCellsInRows(String genes, String packed) throws IOException {
    Shell cells = new Shell(Files.createDirectory(folder.resolve("cells.tenx")));
    cells.write(genes, "E1\tACTB/E2\tY/E3\tY");
    cells.write("barcodes.tsv" + packed, "AAC-1/GGT-1");
    cells.write(
        "matrix.mtx" + packed,
        "%%MatrixMarket matrix coordinate integer general/%metadata/3 2 3/1 1 5/3 1 1/2 2 4");
    Shell shell = new Shell(folder);
    shell.run("fit cells.tenx --atoms 2 --model m.cnsc");

    assertThat(shell.run("encode cells.tenx --model m.cnsc --emit residual"))
        .matches("ACTB,Y_E2,Y_E3,residual,barcode\n5,0,1,.*,AAC-1\n0,4,0,.*,GGT-1\n");
  }

  @Test
  void gzipThatIsCutInItsLastMemberIsRefused() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("d.csv.gz", "a,b/1,2/");
    shell.write("e.csv.gz", "3,4/");
    Files.write(
        folder.resolve("d.csv.gz"),
        Arrays.copyOf(Files.readAllBytes(folder.resolve("e.csv.gz")), 6),
        StandardOpenOption.APPEND);

    assertThat(shell.attempt("fit d.csv.gz --model m.cnsc").errors()).contains("cut short");
  }

  @Test
  void sparseOutputReadsBack() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("d.csv", "a,b,c,id/1.5,0,2,x/0,3,0,y/4,0.25,0,z");
    shell.run("fit d.csv --atoms 2 --model m.cnsc --output codes.csv");
    shell.run("encode d.csv --model m.cnsc --output codes.mtx");
    shell.run("encode d.csv --model m.cnsc --output codes.arff --output-format sparse-arff");
    String expected = shell.run("decode codes.csv --model m.cnsc");

    assertThat(Files.readString(folder.resolve("codes.arff"))).contains("2 y}");
    assertThat(shell.run("decode codes.arff --model m.cnsc")).isEqualTo(expected);
    assertThat(Shell.numbers(shell.run("decode codes.mtx --model m.cnsc"), 3))
        .isDeepEqualTo(Shell.numbers(expected, 3));
  }

  @Test
  void manyChunksKeepTheirOrderAndLineNumbers() throws IOException {
    Shell shell = new Shell(folder);
    String rows =
        IntStream.range(0, 60_000)
            .mapToObj(i -> i % 7 + "," + i % 5 + ",\"r" + i + (i % 9 == 0 ? "\r/" : "") + "x\"\r/")
            .collect(Collectors.joining("", "a,b,t\r/", ""));
    shell.write("d.csv", rows);
    shell.write("e.csv", rows + "1,oops,x");
    shell.run("fit d.csv --atoms 1 --model m.cnsc");

    assertThat(shell.run("encode d.csv --model m.cnsc"))
        .hasLineCount(66_668)
        .endsWith(",r59999x\n");
    assertThat(shell.attempt("fit e.csv --model m.cnsc").errors()).contains("line 66669");
  }

  @Test
  void arffIsReadAlikeInEveryChunkHoweverItIsSpaced() throws IOException {
    Shell shell = new Shell(folder);
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 15_000; i++) {
      rows.append(
          (i % 2 == 0 ? "%s,?,-%s,b/" : "{0 %s,2 %s,3 b}/")
              .formatted(random.nextFloat(), random.nextInt(9) + 1));
    }
    String header =
        "@relation r/@attribute x real/@attribute y real/@attribute z real/@attribute k"
            + " {a,b}/@DATA/";
    shell.write("plain.arff", header + rows);
    shell.write("spaced.arff", header + rows.toString().replace(",", " , "));
    shell.write("late.arff", header + rows + "1,2,3,c/");
    String fit = " --atoms 1 --iterations 2 --output ";
    shell.run("fit plain.arff" + fit + "a.csv");
    shell.run("fit spaced.arff" + fit + "b.csv");

    assertThat(Files.readString(folder.resolve("a.csv")))
        .hasLineCount(15_001)
        .isEqualTo(Files.readString(folder.resolve("b.csv")));
    assertThat(shell.attempt("fit late.arff").errors()).contains("line 15007");
  }
}
