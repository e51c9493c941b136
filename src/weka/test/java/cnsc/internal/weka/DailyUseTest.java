package cnsc.internal.weka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.CNSCClassifier;
import weka.clusterers.CNSCClusterer;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/** Saved schemes on tomorrow's export, and the attributes that an export holds. */
@Isolated
class DailyUseTest {
  private final PrintStream original = System.err;
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private final Instances train = customers(1, 1, label -> label);
  private final Instances usual = customers(2, 1, label -> label);
  private final Instances capitals = customers(2, 1, label -> label.toUpperCase(Locale.ROOT));
  private final Instances cents = customers(2, 100, label -> label);
  @TempDir Path folder;

  DailyUseTest() throws IOException {}

  @BeforeEach
  void listen() {
    System.setErr(new PrintStream(errors, true, UTF_8));
  }

  @AfterEach
  void stopListening() {
    System.setErr(original);
  }

  private static Instances customers(int seed, int unit, UnaryOperator<String> spelling)
      throws IOException {
    Random random = new Random(seed);
    StringJoiner rows = new StringJoiner(";");
    for (int i = 0; i < 100; i++) {
      int income = 10_000 + random.nextInt(90_000);
      boolean gold = random.nextBoolean();
      String labels = (gold ? "gold," : "basic,") + (gold && income > 40_000 ? "yes" : "no");
      rows.add(20 + random.nextInt(50) + "," + unit * income + "," + spelling.apply(labels));
    }
    Instances data =
        Tables.arff(
            "age numeric; income numeric; plan {%s}; churn {%s}"
                .formatted(spelling.apply("basic,gold"), spelling.apply("no,yes")),
            rows.toString());
    data.setClassIndex(3);
    return data;
  }

  private static CNSCClassifier built(Instances data, String... options) throws Exception {
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.setOptions(options);
    classifier.buildClassifier(data);
    return classifier;
  }

  private List<String> warnings() {
    List<String> lines =
        errors.toString(UTF_8).lines().filter(line -> line.startsWith("CNSC warning")).toList();
    errors.reset();
    return lines;
  }

  private void assertOneWarningOfIncome() {
    assertThat(warnings()).singleElement().asString().contains("'income'").doesNotContain("'age'");
  }

  @Test
  void theClassifierMatchesCapitalsAndWarnsOfCents() throws Exception {
    String file = folder.resolve("saved").toString();
    CNSCClassifier classifier = built(train, "-save-model", file);
    assertThat(built(capitals, "-load-model", file).distributionsForInstances(capitals))
        .isDeepEqualTo(classifier.distributionsForInstances(usual));
    assertThat(warnings()).isEmpty();
    classifier.distributionsForInstances(cents);
    assertOneWarningOfIncome();
    for (Instance row : cents) {
      classifier.classifyInstance(row);
    }
    assertOneWarningOfIncome();
  }

  @Test
  void aTestFileMayHaveItsLabelsInCapitals() throws Exception {
    Path first = Files.writeString(folder.resolve("train.arff"), train.toString());
    Path second = Files.writeString(folder.resolve("test.arff"), capitals.toString());
    Path third =
        Files.writeString(folder.resolve("test.csv"), "age,income,plan,churn\n30,90000,GOLD,YES\n");
    for (Path test : List.of(second, third)) {
      String[] arguments = {"-t", first.toString(), "-T", test.toString(), "-o", "-v"};
      assertThat(
              EvaluationCommand.evaluate(
                  arguments,
                  CNSCClassifier.class,
                  served -> Evaluation.evaluateModel(new CNSCClassifier(), served)))
          .containsPattern("Correctly Classified Instances +\\d+ +(9\\d|100) ");
    }
    assertThat(warnings()).isEmpty();
  }

  @Test
  void theFilterWarnsOnceInABatchAndOnceInAStream() throws Exception {
    CNSC filter = Tables.filter("-N 2");
    Tables.fit(filter, train);
    warnings();
    Filter.useFilter(usual, filter);
    assertThat(warnings()).isEmpty();
    Filter.useFilter(cents, filter);
    assertOneWarningOfIncome();
    for (Instance row : cents) {
      filter.input(row);
      filter.batchFinished();
    }
    assertOneWarningOfIncome();
  }

  @Test
  void theClustererWarnsOnce() throws Exception {
    List.of(train, usual, cents).forEach(data -> data.setClassIndex(-1));
    CNSCClusterer clusterer = new CNSCClusterer();
    clusterer.setNumClusters(2);
    clusterer.buildClusterer(train);
    warnings();
    usual.forEach(clusterer::clusterInstance);
    assertThat(warnings()).isEmpty();
    cents.forEach(clusterer::clusterInstance);
    assertOneWarningOfIncome();
  }

  @Test
  void aFileWithoutTheClassIsToldSo() throws Exception {
    String file = folder.resolve("saved").toString();
    built(train, "-save-model", file);
    usual.setClassIndex(1);
    assertThatThrownBy(() -> built(usual, "-load-model", file))
        .hasMessageContaining("predicts 'churn', not 'income'");
    usual.setClassIndex(2);
    usual.deleteAttributeAt(3);
    assertThatThrownBy(() -> built(usual, "-load-model", file))
        .hasMessageContaining("lacks the class 'churn'");
  }

  @Test
  void aDateIsANumberAndTextIsLeftOut() throws Exception {
    Instances days =
        Tables.arff(
            "day date yyyy-MM-dd; remark string; y numeric",
            IntStream.range(0, 60)
                .mapToObj(i -> LocalDate.of(2020, 1, 1).plusDays(i) + ",r" + i + "," + i)
                .collect(Collectors.joining(";")));
    days.setClassIndex(2);
    Instance middle = days.remove(30);
    CNSCClassifier classifier = built(days);
    assertThat(classifier.classifyInstance(middle)).isBetween(29.0, 31.0);
    assertThat(errors.toString(UTF_8)).contains("CNSC note: text is left out: 'remark'");
    middle.setValue(0, days.attribute(0).parseDate("2024-05-06"));
    classifier.classifyInstance(middle);
    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("2024-05-06 (in training 2020-01-01");
  }

  @Test
  void aLabelAmongAFewNumbersIsACategory() throws Exception {
    String many = IntStream.range(0, 20).mapToObj(i -> i + ",").collect(Collectors.joining());
    for (String labels : List.of("2,3,4,5more", "2,4,more", "1,2,3,other", many + "20+")) {
      assertThat(HeaderWarnings.numbersAsLabels(Tables.arff("a {" + labels + "}", ""))).isEmpty();
    }
    for (String labels : List.of("2,3,4,#DIV/0!", many + "1O")) {
      assertThat(HeaderWarnings.numbersAsLabels(Tables.arff("a {" + labels + "}", ""))).hasSize(1);
    }
  }
}
