package cnsc.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Instances;

/**
 * Runs the shell blocks of the README and the manual, in order, with the packaged artifacts. What
 * each block must print or write stands in a text block right after it, or in the resource {@code
 * manual-output.txt}.
 */
@DisabledOnOs(OS.WINDOWS)
class ShellExamplesIT {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final Path RESOURCES = ROOT.resolve("src/guard/test/resources");
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```sh[^\n]*\n(.*?)```(?:\\s*```text\n(.*?)```)?");

  /**
   * Blocks that build the project, and benchmarks, which take minutes or need data of their own.
   */
  private static final Pattern NOT_RUN = Pattern.compile("(?m)^mvn |src/bench/");

  private static final Pattern OUTPUT_FILE =
      Pattern.compile("\\s(?:--output|-o|-s|--model|-save-model) (\\S+\\.\\w+)");

  /** Weka exits with 0 after an error, so its words have to tell. */
  private static final String TROUBLE = "Warning:|CNSC warning|Exception|\\[ERROR\\]|Can't ";

  /** The manual's weka.jar stands for Weka and its libraries. */
  private static final String PRELUDE =
      """
      set -euo pipefail
      java() {
        "$JAVA_HOME/bin/java" -XX:+UseSerialGC -Dweka.packageManager.offline=true \\
          --add-opens java.base/java.lang=ALL-UNNAMED "${@/#weka.jar/$WEKA_JARS}"
      }
      cnsc() { java -jar "$CNSC_JAR" "$@"; }
      """;

  /**
   * In a block that holds the command, the source matches the pattern.
   *
   * @param source the word printed, or a file's name
   */
  private record Expectation(String command, String source, String pattern) {}

  /** Some commands, and the lines of their output that the manual shows, if any. */
  private record Block(String commands, String shown) {}

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> everyBlockRunsAndGivesItsOutput() throws IOException {
    layOutTheUsersFolder();
    return blocks().stream()
        .map(
            block ->
                dynamicTest(
                    block.commands().lines().findFirst().orElseThrow(),
                    () -> check(block.commands(), block.shown())));
  }

  @Test
  void everyExpectationIsOfACommandInTheManual() throws IOException {
    assertThat(String.join("", blocks().stream().map(Block::commands).toList()))
        .contains(expectations().stream().map(Expectation::command).toList());
  }

  /** The README comes first, as it installs the package in Weka. */
  private static List<Block> blocks() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md")));
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    List<Block> blocks = new ArrayList<>();
    for (Path page : pages) {
      BLOCK
          .matcher(Files.readString(page))
          .results()
          .forEach(
              block -> blocks.add(new Block(block.group(1), Objects.toString(block.group(2), ""))));
    }
    return blocks.stream().filter(block -> !NOT_RUN.matcher(block.commands()).find()).toList();
  }

  private static List<Expectation> expectations() throws IOException {
    List<Expectation> expectations = new ArrayList<>();
    String command = "";
    for (String line : Files.readAllLines(RESOURCES.resolve("manual-output.txt"))) {
      if (line.startsWith("$ ")) {
        command = line.substring(2);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        String[] parts = line.split(": ", 2);
        expectations.add(new Expectation(command, parts[0], parts[1]));
      }
    }
    return expectations;
  }

  /** A checkout, and small stand-ins for the files that the manual expects of the user. */
  private void layOutTheUsersFolder() throws IOException {
    Files.createSymbolicLink(folder.resolve("examples"), ROOT.resolve("examples"));
    Files.createSymbolicLink(folder.resolve("target"), ROOT.resolve("target"));
    Files.copy(RESOURCES.resolve("cells.h5ad"), folder.resolve("cells.h5ad"));
    Instances images = arff(ROOT.resolve("examples/data/fashion-test.arff.gz"));
    Files.writeString(folder.resolve("train.arff"), new Instances(images, 0, 200).toString());
    Files.writeString(folder.resolve("test.arff"), new Instances(images, 200, 100).toString());
  }

  private void check(String block, String shown) throws IOException, InterruptedException {
    String printed = run(block);

    for (MatchResult name : OUTPUT_FILE.matcher(block).results().toList()) {
      requireWellFormed(folder.resolve(name.group(1)));
    }
    List<Expectation> own =
        expectations().stream().filter(e -> block.contains(e.command())).toList();
    if (shown.isEmpty()) {
      assertThat(own).as("the lines of manual-output.txt for%n%s%s", block, printed).isNotEmpty();
    } else {
      assertThat(comparable(printed)).containsSubsequence(comparable(shown));
    }
    String unexpected = printed;
    for (Expectation expected : own) {
      if (expected.pattern().startsWith("Warning: ")) {
        unexpected = unexpected.replaceAll(expected.pattern(), "");
      }
      assertThat(
              expected.source().equals("printed")
                  ? printed
                  : text(folder.resolve(expected.source())))
          .as(expected.toString())
          .containsPattern("(?m)" + expected.pattern());
    }
    assertThat(unexpected).as(block).doesNotContainPattern(TROUBLE);
  }

  /**
   * The lines of an output, without the "..." that stands for omitted ones. Spacing is ignored, and
   * so are digits beyond the third decimal, which another processor may round differently.
   */
  private static List<String> comparable(String output) {
    return output
        .lines()
        .map(line -> line.strip().replaceAll("\\s+", " ").replaceAll("(\\.\\d{3})\\d+", "$1"))
        .filter(line -> !line.isEmpty() && !line.equals("..."))
        .toList();
  }

  private String run(String block) throws IOException, InterruptedException {
    Path log = folder.resolve("shell.log");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-c", PRELUDE + block)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    shell.environment().put("CNSC_JAR", Packaged.JAR);
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    shell.environment().put("WEKA_HOME", folder.resolve("weka").toString());
    shell.environment().put("WEKA_JARS", "target/weka/weka-stable-3.8.7.jar:target/weka/lib/*");
    int status = shell.start().waitFor();
    String printed = Files.readString(log);
    assertThat(status).as(block + printed).isZero();
    return printed;
  }

  private static void requireWellFormed(Path file) throws IOException {
    assertThat(file).isNotEmptyFile();
    String name = file.toString();
    if (name.endsWith(".png")) {
      assertThat(ImageIO.read(file.toFile())).as(name).isNotNull();
    } else if (name.endsWith(".svg")) {
      assertThat(text(file).strip()).contains("<svg").endsWith("</svg>");
    } else if (name.matches(".*\\.arff(\\.gz)?")) {
      assertThat(arff(file)).as(name).isNotEmpty();
    } else if (name.endsWith(".csv")) {
      assertThat(text(file).lines()).hasSizeGreaterThan(1).noneMatch(row -> row.contains("NaN"));
    }
  }

  private static Instances arff(Path file) throws IOException {
    return new Instances(new StringReader(text(file)));
  }

  private static String text(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
