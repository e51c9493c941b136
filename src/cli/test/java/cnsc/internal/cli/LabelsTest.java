package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Classifier;
import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import cnsc.Schema.Attribute;
import cnsc.Schema.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nominal attributes on the command line, beside the same rows in Java. */
class LabelsTest {
  private static final List<String> NAMES = List.of("name", "job", "age", "owns");
  private static final List<String> JOBS = List.of("clerk", "farmer", "nurse");
  private static final List<String> RISKS = List.of("bad", "good");
  private static final int ROWS = 90;

  @TempDir Path folder;

  private final Object[][] people = new Object[ROWS][];
  private final int[] risks = new int[ROWS];
  private Shell shell;

  /** The job alone decides the risk, and nurses own nothing. */
  @BeforeEach
  void writeFiles() throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < ROWS; i++) {
      String owns = i % 10 == 9 ? null : i % 3 == 2 ? "nothing" : "house";
      people[i] = new Object[] {"p" + i, JOBS.get(i % 3), 20 + random.nextInt(40), owns};
      risks[i] = i % 3 == 1 ? 0 : 1;
      Stream.of(people[i]).forEach(cell -> rows.append(Objects.toString(cell, "?")).append(','));
      rows.append(RISKS.get(risks[i])).append('/');
    }
    shell = new Shell(folder);
    shell.write("d.csv", "name,job,age,owns,risk/" + rows);
    shell.write(
        "d.arff",
        "@relation r/@attribute name string/@attribute job {nurse,clerk,farmer}/@attribute age"
            + " numeric/@attribute owns {nothing,house}/@attribute risk {bad,good}/@data/"
            + rows);
  }

  private Rows inJava() {
    return Rows.labelled(NAMES, people);
  }

  private static String header(String csv) {
    return csv.lines().findFirst().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"d.csv", "d.arff"})
  void aClassifierLearnsFromAllAttributesButNames(String file) throws IOException {
    shell.run("classify " + file + " --class risk --model m.cnsc");
    Classifier expected =
        Cnsc.classifier(inJava(), risks, RISKS, Options.builder().build(), Progress.NONE);
    String predicted = shell.run("classify " + file + " --model m.cnsc");

    assertThat(Classifier.load(folder.resolve("m.cnsc")).heldOut()).isGreaterThan(0.999);
    assertThat(Shell.numbers(predicted, 2)).isDeepEqualTo(expected.probabilities(inJava(), 1));
    assertThat(header(predicted)).endsWith("prediction,name,job,owns,risk");
  }

  @Test
  void aClassifierTakesLabelsAloneOrPassesThem() throws IOException {
    shell.run("classify d.arff --class risk --columns 2,4 --model labels.cnsc");
    shell.run("classify d.arff --class risk --nominal pass --model numbers.cnsc");

    assertThat(Classifier.load(folder.resolve("labels.cnsc")).attributeNames())
        .containsExactly("job=clerk", "job=farmer", "job=nurse", "owns=house", "owns=nothing");
    assertThat(Classifier.load(folder.resolve("numbers.cnsc")).attributeNames())
        .containsExactly("age");
  }

  @Test
  void aFitPassesLabelsThroughUnlessItIsAsked() throws IOException {
    Shell.Result plain = shell.attempt("fit d.csv --atoms 1 --output plain.csv");
    shell.run("fit d.csv --atoms 4 --nominal code --class risk --model m.cnsc --output codes.csv");
    Model model = Model.load(folder.resolve("m.cnsc"));
    String codes = Files.readString(folder.resolve("codes.csv"));

    assertThat(plain.errors()).contains("--nominal code");
    assertThat(header(Files.readString(folder.resolve("plain.csv"))))
        .isEqualTo("atom1,name,job,owns,risk");
    assertThat(header(codes)).isEqualTo("atom1,atom2,atom3,atom4,name,risk");
    assertThat(model.schema().attributes())
        .extracting(Attribute::role)
        .containsExactly(Role.ID, Role.CODED, Role.CODED, Role.CODED, Role.CLASS);
    assertThat(model.atoms())
        .isDeepEqualTo(Cnsc.fit(inJava(), Options.builder().atoms(4).build()).atoms());
    assertThat(Shell.numbers(codes, 4)).isDeepEqualTo(model.encode(inJava()));
    assertThat(shell.run("encode d.arff --model m.cnsc")).isEqualTo(codes);
  }

  @Test
  void labelsAloneAreCodedOnceTheClassIsNamed() throws IOException {
    assertThat(shell.attempt("cluster d.arff --columns 2,4,5").errors()).contains("--nominal code");
    double[][] clusters =
        Shell.numbers(shell.run("cluster d.arff --columns 2,4 --class risk --clusters 3"), 1);

    assertThat(IntStream.range(0, ROWS)).allMatch(i -> clusters[i][0] == clusters[i % 3][0]);
    assertThat(Arrays.stream(clusters).map(row -> row[0]).collect(Collectors.toSet())).hasSize(3);
  }

  @Test
  void aRebuiltRowHasLabelsAndAResidualKeepsThem() throws IOException {
    shell.run("fit d.csv --atoms 4 --nominal code --class risk --model m.cnsc");
    shell.write("new.csv", "job,age,owns,note/nurse,30,?,a/farmer,50,boat,b/");

    assertThat(shell.run("encode new.csv --model m.cnsc --emit rebuilt").lines())
        .map(line -> line.substring(line.indexOf(',') + 1))
        .containsExactly("job,owns,note", "nurse,nothing,a", "farmer,house,b");
    assertThat(shell.run("encode new.csv --model m.cnsc --emit residual").lines())
        .map(line -> line.replaceFirst(",[^,]*", ""))
        .containsExactly("age,job,owns,note", "30,nurse,,a", "50,farmer,boat,b");
  }

  @Test
  void laterDataMayBeSpeltOtherwiseAndHaveEmptyColumnsOfAnyType() throws IOException {
    shell.run("fit d.csv --atoms 4 --nominal code --class risk --model m.cnsc");
    shell.write("gaps.csv", "job,age,owns/nurse,?,?/clerk,?,?/");
    String types =
        "@relation r/@attribute OWNS numeric/@attribute Age string/@attribute JOB"
            + " {Nurse,CLERK}/@data/";
    shell.write("loud.arff", types + "?,?,Nurse/?,?,CLERK/");
    shell.write("text.arff", types + "?,old,Nurse/");

    assertThat(shell.run("encode loud.arff --model m.cnsc"))
        .isEqualTo(shell.run("encode gaps.csv --model m.cnsc"));
    assertThat(shell.attempt("encode text.arff --model m.cnsc").errors())
        .contains("'Age'", "make it numeric");
  }

  @Test
  void labelsThatLookLikeNumbersAreMatchedAsTheyAreWritten() throws IOException {
    List<String> names = List.of("x", "code");
    Object[][] rows =
        IntStream.range(0, 30)
            .mapToObj(i -> new Object[] {i % 7, List.of("1.1", "1.10", "01", "5more").get(i % 4)})
            .toArray(Object[][]::new);
    Model model = Cnsc.fit(Rows.labelled(names, rows), Options.builder().atoms(3).build());
    model.save(folder.resolve("m.cnsc"));
    shell.write("new.csv", "x,code/0,1.1/1,1.10/2,01/3,5more/");

    assertThat(Shell.numbers(shell.run("encode new.csv --model m.cnsc --drop-rest"), 3))
        .isDeepEqualTo(model.encode(Rows.labelled(names, Arrays.copyOf(rows, 4))));
  }

  @Test
  void aSparseRowThatOmitsALabelHasTheFirst() throws IOException {
    String header = "@relation r/@attribute k {u,v}/@attribute x numeric/@attribute m {p,q}/@data/";
    shell.write("dense.arff", header + "u,1,p/v,0,p/u,3,q/v,2,?/");
    shell.write("sparse.arff", header + "{1 1}/{0 v}/{1 3,2 q}/{0 v,1 2,2 ?}/");
    shell.run("fit sparse.arff --atoms 2 --nominal code --model m.cnsc");

    assertThat(shell.run("encode sparse.arff --model m.cnsc"))
        .isEqualTo(shell.run("encode dense.arff --model m.cnsc"));
  }
}
