package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cut and mutated files end in a result or in one line that names the file. */
class DamagedFilesTest {
  private static final String LETTERS = "0123456789-+.e:,\t \"#%/x\\";

  @TempDir Path folder;

  @ParameterizedTest
  @Timeout(120)
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          d.csv | a,b,t/1,2,"x, y"/3,NA,z/5,6,w
          d.libsvm | 1 qid:1 1:2 3:4/0 qid:2 2:1
          d.mtx | %%MatrixMarket matrix coordinate real general/3 2 3/1 1 1/2 2 3/3 1 2
          d.gct | #1.2/2\t2/NAME\tDescription\ts\tt/a\tx\t1\t2/b\ty\t3\t4
          d.triplets | user,item,value/u,a,1/u,b,2/v,a,3
          d.docword | 2/2/3/1 1 2/1 2 1/2 2 3
          """)
  void noneCrashes(String name, String text) throws IOException {
    Shell shell = new Shell(folder);
    Random random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      StringBuilder damaged = new StringBuilder(text);
      int place = random.nextInt(text.length());
      damaged.replace(
          place,
          trial % 3 == 0 ? text.length() : place + trial % 2,
          String.valueOf(LETTERS.charAt(random.nextInt(LETTERS.length()))));
      shell.write(name, damaged.toString());
      Shell.Result result = shell.attempt("fit " + name + " --atoms 1 --model m.cnsc");

      assertThat(result.status()).as("%s", damaged).isIn(0, 1);
      if (result.status() == 1) {
        assertThat(result.errors().lines().filter(line -> line.startsWith("cnsc: ")))
            .as("%s", damaged)
            .singleElement()
            .asString()
            .matches(
                "cnsc: (Cannot read '.*': (it|line|in line|the|two|column|its) |There is"
                    + " nothing|The value).*");
      }
    }
  }
}
