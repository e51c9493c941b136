package cnsc.guard;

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

    assertThat(Packaged.java(folder, "-Duser.language=en", "-cp", Packaged.JAR, "Example.java"))
        .isNotEmpty()
        .containsExactlyElementsOf(groups("// prints (.*)", lines).toList());
  }

  @Test
  void oneKeyHasNoEntropyWhetherBareOrUnderAHeaderWithTabs() throws Exception {
    for (String stream : List.of("a\na\na\n", "word\tcount\na\t3\n")) {
      Files.writeString(folder.resolve("stream"), stream);

      assertThat(Packaged.java(folder, "-jar", Packaged.JAR, "moments", "stream"))
          .last()
          .asString()
          .matches("3\\.0,.*,0\\.0,0\\.0");
    }
  }

  private static Stream<String> groups(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }
}
