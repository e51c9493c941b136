package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.functions.LinearRegression;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;
import weka.experiment.ClassifierSplitEvaluator;
import weka.filters.unsupervised.attribute.CNSC;
import weka.filters.unsupervised.attribute.Reorder;

/** The classifier and the filter among Weka's own schemes, and the classifier's files. */
class ClassifierTest {
  private static final String CLASSIFIER = CNSCClassifier.class.getName();
  private static final String FILTER = CNSC.class.getName();
  private final Instances all = Tables.labelled(90);
  private final Instances train = new Instances(all, 0, 60);
  private final Instances test = new Instances(all, 60, 30);
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "meta.Bagging -I 3 -num-slots 2 -O",
        "meta.AdaBoostM1 -I 3",
        "meta.AdaBoostM1 -I 3 -Q",
        "meta.AttributeSelectedClassifier",
        "meta.CVParameterSelection -X 2 -P \"N 2 6 3\"",
        "misc.InputMappedClassifier -M"
      })
  void bothSchemesWorkInsideAWrapper(String wrapper) throws Exception {
    assertThat(errorRate(scheme(wrapper + " -W " + CLASSIFIER), train, test)).isZero();
    // Parameter selection can reach only the options of the scheme that it holds.
    String filtered =
        " -W weka.classifiers.meta.FilteredClassifier -- -F \""
            + FILTER
            + " -N 3\" -W weka.classifiers.lazy.IBk";
    assertThat(errorRate(scheme(wrapper.replace("N 2 6 3", "S 1 2 2") + filtered), train, test))
        .isZero();
  }

  @Test
  void bothSchemesFollowAMultiFilter() throws Exception {
    String filters =
        "weka.filters.MultiFilter -F weka.filters.unsupervised.attribute.Normalize -F \\\""
            + FILTER
            + " -N 3\\\" -F weka.filters.unsupervised.attribute.Standardize";
    assertThat(
            errorRate(
                scheme("meta.FilteredClassifier -F \"" + filters + "\" -W " + CLASSIFIER),
                train,
                test))
        .isZero();
  }

  @Test
  void boostingGoesOnWhereRowsAreWrong() throws Exception {
    IntStream.range(0, 8).forEach(i -> train.get(i).setClassValue((i + 1) % 3));
    double error = 0;
    for (int seed = 1; seed <= 5; seed++) {
      Classifier boosted =
          scheme("meta.AdaBoostM1 -I 3 -S " + seed + " -W " + CLASSIFIER + " -- -N 2");
      error += errorRate(boosted, train, test) / 5;
      assertThat(boosted.toString()).contains("Number of performed Iterations");
    }
    assertThat(error).isLessThan(0.1);
  }

  @Test
  void mappedRowsMayHaveTheirAttributesInAnotherOrder() throws Exception {
    Reorder reorder = new Reorder();
    reorder.setAttributeIndices("12-1,13");
    assertThat(
            errorRate(
                scheme("misc.InputMappedClassifier -M -W " + CLASSIFIER),
                train,
                Tables.fit(reorder, test)))
        .isZero();
  }

  @Test
  void aClassAloneGivesItsSharesAsZeroRDoes() throws Exception {
    Instances data = Tables.arff("class {x,y}", "x;x;x;y");
    data.setClassIndex(0);
    CNSCClassifier classifier = trained(data);
    // ZeroR adds one row to each class.
    assertThat(AbstractClassifier.makeCopy(classifier).distributionForInstance(data.get(0)))
        .containsExactly(4.0 / 6, 2.0 / 6);
    assertThat(classifier.getMeasure("measureNumAtoms")).isZero();
  }

  @Test
  void aNumericClassFollowsACurve() throws Exception {
    Instances data = Tables.uniform(200, 3);
    data.setClassIndex(2);
    data.forEach(row -> row.setClassValue(Math.sin(6 * row.value(0)) * row.value(1)));
    Instances seen = new Instances(data, 0, 150);
    Instances unseen = new Instances(data, 150, 50);
    CNSCClassifier classifier = new CNSCClassifier();
    double linear = errorRate(new LinearRegression(), seen, unseen);
    assertThat(errorRate(classifier, seen, unseen)).isLessThan(linear / 2);
    assertThat(classifier.getMeasure("measureHeldOutError")).isStrictlyBetween(0.0, linear / 2);
  }

  @Test
  void theExperimenterRecordsTheMeasures() throws Exception {
    ClassifierSplitEvaluator evaluator = new ClassifierSplitEvaluator();
    evaluator.setClassifier(trained(train, "-N", "4"));
    evaluator.setAdditionalMeasures(
        Collections.list(evaluator.enumerateMeasures()).toArray(String[]::new));
    List<String> names = List.of(evaluator.getResultNames());
    Object[] result = evaluator.getResult(train, test);
    assertThat(result[names.indexOf("measureNumAtoms")]).isEqualTo(12.0);
    assertThat(result[names.indexOf("measureHeldOutError")]).isEqualTo(0.0);
  }

  @Test
  void aSavedClassifierLoadsWithItsClassesMatchedByName() throws Exception {
    String file = folder.resolve("saved.cnsc").toString();
    double[] expected = trained(train, "-save-model", file).distributionForInstance(test.get(0));
    assertThat(
            cnsc.Classifier.load(Path.of(file))
                .probabilities(Arrays.copyOf(test.get(0).toDoubleArray(), 12)))
        .containsExactly(expected);
    assertThatThrownBy(() -> trained(train, "-save-model", file))
        .hasMessageContaining("-overwrite");

    Instances other = withClass(new Attribute("kind", List.of("c", "new", "a", "b")));
    assertThat(
            AbstractClassifier.makeCopy(trained(other, "-load-model", file))
                .distributionForInstance(other.get(0)))
        .containsExactly(expected[2], 0, expected[0], expected[1]);
    assertThatThrownBy(
            () -> trained(withClass(new Attribute("kind", List.of("a", "b"))), "-load-model", file))
        .hasMessageContaining("'c', which is not a label");
    assertThatThrownBy(() -> trained(withClass(new Attribute("kind")), "-load-model", file))
        .hasMessageContaining("predicts a label");
  }

  /** The test rows with another class, which is missing in all of them. */
  private Instances withClass(Attribute target) {
    Instances other = new Instances(test);
    other.setClassIndex(-1);
    other.replaceAttributeAt(target, 12);
    other.setClassIndex(12);
    return other;
  }

  private static CNSCClassifier trained(Instances data, String... options) throws Exception {
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.setOptions(options);
    classifier.buildClassifier(data);
    return classifier;
  }

  private static Classifier scheme(String command) throws Exception {
    String[] words = Utils.splitOptions("weka.classifiers." + command);
    return AbstractClassifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
  }

  /** The share of wrong rows, or for a numeric class the root mean square error. */
  private static double errorRate(Classifier classifier, Instances seen, Instances unseen)
      throws Exception {
    classifier.buildClassifier(seen);
    Evaluation evaluation = new Evaluation(seen);
    evaluation.evaluateModel(classifier, unseen);
    return evaluation.errorRate();
  }
}
