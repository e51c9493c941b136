package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms of a stream that the command moments reads. */
class MomentsTest {
  @TempDir Path folder;

  private Shell.Result moments(String lines, String options) throws IOException {
    Shell shell = new Shell(folder);
    shell.write("stream.csv", lines);
    return shell.attempt("moments stream.csv" + options);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "New York/b/New York/New York/b",
        "key/New York/b/New York/New York/b",
        "city,visits/New York,3/b,2",
        "New York\t3/b\t2",
        "city\tvisits/New York\t3/b\t2",
        "city;visits/New York;1,5/b;2/New York;1,5",
        "\"New York\" 3/b 2"
      })
  void everyFormGivesTheSameCounts(String lines) throws IOException {
    assertThat(moments(lines, ""))
        .extracting(Shell.Result::status, Shell.Result::output)
        .containsExactly(0, moments("New York,3/b,2", "").output());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7/7/7/7/7",
        "#a,5",
        "New York/New York/New York/New York/New York",
        "a,5/b,2/b,-2"
      })
  void oneKeyHasNoEntropy(String lines) throws IOException {
    assertThat(moments(lines, "").output()).containsPattern("\n5\\.0,4\\.99\\d+,0\\.0,0\\.0\n");
  }

  @Test
  void aHashtagAmongBareKeysCounts() throws IOException {
    assertThat(moments("New York/#java/Los Angeles/San Jose", "").output()).contains("\n4.0,");
  }

  @Test
  void doubtfulLinesAreRefused() throws IOException {
    assertThat(moments("a/b,2/c,1", "").errors()).contains("line 1");
    assertThat(moments("3 a/2 b", "").errors()).contains("line 2");
    assertThat(moments("a|80,5/b|443,2", "").errors()).contains("set --separator");
    assertThat(moments("a|80,5/b|443,2", " --separator ,").output()).contains("\n7.0,");
    assertThat(moments("Route 66/Route 5", " --separator ,").output()).contains("\n2.0,");
  }
}
