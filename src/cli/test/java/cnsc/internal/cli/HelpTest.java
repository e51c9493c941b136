package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HelpTest {
  /** picocli warns on the JVM's own error stream about a description that is no valid format. */
  @Test
  void aPercentSignDrawsNoWarning(@TempDir Path folder) {
    PrintStream usual = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    System.setErr(new PrintStream(errors, true, UTF_8));
    try {
      assertThat(new Shell(folder).run("fit --help")).contains("95%").doesNotContain("%%");
    } finally {
      System.setErr(usual);
    }
    assertThat(errors.toString(UTF_8)).doesNotContain("picocli");
  }
}
