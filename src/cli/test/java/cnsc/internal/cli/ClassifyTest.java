package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command {@code classify}. */
class ClassifyTest {
  @TempDir Path folder;

  /** Writes rows of x and y, and the class that the rule gives them. */
  private Shell write(String name, int rows, BiFunction<Double, Double, Object> rule)
      throws IOException {
    Random random = new Random(rows);
    StringBuilder text = new StringBuilder("id,x,y,target/");
    for (int i = 0; i < rows; i++) {
      double x = random.nextDouble();
      double y = random.nextDouble();
      text.append("r" + i + "," + x + "," + y + "," + rule.apply(x, y) + "/");
    }
    Shell shell = new Shell(folder);
    shell.write(name, text.toString());
    return shell;
  }

  @ParameterizedTest
  @CsvSource({
    "classify train.csv --class target, classify",
    "fit train.csv --class target --atoms 2, encode",
    "cluster train.csv --class target --clusters 2, cluster"
  })
  void scoringWarnsOfAChangedAttribute(String learn, String score) throws IOException {
    Shell shell = write("train.csv", 100, (x, y) -> x > y ? "low" : "high");
    shell.run(learn + " --model m.cnsc");
    write("like.csv", 50, (x, y) -> "low");
    assertThat(shell.attempt(score + " like.csv --model m.cnsc").errors())
        .doesNotContain("Warning");
    shell.write("far.csv", "x,y/0.5,0.5/0.5,30/");
    assertThat(shell.attempt(score + " far.csv --model m.cnsc").errors())
        .containsOnlyOnce("Warning")
        .contains("'y' is 0.5 to 30");
  }

  @Test
  void aDateIsANumberAndTextIsLeftOut() throws IOException {
    Shell shell = new Shell(folder);
    StringBuilder text =
        new StringBuilder(
            "@relation r/@attribute day date dd.MM.yyyy/@attribute remark string/"
                + "@attribute y numeric/@data/");
    for (int day = 1; day <= 31; day++) {
      text.append(day + ".01.2020,r" + day + "," + (day + 0.5) + "/");
    }
    shell.write("days.arff", text.toString());
    assertThat(shell.attempt("classify days.arff --class y --model m.cnsc").errors())
        .contains("text is left out: 'remark'");
    double own = Shell.numbers(shell.run("classify days.arff --model m.cnsc"), 1)[14][0];
    assertThat(own).isBetween(15.0, 16.0);
    shell.write("day.csv", "day,other/2020-01-15,1/");
    assertThat(Shell.numbers(shell.run("classify day.csv --model m.cnsc"), 1)[0][0]).isEqualTo(own);
    shell.write("day.csv", "day,other/soon,1/");
    assertThat(shell.attempt("classify day.csv --model m.cnsc").errors()).contains("is not a date");
  }

  @Test
  void labelsAreLearnedSavedAndPredicted() throws IOException {
    Shell shell = write("train.csv", 100, (x, y) -> y > 0.9 ? "NA" : x > y ? "low" : "high");
    assertThat(shell.run("classify train.csv --class target --missing NA --model m.cnsc"))
        .isEmpty();
    shell.write("new.csv", "y,x,prediction/0.1,0.8,own/0.8,0.1,own/");
    String output = shell.run("classify new.csv --model m.cnsc");
    assertThat(output)
        .matches(
            "probability_high,probability_low,prediction\\w+,prediction\n"
                + ".*,low,own\n"
                + ".*,high,own\n");
    assertThat(Shell.numbers(output, 2)[0])
        .containsExactly(
            cnsc.Classifier.load(folder.resolve("m.cnsc")).probabilities(new double[] {0.8, 0.1}));
    assertThat(shell.run("classify new.csv --model m.cnsc --output-format arff"))
        .contains("{high,low}");
  }

  @Test
  void explainAddsTheStrongestReasons() throws IOException {
    Shell shell = write("train.csv", 100, (x, y) -> x > 0.7 ? "high" : "low");
    String learn = "classify train.csv --class target --model m.cnsc";
    assertThat(shell.attempt(learn + " --explain 1").errors()).contains("or --explain to learn");
    shell.run(learn);
    shell.write("new.csv", "id,x,y/a,0.95,0.25/");
    String predict = "classify new.csv --model m.cnsc --explain ";

    assertThat(shell.run(predict + 3))
        .startsWith("probability_high,probability_low,prediction,reason1,reason2,reason3,id\n")
        .containsPattern(",high,\"?x 0.95 \\(usual 0.\\d+\\): \\+[01].\\d\\d for high\"?,.*,a\n");
    assertThat(shell.run(predict + "3 --output-format arff")).contains("@attribute reason3 string");
    assertThat(shell.attempt(predict + -1).errors()).contains("--explain must be from 0");
  }

  @Test
  void indicatorsComeFromTheirAttribute() throws IOException {
    double[][] rows = {{1, 1, 0}, {2, 1, 0}, {3, 0, 1}, {2, 0, 1}, {2, Double.NaN, Double.NaN}};
    cnsc.Classifier classifier =
        Cnsc.classifier(
            Rows.named(Rows.of(rows), List.of("x", "hue=blue", "hue=red")),
            new int[] {0, 0, 1, 1, -1},
            List.of("a", "b"),
            Options.builder().build(),
            Progress.NONE);
    classifier.save(folder.resolve("m.cnsc"));
    Shell shell = new Shell(folder);
    shell.write("new.csv", "hue,x/blue,1/blue,2/red,3/red,2/green,2/");
    assertThat(Shell.numbers(shell.run("classify new.csv --model m.cnsc"), 2))
        .isDeepEqualTo(classifier.probabilities(Rows.of(rows), 1));
    shell.write("bare.csv", "x/1/");
    assertThat(shell.attempt("classify bare.csv --model m.cnsc").errors())
        .contains("lacks", "hue=blue");
  }

  @Test
  void aNumberIsPredicted() throws IOException {
    Shell shell = write("train.csv", 100, (x, y) -> x * y);
    shell.run("classify train.csv --class target --model m.cnsc");
    shell.write("new.csv", "x,y/0.5,0.6/");
    String output = shell.run("classify new.csv --model m.cnsc");
    assertThat(output).startsWith("prediction\n");
    assertThat(Shell.numbers(output, 1)[0][0]).isCloseTo(0.3, Offset.offset(0.02));
  }

  @Test
  void aFewWholeNumbersAreLabelsUnlessToldOtherwise() throws IOException {
    Shell shell = write("train.csv", 60, (x, y) -> x > 0.5 ? "10" : y > 0.5 ? "2" : "2.0");
    shell.run("classify train.csv --class target --model m.cnsc");
    assertThat(shell.run("classify train.csv --model m.cnsc"))
        .startsWith("probability_2,probability_10,prediction,id,target\n");
    shell.run("classify train.csv --class target --class-as number --model m.cnsc --overwrite");
    assertThat(shell.run("classify train.csv --model m.cnsc")).startsWith("prediction,id,target\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --model m.cnsc                                  | name the column to predict
          --model m.cnsc --class kind                     | no column 'kind'
          --model m.cnsc --class target --class x         | give --class once
          --model m.cnsc --class target --output p.csv    | leave out --class to predict
          --model m.cnsc --class target --class-as number | holds text
          --model m.cnsc --class target --atoms many      | --atoms
          --model train.csv --class target                | given twice
          """)
  void aSlipGetsOneLineAndWritesNothing(String options, String remedy) throws IOException {
    Shell.Result result =
        write("train.csv", 20, (x, y) -> x > y ? "a" : "b")
            .attempt("classify train.csv " + options);
    assertThat(result.status()).isOne();
    assertThat(result.errors()).contains(remedy);
    assertThat(folder.resolve("m.cnsc")).doesNotExist();
  }
}
