package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Classifier;
import cnsc.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the input is taken for depends neither on the order of its rows nor on one cell. */
class GuessesTest {
  private static final String FIT = "fit d.csv --atoms 2 --model m.cnsc ";

  private final Random random = new Random(1);

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(folder);
  }

  /** Writes so many lines under a header, in a random order. */
  private void write(String header, int rows, IntFunction<String> line) throws IOException {
    List<String> lines = new ArrayList<>(IntStream.range(0, rows).mapToObj(line).toList());
    Collections.shuffle(lines, random);
    shell.write("d.csv", header + "/" + String.join("/", lines));
  }

  private String measured() {
    return "," + random.nextInt(900) / 100.0 + "," + random.nextInt(900) / 100.0;
  }

  private Model fit(String options) throws IOException {
    shell.run(FIT + options);
    return Model.load(folder.resolve("m.cnsc"));
  }

  @ParameterizedTest
  @CsvSource({
    "patient_id, 100000, 1",
    "patient_id, 100000, 5",
    "id, 1234567890123456789, 1",
    "case, 1, 1"
  })
  void idsPassThroughThoughOneRepeatsOrIsMistyped(String name, long first, int rowsEach)
      throws IOException {
    write(
        name + ",a,b",
        600,
        i -> (i == 9 ? "0.5" : "" + (first + (i == 7 ? 6 : i) / rowsEach)) + measured());

    Model model = fit("-o codes.csv");
    assertThat(model.attributeNames()).containsExactly("a", "b");
    assertThat(model.overview()).contains("'" + name + "' is taken for ids");
    assertThat(folder.resolve("codes.csv")).content().contains("," + (first + 3) + "\n");
    assertThat(fit("--ids none").attributeNames()).containsExactly(name, "a", "b");
  }

  @ParameterizedTest
  @CsvSource({"income, 100000", "age, 90", "key, 12"})
  void wholeMeasurementsAreCodedAndDoNotPassThrough(String name, int levels) throws IOException {
    write(name + ",a,b", 90, i -> random.nextInt(levels) + measured());
    assertThat(fit("-o codes.csv").attributeNames()).containsExactly(name, "a", "b");
    assertThat(folder.resolve("codes.csv")).content().startsWith("atom1,atom2\n");
  }

  @Test
  void aModelWithoutNamesSkipsRowNumbersAndNoMeasurement() throws IOException {
    shell.write("d.svm", "0 1:1 2:2/0 1:3 2:1/0 1:1 2:5");
    shell.run("fit d.svm --model m.cnsc");
    write("case,a,b", 30, i -> i + measured());
    shell.run("encode d.csv --model m.cnsc");
    write("income,a,b", 30, i -> 1000 + 7 * i + measured());
    assertThat(shell.attempt("encode d.csv --model m.cnsc").errors())
        .contains("takes 2 attributes");
  }

  @Test
  void aClassifierDropsIdsOnlyByTheirName() throws IOException {
    write(
        "week,shop,visit_id,sales",
        60,
        i -> (i + 1) + ",s" + i % 50 + "," + (500 + i) + "," + 3.1 * i);
    shell.run("classify d.csv --class sales --model m.cnsc");

    Classifier classifier = Classifier.load(folder.resolve("m.cnsc"));
    assertThat(classifier.attributeNames()).contains("week", "shop=s1").doesNotContain("visit_id");
    assertThat(classifier.toString()).contains("'visit_id' is taken for ids");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,a,b,rate/Total,8,11,0.4/11,1,2,0.3/12,2,5,0.5/13,4,1,0.2/14,1,3,0.6",
        "shop,a,b,rate/x,1,2,0.3/y,2,5,0.5/Summe,8,11,0.4/z,4,1,0.2/w,1,3,0.6"
      })
  void totalsStandAnywhereAndMayHoldAMean(String text) throws IOException {
    shell.write("d.csv", text);
    assertThat(fit("-o codes.csv").overview()).contains("from 4 rows", "Totals:");
    assertThat(folder.resolve("codes.csv"))
        .content()
        .hasLineCount(6)
        .isEqualTo(shell.run("encode d.csv --model m.cnsc"));

    assertThat(fit("--totals none").overview()).contains("from 5 rows");
  }

  @Test
  void aSweepSaysWhatItLeftOut() throws IOException {
    shell.write("d.csv", "a,b/1,2/2,5/4,1/1,3/14,19/5,2/1,6");
    assertThat(shell.attempt("sweep d.csv --atoms 1").errors()).contains("line 6 is not learned");
  }

  @Test
  void aTurnedTableMayStartWithItsTotals() throws IOException {
    shell.write("d.csv", "gene,s1,s2/all,7,8/x,1,2/y,2,5/z,4,1");
    assertThat(fit("--transpose").attributeNames()).containsExactly("x", "y", "z");
    assertThat(fit("--transpose --totals none").attributes()).isEqualTo(4);
  }

  /** Writes every third cell of 60 users and 30 items. */
  private void writeTriplets(String name, IntFunction<Object> value) throws IOException {
    write(
        "user,item," + name,
        600,
        t -> "u" + t / 10 + ",i" + (3 * (t % 10) + t / 10 % 3) + "," + value.apply(t));
  }

  private int lowLevel() {
    return Math.min(5, 1 + (int) (-1.1 * Math.log(random.nextDouble())));
  }

  @Test
  void lowScoresAreRatingsAndArePredictedOnTheirScale() throws IOException {
    writeTriplets("score", t -> lowLevel());
    assertThat(fit("--format triplets").overview()).contains("unlisted cells are missing values");
    String rebuilt = shell.run("encode d.csv --format triplets --model m.cnsc --emit rebuilt");
    assertThat(Arrays.stream(Shell.numbers(rebuilt, 30)).flatMapToDouble(Arrays::stream))
        .allMatch(value -> value >= 1 && value <= 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"expression", "value"})
  void logarithmsOfCountsAreNoRatings(String name) throws IOException {
    writeTriplets(name, t -> 5 + Math.log(lowLevel()) + random.nextDouble() / 2);
    assertThat(fit("--format triplets").overview()).contains("unlisted cells are zeros");
  }

  @Test
  void smallWholeNumbersWithoutANameGetAQuestion() throws IOException {
    writeTriplets("value", t -> t == 0 ? 500 : lowLevel());
    Shell.Result result = shell.attempt(FIT + "--format triplets");
    assertThat(result.status()).isNotZero();
    assertThat(result.errors()).contains("--zeros missing", "--zeros observed");
    assertThat(fit("--format triplets --zeros missing").options())
        .containsEntry("zeros", "missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-9999", "-999.9", "99999", "-123456"})
  void aMarkForGapsIsNamedWithItsRemedy(String mark) throws IOException {
    write(
        "a,b,c",
        80,
        i -> i < 3 ? String.join(",", mark, mark, mark) : random.nextDouble() + measured());
    assertThat(shell.attempt(FIT).errors())
        .contains("The value " + mark, "as in line", "--missing");
    assertThat(fit("--missing=" + mark).warnings()).noneMatch(warning -> warning.contains(mark));
  }

  @ParameterizedTest
  @ValueSource(strings = {"N_*", "^N_(un|no)"})
  void anAlignersLinesAreNamedAndCanBeExcluded(String pattern) throws IOException {
    List<String> lines = List.of("N_unmapped", "N_noFeature");
    write(
        "gene,s1,s2,s3",
        100,
        i ->
            (i < 2 ? lines.get(i) : "G" + i)
                + random
                    .ints(3, 20, 90)
                    .mapToObj(n -> "," + n * (i < 2 ? 300 : 1))
                    .reduce("", String::concat));
    assertThat(shell.attempt("cluster d.csv --transpose").errors())
        .contains("'N_unmapped'", "'N_noFeature'", "--exclude");

    Model model = fit("--transpose --exclude " + pattern);
    assertThat(model.attributes()).isEqualTo(98);
    assertThat(model.warnings()).isEmpty();
    assertThat(shell.attempt(FIT + "--transpose --exclude X*").errors()).contains("--exclude 'X*'");
  }
}
