package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.params.provider.ValueSource;

/** The command cluster with a model and no number of clusters. */
class SavedClustersTest {
  private static final String LEARN = "cluster all.csv --clusters 3 --model m.cnsc --nominal code";

  private final Path folder;
  private final Shell shell;

  SavedClustersTest(@TempDir Path folder) {
    this.folder = folder;
    shell = new Shell(folder);
  }

  /** The later file has the rows of one group alone, with its columns in another order. */
  @BeforeEach
  void writeThreeGroups() throws IOException {
    Random random = new Random(1);
    StringBuilder all = new StringBuilder("id,age,income,town/");
    StringBuilder later = new StringBuilder("town,income,id,age/");
    for (int i = 0; i < 90; i++) {
      int age = 20 + i % 3 * 20 + random.nextInt(5);
      int income = 9000 - i % 3 * 3000 + random.nextInt(500);
      all.append("r" + i + "," + age + "," + income + ",t" + i % 3 + "/");
      if (i % 3 == 2) {
        later.append("t2," + income + ",r" + i + "," + age + "/");
      }
    }
    shell.write("all.csv", all.toString());
    shell.write("later.csv", later.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "kmeans", "strongest", "spectral", "neighbours", "mixture"})
  void rowsGetTheClustersThatLearningGaveThem(String rule) throws IOException {
    String learned = shell.run(LEARN + " --assign " + rule);
    byte[] saved = Files.readAllBytes(folder.resolve("m.cnsc"));

    assertThat(shell.run("cluster all.csv --model m.cnsc")).isEqualTo(learned);
    double[][] all = Shell.numbers(learned, 4);
    assertThat(Shell.numbers(shell.run("cluster later.csv --model m.cnsc"), 4))
        .isDeepEqualTo(
            IntStream.range(0, 30).mapToObj(i -> all[3 * i + 2]).toArray(double[][]::new));
    assertThat(folder.resolve("m.cnsc")).hasBinaryContent(saved);
  }

  @Test
  void anAbsentAttributeIsRefusedOrTakenForAGap() throws IOException {
    double[][] all = Shell.numbers(shell.run(LEARN), 1);
    shell.write("less.csv", "age,town/62,t2/21,t0");

    assertThat(shell.attempt("cluster less.csv --model m.cnsc").errors()).contains("income");
    assertThat(Shell.numbers(shell.run("cluster less.csv --model m.cnsc --absent missing"), 1))
        .isDeepEqualTo(new double[][] {all[2], all[0]});
  }

  @Test
  void whatCannotAssignIsRefused() {
    shell.run(LEARN);
    shell.run("fit all.csv --atoms 2 --model atoms.cnsc");

    for (String model : List.of("typo.cnsc", "m.cnsc --atoms 4", "m.cnsc --overwrite")) {
      assertThat(shell.attempt("cluster later.csv --model " + model).errors())
          .hasLineCount(1)
          .contains("--clusters");
    }
    assertThat(folder.resolve("typo.cnsc")).doesNotExist();
    assertThat(shell.attempt("cluster later.csv --model atoms.cnsc").errors())
        .contains("has no clusters");
  }
}
