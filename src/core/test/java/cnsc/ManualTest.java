package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's Java lines as they are printed, with nothing but the public package. */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(.*?)```");
  private static final Pattern PRINTS = Pattern.compile("// prints (.*)");

  /** A page's blocks are one program, whose output its comments give. */
  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/java.md"})
  void theJavaLinesPrintWhatTheySay(String page, @TempDir Path folder) throws Exception {
    String text = Files.readString(Path.of(System.getProperty("cnsc.root"), page));
    String lines =
        BLOCK.matcher(text).results().map(block -> block.group(1)).collect(Collectors.joining());
    Files.writeString(
        folder.resolve("Example.java"),
        "import cnsc.*; import java.io.*; import java.nio.file.*; import java.util.*; import"
            + " java.util.concurrent.*; class Example { public static void main(String[] a) throws"
            + " Exception {"
            + lines
            + "} }");
    Jvm example = Jvm.run(folder, "Example.java");
    assertThat(example.status()).as(example.output()).isZero();
    assertThat(example.output().lines())
        .isNotEmpty()
        .containsExactlyElementsOf(
            PRINTS.matcher(lines).results().map(said -> said.group(1)).toList());
  }
}
