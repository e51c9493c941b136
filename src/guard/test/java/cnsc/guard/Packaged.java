package cnsc.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the packaged command line, or a program on its jar, in a JVM of its own. */
final class Packaged {
  static final String JAR =
      System.getProperty("cnsc.root")
          + "/target/cnsc-cli-"
          + System.getProperty("cnsc.version")
          + ".jar";

  private Packaged() {}

  /** Runs Java in a folder, requires that it succeeds, and returns all that it printed. */
  static List<String> java(Path folder, String... arguments)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(Stream.concat(Stream.of(java), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as("%s%n%s", List.of(arguments), printed).isZero();
    return printed.lines().toList();
  }
}
