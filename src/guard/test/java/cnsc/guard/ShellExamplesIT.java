package cnsc.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the shell blocks of the manual's pages, in order, with the packaged command line.
 *
 * <p>A block whose file may not be shipped starts with {@code ```sh needs FILE}. It runs only if
 * that file has been put into {@code examples/data}.
 */
@DisabledOnOs(OS.WINDOWS)
class ShellExamplesIT {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final Pattern BLOCK = Pattern.compile("(?s)```sh(?: needs (\\S+))?\n(.*?)```");
  private static final String PRELUDE =
      "set -euo pipefail; cnsc() { \"$JAVA_HOME/bin/java\" -jar \"$CNSC_JAR\" \"$@\"; }\n";

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> commandLine() throws IOException {
    return blocksOf("docs/command-line.md");
  }

  @TestFactory
  Stream<DynamicTest> recipes() throws IOException {
    return blocksOf("docs/recipes.md");
  }

  private Stream<DynamicTest> blocksOf(String page) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("examples"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(ROOT.relativize(file)));
      }
    }
    List<MatchResult> blocks =
        BLOCK.matcher(Files.readString(ROOT.resolve(page))).results().toList();
    assertThat(blocks).as(page).isNotEmpty();
    return blocks.stream()
        .map(
            block ->
                dynamicTest(block.group(2).lines().findFirst().orElse(page), () -> run(block)));
  }

  private void run(MatchResult block) throws IOException, InterruptedException {
    String needed = block.group(1);
    if (needed != null) {
      Path file = ROOT.resolve("examples/data").resolve(needed);
      assumeTrue(Files.exists(file), needed + " is not in examples/data");
      if (Files.notExists(folder.resolve(needed))) {
        Files.copy(file, folder.resolve(needed));
      }
    }
    Path log = folder.resolve("shell.log");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-c", PRELUDE + block.group(2))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    String jar = "target/cnsc-cli-" + System.getProperty("cnsc.version") + ".jar";
    shell.environment().put("CNSC_JAR", ROOT.resolve(jar).toString());
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    int status = shell.start().waitFor();
    String printed = Files.readString(log);
    assertThat(status).as(block.group(2) + printed).isZero();
    assertThat(printed).as(block.group(2)).doesNotContain("Warning:");
  }
}
