package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Triplets of ratings and of counts, and predictions from them. */
class RatingsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "value, '', 5 4 4 2 1 3, missing", "value, '', 80 65 0 90 70 45, missing",
    "rating, '', 1 1 1 1 2 5, missing", "score, '', 1 1 1 1 2 5, missing",
    "value, '', 1 1 1 1 1 1, observed", "value, '', 900 700 20 800 650 990, observed",
    "clicks, '', 5 4 4 2 1 3, observed", "value, --loss kl, 5 4 4 2 1 3, observed",
    "rating, --zeros observed, 5 4 4 2 1 3, observed",
        "count, --zeros missing, 1 1 1 1 2 5, missing"
  })
  void theValuesTellWhatUnlistedCellsAre(String name, String option, String values, String zeros)
      throws IOException {
    String[] cells = values.split(" ", -1);
    shell.write(
        "r.triplets",
        IntStream.range(0, 6)
            .mapToObj(t -> t / 2 + "," + t % 3 + "," + cells[t])
            .collect(Collectors.joining("/", "user,item," + name + "/", "")));
    String said = shell.attempt("fit r.triplets --model m.cnsc " + option).errors();

    assertThat(Model.load(folder.resolve("m.cnsc")).options()).containsEntry("zeros", zeros);
    assertThat(said.contains("Guessed:       unlisted cells are")).isEqualTo(option.isEmpty());
  }

  @Test
  void unknownIdsGetMeansAndAreNeverPositions() throws IOException {
    shell.write(
        "r.triplets", "user,item,rating/101,10,5/101,20,4/102,10,4/102,30,2/103,20,1/103,30,2");
    shell.write("cells.csv", "user,item/101,30/2,30/101,1/9,9");
    shell.run("fit r.triplets --model m.cnsc");
    String values = shell.run("predict r.triplets --model m.cnsc --cells cells.csv");

    assertThat(Shell.numbers(values, 1)[0][0]).isBetween(1.0, 5.0);
    assertThat(values)
        .endsWith(",101,30,model\n2,2,30,attribute-mean\n4.5,101,1,row-mean\n3,9,9,overall-mean\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          r.triplets | 1,1,0/1,2,0/2,1,4/2,2,4/3,1,2/3,2,2
          r.svm      | 1 1:0 2:0/1 1:4 2:4/1 1:2 2:2
          r.mtx      | %%MatrixMarket matrix coordinate real general/3 2 6/1 1 0/1 2 0/2 1 4/2 2 4/3 1 2/3 2 2
          """)
  void aListedZeroIsAValue(String name, String text) throws IOException {
    shell.write(name, text);
    shell.run("fit " + name + " --zeros missing --model m.cnsc");
    assertThat(Shell.numbers(shell.run("encode " + name + " --model m.cnsc --emit rebuilt"), 2)[0])
        .containsExactly(new double[] {0, 0}, within(0.3));
  }

  @Test
  void aTablesZeroIsAGapWhateverItsSign() throws IOException {
    shell.write("d.csv", "a,b/1,2/2,4/3,-0.0");
    shell.run("fit d.csv --zeros missing --atoms 1 --sparsity 0 --model m.cnsc");
    assertThat(Shell.numbers(shell.run("encode d.csv --model m.cnsc --emit rebuilt"), 2)[2][1])
        .isGreaterThan(3.5);
  }
}
