package cnsc.internal.weka;

import static cnsc.internal.weka.Tables.arff;
import static cnsc.internal.weka.Tables.filter;
import static cnsc.internal.weka.Tables.fit;
import static cnsc.internal.weka.Tables.names;
import static cnsc.internal.weka.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cnsc.Model;
import cnsc.Progress;
import cnsc.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.FilteredClassifier;
import weka.clusterers.AbstractClusterer;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.Clusterer;
import weka.core.Attribute;
import weka.core.BinarySparseInstance;
import weka.core.Environment;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.MultiFilter;
import weka.filters.unsupervised.attribute.CNSC;
import weka.filters.unsupervised.attribute.Normalize;

/** Nominal attributes, ids and totals, in the filter, the clusterer and the classifier. */
class NominalTest {
  private static final String DECLARED = "a {n,y}; b {p,q,r}; c {n,y}; party {d,r}";
  private static final String REORDERED = "a {y,n}; b {r,p,q}; c {y,n}; party {d,r}";

  @TempDir private Path folder;

  /** Two parties that mostly vote apart, with some gaps. */
  private static Instances votes(String attributes) throws Exception {
    Random random = new Random(1);
    StringJoiner rows = new StringJoiner(";");
    for (int i = 0; i < 60; i++) {
      String c = i % 10 == 0 ? "?" : random.nextBoolean() ? "y" : "n";
      rows.add(i % 2 == 0 ? "y,p," + c + ",d" : "n," + (i % 3 == 0 ? "q," : "r,") + c + ",r");
    }
    Instances data = arff(attributes, rows.toString());
    data.setClassIndex(3);
    return data;
  }

  private static Instances unlabelled(String attributes) throws Exception {
    Instances data = votes(attributes);
    data.setClassIndex(-1);
    data.deleteAttributeAt(3);
    return data;
  }

  @Test
  void binarySparseRowsGetTheCodesOfDenseOnes() throws Exception {
    Instances dense = arff("a numeric; b numeric; c {n,y}", "1,0,y;0,1,n;1,1,y;0,0,n;1,0,n");
    Instances binary = new Instances(dense);
    binary.replaceAll(BinarySparseInstance::new);
    assertThat(values(fit(filter(""), binary))).isDeepEqualTo(values(fit(filter(""), dense)));
  }

  @Test
  void labelsAloneAreCodedInsideWekasWrappers() throws Exception {
    MultiFilter chain = new MultiFilter();
    chain.setFilters(new Filter[] {new CNSC(), new Normalize()});
    for (Filter filter : List.of(new CNSC(), chain)) {
      FilteredClassifier classifier = new FilteredClassifier();
      classifier.setFilter(filter);
      classifier.setClassifier(new IBk());
      Evaluation evaluation = new Evaluation(votes(DECLARED));
      evaluation.crossValidateModel(classifier, votes(DECLARED), 3, new Random(1));
      assertThat(evaluation.pctCorrect()).isGreaterThan(95);
    }
  }

  @Test
  void theDeclaredOrderAndTheKindOfRowChangeNothing() throws Exception {
    Path model = folder.resolve("model");
    double[][] codes = values(fit(filter("-save-model", model), votes(DECLARED)));
    Instances sparse = votes(REORDERED);
    sparse.replaceAll(SparseInstance::new);

    assertThat(Model.load(model).attributeNames())
        .containsExactly("a=n", "a=y", "b=p", "b=q", "b=r", "c=n", "c=y");
    assertThat(values(fit(filter(""), votes(REORDERED)))).isDeepEqualTo(codes);
    assertThat(values(fit(filter("-load-model", model), sparse))).isDeepEqualTo(codes);
  }

  @Test
  void anUnknownLabelIsAGapAndSoIsAnAbsentAttribute() throws Exception {
    Path model = folder.resolve("model");
    fit(filter("-save-model", model), votes(DECLARED));
    double[][] codes =
        values(
            fit(filter("-load-model", model), arff("a {y}; b {z,p}; c {n}", "y,z,n;y,?,n;y,p,n")));
    Instances lacking = arff("a {y}; c {n}", "y,n");

    assertThat(codes[0]).isEqualTo(codes[1]);
    assertThat(values(fit(filter("-absent missing -load-model", model), lacking))[0])
        .isEqualTo(codes[1]);
    assertThatThrownBy(() -> fit(filter("-load-model", model), lacking))
        .hasMessageContaining("'b'");
    assertThatThrownBy(() -> fit(filter("-absent zero -load-model", model), arff("x numeric", "1")))
        .hasMessageContaining("none");
  }

  @Test
  void aModelThatWekaSavedCodesLabelledRowsInJavaAlike() throws Exception {
    Path model = folder.resolve("model");
    double[][] codes = values(fit(filter("-N 2 -save-model", model), unlabelled(REORDERED)));
    Object[][] rows = {{null, "p", "y"}};

    assertThat(Model.load(model).encode(Rows.labelled(List.of("c", "b", "a"), rows))[0])
        .isEqualTo(codes[0]);
  }

  @Test
  void laterDataMayBeSpeltOtherwiseAndHaveEmptyColumnsOfAnyType() throws Exception {
    Path model = folder.resolve("model");
    fit(filter("-save-model", model), votes(DECLARED));
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.buildClassifier(votes(DECLARED));
    Instances plain = arff("a {n,y}; b {p,q,r}; c {n,y}", "y,?,?;n,?,?");
    Instances loud = arff("C string; A {Y,N}; B date", "?,Y,?;?,N,?");

    assertThat(values(fit(filter("-load-model", model), loud)))
        .isDeepEqualTo(values(fit(filter("-load-model", model), plain)));
    assertThat(classifier.distributionsForInstances(loud))
        .isDeepEqualTo(classifier.distributionsForInstances(plain));
    assertThatThrownBy(
            () -> fit(filter("-load-model", model), arff("a {y}; b {p}; c string", "y,p,text")))
        .hasMessageContainingAll("'c'", "make it nominal");
  }

  @Test
  void theClassIsNotTakenForAnAttributeInAnotherCase() throws Exception {
    Path model = folder.resolve("model");
    fit(
        filter("-names numbers -N 1 -save-model", model),
        arff("class numeric; war numeric", "1,2;2,1;0,3"));
    Instances later = arff("war numeric; Class {a,b}", "2,a");
    later.setClassIndex(1);

    assertThat(names(fit(filter("-absent zero -load-model", model), later)))
        .containsExactly("atom1", "Class");
  }

  @Test
  void aRebuiltRowHasTheMostLikelyLabels() throws Exception {
    CNSC filter = filter("-names numbers -N 2 -emit rebuilt");
    fit(filter, votes(REORDERED));
    Instances gaps = arff(REORDERED, "?,p,y,d;?,r,y,r");
    gaps.setClassIndex(3);

    assertThat(Filter.useFilter(gaps, filter))
        .extracting(row -> row.stringValue(0))
        .containsExactly("y", "n");
  }

  @Test
  void theRangeTheOptionAndGivenAtomsPassLabelsThrough() throws Exception {
    Instances data = arff("x numeric; k {u,v}; m {u,v}", "1,u,u;2,v,u;4,u,v;3,v,v");
    Path atoms = Files.writeString(folder.resolve("atoms.csv"), "x,k=u,k=v\n1,1,0\n1,0,1\n");

    assertThat(names(fit(filter("-names numbers -N 1"), data))).containsExactly("atom1");
    assertThat(names(fit(filter("-names numbers -N 1 -R 1-2"), data)))
        .containsExactly("atom1", "m");
    assertThat(names(fit(filter("-names numbers -N 1 -nominal pass"), data)))
        .containsExactly("atom1", "k", "m");
    assertThat(names(fit(filter("-dictionary", atoms), data)))
        .containsExactly("atom1", "atom2", "m");
    assertThat(names(fit(filter("-names numbers -N 2 -initial-atoms", atoms), data)))
        .containsExactly("atom1", "atom2", "m");
  }

  @Test
  void savedSchemesMatchALaterFilesLabelsByName() throws Exception {
    CNSCClusterer clusterer = new CNSCClusterer();
    clusterer.buildClusterer(unlabelled(DECLARED));
    Clusterer saved = AbstractClusterer.makeCopy(clusterer);
    Clusterer refitted = new CNSCClusterer();
    refitted.buildClusterer(unlabelled(REORDERED));
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.buildClassifier(votes(DECLARED));
    Classifier copy = AbstractClassifier.makeCopy(classifier);

    for (int i = 0; i < 6; i++) {
      assertThat(clusterer.distributionForInstance(unlabelled(DECLARED).get(i)))
          .isEqualTo(saved.distributionForInstance(unlabelled(REORDERED).get(i)))
          .isEqualTo(refitted.distributionForInstance(unlabelled(REORDERED).get(i)));
      assertThat(copy.distributionForInstance(votes(REORDERED).get(i)))
          .isEqualTo(classifier.distributionForInstance(votes(DECLARED).get(i)));
    }
    assertThatThrownBy(() -> saved.clusterInstance(arff("a {y}; c {y}", "y,y").get(0)))
        .hasMessageContainingAll("'b'", "one header");
  }

  @Test
  void idsPassThroughWithANoteUnlessTheRangeListsThem() throws Exception {
    Instances data = arff("id numeric; a numeric; who {p,q,r}", "1001,1,p;1002,5,q;1003,3,r");
    List<String> log = new ArrayList<>();
    FilterJob job =
        new FilterJob(filter("-names numbers -N 1").optionTexts(), Environment.getSystemWide());

    assertThat(job.fit(data, Progress.NONE, Remarks.labelled(log::add)).model().attributeNames())
        .containsExactly("a");
    assertThat(log).anyMatch(line -> line.startsWith("CNSC note: 'id' is taken for ids"));
    assertThat(names(fit(filter("-names numbers -N 1"), data)))
        .containsExactly("atom1", "id", "who");
    assertThat(names(fit(filter("-names numbers -N 1 -R 1-3"), data)))
        .containsExactly("atom1", "who");
  }

  @Test
  void theClustererAndTheClassifierIgnoreIds() throws Exception {
    Instances plain = Tables.labelled(30);
    Instances numbered = new Instances(plain);
    numbered.insertAttributeAt(new Attribute("sample_id"), 0);
    for (int i = 0; i < numbered.size(); i++) {
      numbered.get(i).setValue(0, 1000 + 7 * i);
    }
    List<double[]> answers = new ArrayList<>();
    for (Instances data : List.of(plain, numbered)) {
      CNSCClassifier classifier = new CNSCClassifier();
      classifier.buildClassifier(data);
      answers.add(classifier.distributionForInstance(data.get(0)));
      data.setClassIndex(-1);
      CNSCClusterer clusterer = new CNSCClusterer();
      clusterer.buildClusterer(data);
      answers.add(clusterer.distributionForInstance(data.get(0)));
    }
    assertThat(answers.subList(2, 4)).containsExactlyElementsOf(answers.subList(0, 2));
  }

  @Test
  void aClassifierKeepsWeeksAndShopsThatPredictTheClass() throws Exception {
    StringJoiner shops = new StringJoiner(",", "shop {", "}; y numeric");
    StringJoiner weekly = new StringJoiner(";");
    StringJoiner byShop = new StringJoiner(";");
    for (int i = 0; i < 50; i++) {
      weekly.add((i + 1) + "," + i * 7 % 5 + "," + (2 * i + 10));
      byShop.add("s" + i % 42 + "," + i % 42 * 13 % 42);
      if (i < 42) {
        shops.add("s" + i);
      }
    }
    for (Instances data :
        List.of(
            arff("week numeric; feed numeric; y numeric", weekly.toString()),
            arff(shops.toString(), byShop.toString()))) {
      data.setClassIndex(data.numAttributes() - 1);
      CNSCClassifier classifier = new CNSCClassifier();
      classifier.buildClassifier(data);
      Evaluation evaluation = new Evaluation(data);
      evaluation.evaluateModel(classifier, data);
      assertThat(evaluation.correlationCoefficient()).isGreaterThan(0.9);
    }
  }

  @Test
  void idsAloneAreNothingToCodeUnlessTheGuessIsOff() throws Exception {
    Instances data = arff("bag {p,q,r,s}; text string", "p,a;q,b;r,c;s,d");
    CNSCClusterer clusterer = new CNSCClusterer();
    assertThatThrownBy(() -> clusterer.buildClusterer(data))
        .hasMessageContainingAll("nothing to code", "'bag'", "-ids");
    assertThat(names(fit(filter("-names numbers -N 1 -ids none"), data)))
        .containsExactly("atom1", "text");
  }

  @Test
  void everySchemeSaysWhatItGuessedAndCanBeOverruled() throws Exception {
    Instances data = arff("id numeric; a numeric; b numeric", "?,8,11;11,1,2;12,2,5;13,4,1;14,1,3");
    CNSCClusterer clusterer = new CNSCClusterer();
    clusterer.buildClusterer(data);
    assertThat(clusterer.toString()).contains("'id' is taken for ids", "row 1 is not learned from");
    clusterer.setOptions(Utils.splitOptions("-ids none -totals none"));
    clusterer.buildClusterer(data);
    assertThat(clusterer.toString()).doesNotContain("taken for ids", "not learned from");

    data.insertAttributeAt(new Attribute("y"), 3);
    data.forEach(row -> row.setValue(3, row.value(1)));
    data.setClassIndex(3);
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.buildClassifier(data);
    assertThat(classifier.toString())
        .contains("'id' is taken for ids", "row 1 is not learned from");
    classifier.setOptions(Utils.splitOptions("-ids none -totals none"));
    classifier.buildClassifier(data);
    assertThat(classifier.toString()).doesNotContain("taken for ids", "not learned from");
  }

  @Test
  void aMarkForGapsIsNamedWithWekasRemedy() throws Exception {
    Instances data = arff("a numeric; b numeric", "1,2;2,5;-9999,-9999;4,1;3,3");
    List<String> log = new ArrayList<>();
    new FilterJob(filter("-N 2").optionTexts(), Environment.getSystemWide())
        .fit(data, Progress.NONE, Remarks.labelled(log::add));
    assertThat(log).singleElement().asString().contains("-9999", "row 3", "NumericCleaner");
  }

  @Test
  void aRowOfTotalsIsEncodedButNotLearnedFrom() throws Exception {
    String attributes = "id numeric; a numeric; b numeric";
    String rows = "11,1,2;12,2,5;13,4,1";
    CNSC filter = filter("-N 2");
    fit(filter, arff(attributes, rows));
    Instances totalled = arff(attributes, rows + ";?,7,8");

    assertThat(values(fit(filter("-N 2"), totalled)))
        .hasDimensions(4, 3)
        .isEqualTo(values(Filter.useFilter(totalled, filter)));
  }
}
