package cnsc.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sketches in Java and on the command line, from the packaged jar. */
class SketchesIT {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final String JAR =
      ROOT + "/target/cnsc-cli-" + System.getProperty("cnsc.version") + ".jar";

  @TempDir Path folder;

  @Test
  void theManualsJavaLinesPrintWhatTheySay() throws Exception {
    String page = Files.readString(ROOT.resolve("docs/sketches.md"));
    String lines = groups("(?s)```java\n(.*?)```", page).collect(joining());
    Files.writeString(
        folder.resolve("Example.java"),
        "import cnsc.sketch.*; class Example { public static void main(String[] a) {"
            + lines
            + "} }");

    assertThat(java("-Duser.language=en", "-cp", JAR, "Example.java"))
        .isNotEmpty()
        .containsExactlyElementsOf(groups("// prints (.*)", lines).toList());
  }

  @Test
  void oneKeyHasNoEntropyWhetherBareOrUnderAHeaderWithTabs() throws Exception {
    for (String stream : List.of("a\na\na\n", "word\tcount\na\t3\n")) {
      Files.writeString(folder.resolve("stream"), stream);

      assertThat(java("-jar", JAR, "moments", "stream"))
          .last()
          .asString()
          .matches("3\\.0,.*,0\\.0,0\\.0");
    }
  }

  private static Stream<String> groups(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }

  private List<String> java(String... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(Stream.concat(Stream.of(java), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(printed).isZero();
    return printed.lines().toList();
  }
}
