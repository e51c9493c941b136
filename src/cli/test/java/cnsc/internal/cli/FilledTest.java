package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The option --emit filled. */
class FilledTest {
  @Test
  void onlyTheGapsOfCodedColumnsChange(@TempDir Path folder) throws IOException {
    Shell shell = new Shell(folder);
    shell.write(
        "in.csv",
        "id,x,c,y,kind/r1,9.123456789012344,p,-1,a/r2,8,p,0,/r3,0,q,9,b/r4,1,q,8,b/r5,9,,0,a/r6,0,q,,b/");
    shell.run(
        "fit in.csv --atoms 2 --nominal code --class kind --emit filled --model m.cnsc --output"
            + " out.csv");
    assertThat(Files.readString(folder.resolve("out.csv")))
        .startsWith(Files.readString(folder.resolve("in.csv")).split("r5")[0])
        .containsPattern("r5,9,p,0,a\nr6,0,q,[5-9][.0-9]*,b\n$");

    shell.write("later.csv", "c,y,x/new,0,9/,9,0/");
    String encode = "encode later.csv --model m.cnsc --emit filled";
    assertThat(shell.run(encode)).isEqualTo("c,y,x\nnew,0,9\nq,9,0\n");
    assertThat(shell.run(encode + " --output-format sparse-arff"))
        .contains("@attribute c {new,p,q}")
        .endsWith("{0 new,2 9}\n{0 q,1 9}\n");
  }
}
