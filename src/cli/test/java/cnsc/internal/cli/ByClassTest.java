package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command fit with --by-class, and what the other commands make of its model. */
class ByClassTest {
  private static final int ROWS = 40;
  private static final String FIT = "fit d.csv --columns a:c --drop-rest --atoms 2 --by-class ";

  /** The last row has no class. */
  private final int[] labels =
      IntStream.range(0, ROWS).map(i -> i == ROWS - 1 ? -1 : i % 2).toArray();

  private final double[][] values = new double[ROWS][];

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void writeData() throws IOException {
    shell = new Shell(folder);
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("a,b,c,kind,flag,price/");
    for (int i = 0; i < ROWS; i++) {
      double[] row = random.doubles(3).toArray();
      row[i % 2] += 1;
      values[i] = row;
      String kind = labels[i] < 0 ? "" : List.of("oak", "pine").get(labels[i]);
      text.append("%s,%s,%s,%s,%s,%s/".formatted(row[0], row[1], row[2], kind, i % 2, 10 * row[0]));
    }
    shell.write("d.csv", text.toString());
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  @Test
  void fitWritesHeldOutCodesAndEncodeThoseOfTheModel() throws IOException {
    Rows rows = Rows.named(Rows.of(values), List.of("a", "b", "c"));
    Encoding expected =
        Cnsc.fitByClass(
            rows,
            labels,
            List.of("oak", "pine"),
            Options.builder().atoms(2).build(),
            Progress.NONE);
    double[][] heldOut = IntStream.range(0, ROWS).mapToObj(expected::code).toArray(double[][]::new);

    shell.run(FIT + "kind --model m.cnsc --output codes.csv");

    assertThat(read("codes.csv")).containsPattern("^oak_1.*,oak_2.*,pine_1.*,pine_2.*,kind\n");
    assertThat(Shell.numbers(read("codes.csv"), 4)).isDeepEqualTo(heldOut);
    assertThat(Shell.numbers(shell.run("encode d.csv --model m.cnsc"), 4))
        .isDeepEqualTo(expected.model().encode(rows))
        .isNotEqualTo(heldOut);
  }

  @Test
  void aClassOfNumbersIsReadAsClassifyReadsIt() {
    assertThat(shell.run(FIT + "flag"))
        .contains("the class is a label", "\nClass 0\n", "\nClass 1\n");
    assertThat(shell.run(FIT + "price"))
        .contains("the class is a number")
        .containsPattern("\nClass [\\d.]+\\.\\.[\\d.]+\n");
  }

  @Test
  void inspectGroupsTheAtomsAndUpdateRefusesThem() throws IOException {
    shell.run(FIT + "kind --model m.cnsc");
    String grouped = "(?s)Class oak.*oak_1.*oak_2.*Class pine.*pine_1.*pine_2";

    assertThat(shell.run("inspect m.cnsc --output page.html")).containsPattern(grouped);
    assertThat(read("page.html")).containsPattern(grouped);
    shell.run("inspect m.cnsc --output summary.json");
    assertThat(read("summary.json").replaceAll("\\s", ""))
        .contains("\"atomClasses\":[\"oak\",\"oak\",\"pine\",\"pine\"]");
    assertThat(shell.attempt("update d.csv --model m.cnsc").errors()).contains("learned by class");
  }

  @ParameterizedTest
  @CsvSource({
    "--by-class kind --loss kl, --loss does not go with --by-class",
    "--by-class kind --emit rebuilt --output o.csv, --emit does not go with --by-class",
    "--by-class kind --class-as number, holds text",
    "--by-class wood, no column 'wood'",
    "--gamma 2, give --by-class"
  })
  void whatDoesNotApplyIsRefused(String options, String cause) {
    assertThat(shell.attempt("fit d.csv " + options).errors()).contains(cause);
  }
}
