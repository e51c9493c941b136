package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line on machines that lack something. */
class SurroundingsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void fit() throws IOException {
    shell = new Shell(folder);
    shell.write("d.csv", "a,b/1,2/2,4/3,7");
    shell.run("fit d.csv --atoms 1 --model m.cnsc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"codes.npy", "codes.mtx"})
  void aMatrixWaitsInTheGivenFolderAndLeavesNoCopy(String output) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    String command = "encode d.csv --model m.cnsc --temp-dir temporary --output " + output;

    Shell.Result result = Shell.finish(shell.process(command, "-Djava.io.tmpdir=absent"));

    assertThat(result.status()).as(result.errors()).isZero();
    assertThat(folder.resolve(output)).isNotEmptyFile();
    assertThat(temporary).isEmptyDirectory();
  }
}
