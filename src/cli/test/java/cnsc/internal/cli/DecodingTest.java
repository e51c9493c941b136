package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Codes and exported atoms give the rows back, or are refused. */
class DecodingTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() throws IOException {
    shell = new Shell(folder);
    shell.write("d.csv", "a,b,c/1,100,0/2,200,0/0,100,3/1,300,6/3,400,3");
    shell.run("fit d.csv --atoms 2 --sparsity 0 --tolerance 0 --scale attributes --model m.cnsc");
  }

  @ParameterizedTest
  @CsvSource({
    "codes.csv, --units amounts", "codes.arff, --units amounts --names top --cosine",
    "codes.mtx, --units amounts", "codes.csv, --names top"
  })
  void codesSayWhatTheyMeasure(String file, String options) {
    shell.run("encode d.csv --model m.cnsc --output " + file + " " + options);
    assertLastRow(shell.run("decode " + file + " --model m.cnsc"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"codes.csv", "codes.mtx"})
  void unitsThatContradictTheCodesAreRefused(String file) {
    shell.run("encode d.csv --model m.cnsc --output " + file);
    assertThat(shell.attempt("decode " + file + " --model m.cnsc --units amounts").errors())
        .contains("they are lengths, not amounts");
  }

  @Test
  void onlyCodesInOtherUnitsThanTheModelsAreRenamed() {
    assertThat(shell.run("encode d.csv --model m.cnsc")).startsWith("atom1,atom2\n");
    assertThat(shell.run("encode d.csv --model m.cnsc --units shares"))
        .startsWith("atom1_share,atom2_share\n");
  }

  @Test
  void exportedAtomsRebuildTheSameRows() {
    shell.run("inspect m.cnsc --output atoms.csv");
    shell.run("fit d.csv --dictionary atoms.csv --model known.cnsc");
    assertLastRow(shell.run("encode d.csv --model known.cnsc --emit rebuilt"));
  }

  @Test
  void codesOfAChosenScaleThatDropsLengthsAreRefused() throws IOException {
    Random random = new Random(1);
    shell.write(
        "words.svm",
        IntStream.range(0, 80)
            .mapToObj(
                i ->
                    random
                        .ints(1, 200)
                        .distinct()
                        .limit(8)
                        .sorted()
                        .mapToObj(word -> word + ":" + (1 + random.nextInt(3)))
                        .collect(Collectors.joining(" ", "1 ", "/")))
            .collect(Collectors.joining()));
    shell.run("fit words.svm --atoms 3 --model words.cnsc --output codes.csv");
    Shell.Result result = shell.attempt("decode codes.csv --model words.cnsc");

    assertThat(result.status()).isOne();
    assertThat(result.errors()).contains("tfidf", "encode --emit rebuilt");
  }

  private static void assertLastRow(String rebuilt) {
    assertThat(Shell.numbers(rebuilt, 3)[4])
        .containsExactly(new double[] {3, 400, 3}, within(0.05));
  }
}
