package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands write. */
class CommandsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void fit() throws IOException {
    shell = new Shell(folder);
    shell.write("d.csv", "a,@b,note/1,2,=1+1/2,4,\"x, 'y'\"/3,NA,");
    shell.run("fit d.csv --atoms 1 --sparsity 0 --model m.cnsc --output codes.arff");
  }

  @Test
  void decodingCodesFillsTheGapAndKeepsTextAsText() {
    String rebuilt = shell.run("decode codes.arff --model m.cnsc");
    assertThat(rebuilt).startsWith("a,'@b,note\n").contains(",'=1+1\n", ",\"x, 'y'\"\n");
    assertThat(Shell.numbers(rebuilt, 2)[2]).containsExactly(new double[] {3, 6}, within(0.01));
    assertThat(shell.run("encode d.csv --model m.cnsc --emit rebuilt")).isEqualTo(rebuilt);
  }

  @Test
  void columnsAreMatchedByName() throws IOException {
    shell.write("other.csv", "extra,@b,a/7,2,1");
    String first = shell.run("encode d.csv --model m.cnsc").lines().toList().get(1).split(",")[0];
    assertThat(shell.run("encode other.csv --model m.cnsc"))
        .isEqualTo("atom1,extra\n" + first + ",7\n");
    shell.write("other.csv", "a/1");
    assertThat(shell.attempt("encode other.csv --model m.cnsc").errors()).contains("'@b'");
  }

  @Test
  void aFailedRunLeavesEarlierOutputAndTheInput() throws IOException {
    String before = Files.readString(folder.resolve("codes.arff"));
    shell.write("bad.csv", "a,@b/1,2/1e999,2");
    assertThat(shell.attempt("encode bad.csv --model m.cnsc --output codes.arff").errors())
        .contains("line 3");
    assertThat(folder.resolve("codes.arff")).hasContent(before);
    assertThat(shell.attempt("encode d.csv --model m.cnsc --output d.csv").errors())
        .contains("would be lost");
  }

  @Test
  void inspectWritesLabelledAtoms() throws IOException {
    assertThat(shell.run("inspect m.cnsc --output atoms.csv")).contains("@b 0.89, a 0.45");
    assertThat(Files.readString(folder.resolve("atoms.csv")))
        .matches("a,'@b,atom\n0.44[67]\\d*,0.894\\d*,atom1\n");
    shell.run("fit d.csv --atoms 2 --initial-atoms atoms.csv --fixed 1 --model second.cnsc");
    assertThat(shell.run("inspect second.cnsc"))
        .containsPattern("atom1 .*@b 0.89")
        .containsPattern("atom1 .* a 0.45");
  }

  @Test
  void aSweepPrintsATableAndNamesTheBest() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      double[] code = random.doubles(3).toArray();
      text.append(
          IntStream.range(0, 30)
              .mapToObj(c -> "" + (code[c % 3] + 0.01 * random.nextDouble()))
              .collect(Collectors.joining(",", "", "/")));
    }
    shell.write("planted.csv", text.toString());
    Shell.Result result = shell.attempt("sweep planted.csv --no-header --atoms 1-5 --sparsity 0");
    assertThat(result.output()).startsWith("atoms,error\n1,").hasLineCount(6);
    assertThat(result.errors()).contains("3 atoms predict best");
  }

  @Test
  void messagesUseThisHostsOptionNames() {
    assertThat(shell.attempt("fit d.csv --model m.cnsc --atoms -1").errors())
        .contains("option --atoms must be");
  }

  @Test
  void momentsFollowSignedChanges() throws IOException {
    shell.write("stream.csv", "key,change/a,5/\"b,c\",2/gone,7/a,-3/gone,-7/d,2/e,2");
    assertThat(Shell.numbers(shell.run("moments stream.csv --counters 20000"), 4)[0])
        .containsExactly(new double[] {8, 8, Math.log(4), 2}, within(0.06));
    shell.write("stream.csv", "a,1/b,-2");
    assertThat(shell.attempt("moments stream.csv").errors()).contains("negative");
    shell.write("stream.csv", "a,1/b,");
    assertThat(shell.attempt("moments stream.csv").errors()).contains("line 2");
  }

  @Test
  void anAttributeNamedLikeAnOptionKeepsItsName() throws IOException {
    shell.write("signs.csv", "scale,b/-900,1/-500,2");
    assertThat(shell.attempt("fit signs.csv --atoms 1 --scale none --model m.cnsc").errors())
        .contains("set --scale to range");
    assertThat(shell.run("inspect m.cnsc")).contains("  scale -1.00", "set --scale to range");
  }

  @Test
  void clusterWritesEachRowsClusterFromASample(@TempDir Path files) throws IOException {
    Shell own = new Shell(files);
    own.write(
        "groups.csv",
        IntStream.range(0, 3000)
            .mapToObj(i -> "r" + i + "," + (i % 2 * 50 + i % 7) + "," + (i % 2 * 900 + i % 11))
            .collect(Collectors.joining("/", "id,x,y/", "")));
    String output =
        own.run("cluster groups.csv --clusters 2 --sample-rows 400 --model groups.cnsc");
    double[][] rows = Shell.numbers(output, 3);

    assertThat(output).startsWith("cluster,membership0,membership1,id\n").endsWith(",r2999\n");
    assertThat(IntStream.range(0, 3000)).allMatch(i -> (rows[i][0] == rows[0][0]) == (i % 2 == 0));
    assertThat(own.run("inspect groups.cnsc")).contains("range, because", "Cluster");
  }

  @Test
  void predictGivesTheValuesOfNamedCells(@TempDir Path files) throws IOException {
    Shell own = new Shell(files);
    own.write("ratings.csv", "user,a,b,c/ann,1,2,3/bob,2,0,6/cy,3,6,0/di,4,8,12");
    own.write("cells.csv", "user,item/bob,b/cy,c/ann,unknown");
    own.run("fit ratings.csv --zeros missing --atoms 1 --sparsity 0 --model ratings.cnsc");
    List<String> lines =
        own.run("predict ratings.csv --model ratings.cnsc --cells cells.csv").lines().toList();

    assertThat(
            Arrays.stream(Shell.numbers(String.join("\n", lines.subList(0, 3)), 1))
                .mapToDouble(row -> row[0])
                .toArray())
        .containsExactly(new double[] {4, 9}, within(0.02));
    assertThat(lines.get(0)).isEqualTo("value,row,attribute,basis");
    assertThat(lines.get(3)).isEqualTo("2,ann,unknown,row-mean");
  }

  @Test
  void anUpdateReplacesTheModelOnlyIfItSucceeds(@TempDir Path files) throws IOException {
    Shell own = new Shell(files);
    own.write("old.csv", "a,b,c/1,0,0/2,0,0/0,1,0");
    own.write("new.csv", "c,b,a/0,3,0/0,0,4");
    own.write("bad.csv", "c,b,a/0,3e30,1");
    own.run("fit old.csv --atoms 2 --model kept.cnsc");
    byte[] before = Files.readAllBytes(files.resolve("kept.cnsc"));

    assertThat(own.attempt("update bad.csv --model kept.cnsc").status()).isOne();
    assertThat(files.resolve("kept.cnsc")).hasBinaryContent(before);
    own.run("update new.csv --model kept.cnsc --forget 0.5");
    assertThat(own.run("inspect kept.cnsc")).contains("from 5 rows", "Degrees moved");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--sparsity 0.05", "--units amounts", "--loss kl"})
  void theCodesOfAFitInPassesAreThoseOfEncode(String option, @TempDir Path files)
      throws IOException {
    Shell own = new Shell(files);
    own.write(
        "long.csv",
        IntStream.range(0, 9000)
            .mapToObj(i -> i % 5 + "," + i % 7 * 3 + "," + i % 11 + "," + (i % 5 + i % 11) * 9)
            .collect(Collectors.joining("/", "a,b,c,d/", "")));
    own.run("fit long.csv --atoms 3 --sample-rows 300 --model long.cnsc -o codes.csv " + option);

    assertThat(files.resolve("codes.csv")).hasContent(own.run("encode long.csv --model long.cnsc"));
  }

  @Test
  void aTypedValueIsUsedThoughItIsTheUsualOne() throws IOException {
    shell.write("mixes.csv", "a,b,c/1,2,0/2,4,1/0,1,5/7,0,2");
    shell.run("fit mixes.csv --atoms 2 --pure --model auto.cnsc");
    shell.run("fit mixes.csv --atoms 2 --pure --sparsity 0.01 --model typed.cnsc");

    assertThat(cnsc.Model.load(folder.resolve("auto.cnsc")).lambda()).isZero();
    assertThat(cnsc.Model.load(folder.resolve("typed.cnsc")).lambda()).isPositive();
  }

  @Test
  void theCacheLosesNoDigit(@TempDir Path files) throws IOException {
    Shell own = new Shell(files);
    List<String> rows = List.of("255,1,7", "256,0,0", "0,0.5,-1", "0.1,3,1.0E-50", "0,0,0");
    own.write("sizes.csv", "a,b,c/" + String.join("/", rows));
    own.run("fit sizes.csv --atoms 1 --model sizes.cnsc");

    assertThat(own.run("encode sizes.csv --model sizes.cnsc --emit residual").lines().skip(1))
        .map(line -> line.substring(0, line.lastIndexOf(',')))
        .isEqualTo(rows);
  }
}
