package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's Java lines as they are printed. */
class ReadmeTest {
  @Test
  void theJavaLinesRun(@TempDir Path folder) throws Exception {
    String readme = Files.readString(Path.of(System.getProperty("cnsc.root"), "README.md"));
    String lines = readme.split("```java\n")[1].split("```")[0];
    Path source = folder.resolve("Example.java");
    Files.writeString(
        source,
        "import cnsc.*; import java.nio.file.Path; class Example { public static void main(String[]"
            + " a) throws Exception {"
            + lines
            + "System.out.print(Math.round(rebuilt[0]) + \" \" + Math.round(rebuilt[2])); } }");
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Process child =
        new ProcessBuilder(
                java.toString(), "-cp", System.getProperty("java.class.path"), source.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(child.getInputStream()).hasContent("3 2");
  }
}
