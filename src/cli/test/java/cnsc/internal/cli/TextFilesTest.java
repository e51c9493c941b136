package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text files that allow a wrong reading give the right one, or a question. */
class TextFilesTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeShell() {
    shell = new Shell(folder);
  }

  /**
   * The table as it was read, with the columns that pass through last and slashes between lines.
   */
  private String table(String file) {
    shell.run("fit " + file + " --atoms 1 --model m.cnsc");
    String text = shell.run("encode " + file + " --model m.cnsc --emit residual");
    int residual = List.of(text.lines().findFirst().orElseThrow().split(",")).indexOf("residual");
    return text.lines()
        .map(line -> line.replaceFirst("^((?:[^,]*,){" + (residual - 1) + "}[^,]*),[^,]*", "$1"))
        .collect(Collectors.joining("/"));
  }

  @Test
  void datesPassThroughArffInAnyLanguage() throws IOException {
    shell.write(
        "d.arff",
        "@relation r/@attribute d date 'd MMMM yyyy'/@attribute a real/@data/'3 January 2001',1/'4"
            + " mars 2001',2/?,3");
    assertThat(table("d.arff")).isEqualTo("a,d/1,3 January 2001/2,4 mars 2001/3,");
  }

  @Test
  void onlyTheCommentsOfArffMayBeInAnotherEncoding() throws IOException {
    String text =
        "%% Größe\n@relation r\n@attribute a real\n@attribute s string\n@data\n1,x\n2,%s\n";
    Files.writeString(folder.resolve("d.arff"), text.formatted("y"), ISO_8859_1);
    assertThat(table("d.arff")).isEqualTo("a,s/1,x/2,y");
    Files.writeString(folder.resolve("d.arff"), text.formatted("ö"), ISO_8859_1);
    assertThat(shell.attempt("fit d.arff").errors()).contains("--encoding");
  }

  @Test
  void controlCharactersReadBackFromArff() throws IOException {
    shell.write("d.csv", "a\13b,c,t/1,2,x\36y/2,5,z");
    shell.run("fit d.csv --atoms 1 --emit rebuilt --output e.arff");
    assertThat(table("e.arff")).startsWith("a\13b,c,t/").contains(",x\36y/");
  }
}
