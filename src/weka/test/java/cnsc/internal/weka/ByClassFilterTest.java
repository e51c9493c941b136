package cnsc.internal.weka;

import static cnsc.internal.weka.Tables.fit;
import static cnsc.internal.weka.Tables.names;
import static cnsc.internal.weka.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cnsc.internal.gui.Trained;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.Grid;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.trees.J48;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.SparseInstance;
import weka.filters.Filter;
import weka.filters.supervised.attribute.CNSCByClass;

/** The supervised filter as Weka's users meet it. */
class ByClassFilterTest {
  private final Instances data = Tables.labelled(60);

  @TempDir Path folder;

  private static CNSCByClass byClass(Object... options) throws Exception {
    CNSCByClass filter = new CNSCByClass();
    filter.setOptions(Arrays.stream(options).map(String::valueOf).toArray(String[]::new));
    return filter;
  }

  private static FilteredClassifier treeBehind(Filter filter) {
    FilteredClassifier scheme = new FilteredClassifier();
    scheme.setFilter(filter);
    scheme.setClassifier(new J48());
    return scheme;
  }

  private static double crossValidated(Classifier scheme, Instances rows) throws Exception {
    Evaluation evaluation = new Evaluation(rows);
    evaluation.crossValidateModel(scheme, rows, 3, new Random(1));
    return evaluation.pctCorrect();
  }

  @Test
  void theCodesAreNamedByClassAndTheOwnClassLeads() throws Exception {
    Instances codes = fit(byClass("-N", 1, "-names", "numbers"), data);
    assertThat(names(codes)).containsExactly("a_1", "b_1", "c_1", "class");
    assertThat(codes).allMatch(row -> row.value((int) row.classValue()) > 0.5);
    assertThat(fit(byClass(), data).attribute(0).name()).matches("a_1_.*x\\d.*");
  }

  @Test
  void theFirstBatchHidesClassesDrawnByLotWhichTheModelHasLearned() throws Exception {
    Instances noise = Tables.uniform(150, 60);
    noise.insertAttributeAt(new Attribute("lot", List.of("p", "q")), 60);
    noise.setClassIndex(60);
    Random random = new Random(2);
    noise.forEach(row -> row.setClassValue(random.nextInt(2)));
    CNSCByClass filter = byClass();
    Instances heldOut = fit(filter, noise);
    assertThat(crossValidated(new J48(), heldOut)).isLessThan(65);
    assertThat(values(Filter.useFilter(noise, filter))).isNotEqualTo(values(heldOut));
  }

  @Test
  void bothFiltersLoadTheModelAndGiveTheCodesOfLaterRows() throws Exception {
    Path file = folder.resolve("by-class.cnsc");
    CNSCByClass filter = byClass("-save-model", file);
    fit(filter, data);
    Instances later = Filter.useFilter(data, filter);
    for (Filter loading :
        List.of(byClass("-load-model", file), Tables.filter("-load-model", file))) {
      Instances codes = fit(loading, data);
      assertThat(names(codes)).isEqualTo(names(later));
      assertThat(values(codes)).isDeepEqualTo(values(later));
      assertThatThrownBy(() -> crossValidated(treeBehind(loading), data))
          .hasMessageContaining("may have learned the rows");
    }
  }

  @Test
  void thePictureHasABlockForEachClass() throws Exception {
    CNSCByClass filter = byClass("-N", 2);
    fit(filter, data);
    Grid picture = AtomPictures.of(filter.fitted().orElseThrow(), Optional.empty());
    assertThat(picture.groups())
        .map(Grid.Group::heading)
        .containsExactly("Class a", "Class b", "Class c");
    int threeTiles = 3 * picture.cell().width;
    assertThat(picture.area(1, threeTiles).y).isEqualTo(picture.area(0, threeTiles).y);
    assertThat(picture.area(2, threeTiles).x).isZero();
  }

  @Test
  void aModelWithoutClassesIsRefused() throws Exception {
    Path file = folder.resolve("plain.cnsc");
    fit(Tables.filter("-N 2 -save-model", file), data);
    assertThatThrownBy(() -> fit(byClass("-load-model", file), data))
        .hasMessageContainingAll("plain.cnsc", "not learned by class");
  }

  @Test
  void aSerialisedSchemePredictsAlikeAndShowsItsAtoms() throws Exception {
    FilteredClassifier scheme = treeBehind(byClass("-N", 2));
    assertThat(crossValidated(scheme, data)).isGreaterThan(90);
    scheme.buildClassifier(data);
    Path file = folder.resolve("scheme.model");
    SerializationHelper.write(file.toString(), scheme);
    FilteredClassifier reopened = (FilteredClassifier) SerializationHelper.read(file.toString());
    assertThat(reopened.getOptions()).isEqualTo(scheme.getOptions());
    assertThat(values(Filter.useFilter(data, reopened.getFilter())))
        .isDeepEqualTo(values(Filter.useFilter(data, scheme.getFilter())));
    Trained.Atoms atoms = (Trained.Atoms) Trained.open(file, new FilterJob(Map.of(), null));
    assertThat(atoms.model().atomClasses()).containsExactly("a", "a", "b", "b", "c", "c");
  }

  @Test
  void labelsGapsWeightsSparseRowsAndRowsWithoutAClassAreCoded() throws Exception {
    data.insertAttributeAt(new Attribute("colour", List.of("red", "blue")), 0);
    for (int i = 0; i < data.size(); i++) {
      Instance row = new SparseInstance(data.get(i));
      row.setValue(0, i % 2);
      row.setMissing(1 + i % 11);
      row.setWeight(1 + i % 2);
      data.set(i, row);
    }
    data.get(1).setClassMissing();
    Instances codes = fit(byClass("-N", 1), data);
    assertThat(codes.numAttributes()).isEqualTo(4);
    assertThat(codes).hasSize(60).hasOnlyElementsOfType(SparseInstance.class);
    assertThat(codes.get(1).classIsMissing()).isTrue();
    assertThat(codes.get(1).weight()).isEqualTo(2);
    assertThat(codes.get(1).value(1)).isGreaterThan(0.5);
  }

  @Test
  void aNumericClassIsCutIntoRangesThatTheNamesShow() throws Exception {
    Instances numbers = Tables.uniform(80, 3);
    numbers.setClassIndex(2);
    numbers.forEach(row -> row.setClassValue(Math.round(100 * row.value(0))));
    Instances codes = fit(byClass("-N", 1, "-names", "numbers"), numbers);
    assertThat(codes.attribute(1).name()).matches(".*\\d+\\D+\\d+.*_1");
    assertThat(codes.attributeToDoubleArray(codes.classIndex()))
        .isEqualTo(numbers.attributeToDoubleArray(2));
  }

  @Test
  void patchesServeTheProbabilities() throws Exception {
    Instances codes =
        fit(byClass("-N", 1, "-patch", 3, "-image", "8x8", "-pool", 1), Tables.stripes(24, 1));
    assertThat(codes.numAttributes()).isEqualTo(3);
    assertThat(codes).allMatch(row -> row.value((int) row.classValue()) > 0.5);
  }

  @Test
  void anUnfitClassIsRefusedWithTheCause() throws Exception {
    assertThatThrownBy(() -> fit(byClass(), Tables.uniform(9, 2)))
        .hasMessageContaining("needs a class");
    Instances texts = Tables.arff("x numeric; note string", "1,a;2,b");
    texts.setClassIndex(1);
    assertThatThrownBy(() -> fit(byClass(), texts)).hasMessageContaining("StringToNominal");
    data.forEach(Instance::setClassMissing);
    assertThatThrownBy(() -> fit(byClass(), data)).hasMessageContaining("nothing to learn");
  }

  @Test
  void oneClassAndAClassOfOneRowGetCodes() throws Exception {
    data.forEach(row -> row.setClassValue(0));
    assertThat(names(fit(byClass("-N", 1, "-names", "numbers"), data)))
        .containsExactly("a_1", "class");
    data.get(7).setClassValue(2);
    assertThat(names(fit(byClass("-N", 1, "-names", "numbers"), data)))
        .containsExactly("a_1", "c_1", "class");
  }

  @Test
  void threeHundredClassesGetAnAtomEach() throws Exception {
    Instances many = Tables.uniform(600, 4);
    many.insertAttributeAt(
        new Attribute("kind", IntStream.range(0, 300).mapToObj(c -> "k" + c).toList()), 4);
    many.setClassIndex(4);
    IntStream.range(0, 600).forEach(i -> many.get(i).setClassValue(i % 300));
    assertThat(fit(byClass(), many).numAttributes()).isEqualTo(301);
  }
}
