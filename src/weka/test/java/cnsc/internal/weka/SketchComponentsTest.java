package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.spi.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.meta.RandomCommittee;
import weka.core.BinarySparseInstance;
import weka.core.CheckGOE;
import weka.core.CheckOptionHandler;
import weka.core.DenseInstance;
import weka.core.DistanceFunction;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SampledDistance;
import weka.core.SerializationHelper;
import weka.core.SparseInstance;
import weka.core.StableDistance;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.BBitMinHash;
import weka.filters.unsupervised.attribute.SeededSketch;
import weka.filters.unsupervised.attribute.StableProjection;

/** The sketches as Weka's components. */
class SketchComponentsTest {
  private final Instances data = Tables.labelled(60);

  private static <T> T scheme(Class<T> type, String options) throws Exception {
    return type.cast(Utils.forName(type, type.getName(), Utils.splitOptions(options)));
  }

  private double exact(double order) {
    return Math.pow(
        IntStream.range(0, 12)
            .mapToDouble(
                a -> Math.pow(Math.abs(data.get(0).value(a) - data.get(1).value(a)), order))
            .sum(),
        1 / order);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1, 2, 4, 6})
  void distancesAreThoseOfTheOriginalRows(double order) throws Exception {
    Instances projected =
        Tables.fit(
            scheme(StableProjection.class, "-K 4000 -P " + order), new Instances(data, 0, 2));
    StableDistance stable = new StableDistance();
    stable.setInstances(projected);
    assertThat(stable.distance(projected.get(0), projected.get(1)))
        .isCloseTo(exact(order), withinPercentage(15));
    SampledDistance sampled = scheme(SampledDistance.class, "-P " + order);
    sampled.setInstances(data);
    assertThat(sampled.distance(data.get(0), data.get(1))).isCloseTo(exact(order), within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(classes = {StableDistance.class, SampledDistance.class})
  void distancesPassWekasChecks(Class<? extends DistanceFunction> type) throws Exception {
    CheckOptionHandler options = new CheckOptionHandler();
    options.setSilent(true);
    options.setOptionHandler(scheme(type, ""));
    options.doTests();
    CheckGOE editor = new CheckGOE();
    editor.setSilent(true);
    editor.setObject(scheme(type, ""));
    editor.setIgnoredProperties(editor.getIgnoredProperties() + ",instances");
    editor.doTests();
    assertThat(options.getSuccess() && editor.getSuccess()).isTrue();
  }

  @ParameterizedTest
  @EnumSource(SampledDistance.Kind.class)
  void aSavedIbkClassifiesAQueryThatIsReused(SampledDistance.Kind kind) throws Exception {
    data.forEach(
        row -> IntStream.range(0, 12).forEach(a -> row.setValue(a, Math.floor(row.value(a)))));
    IBk neighbours = new IBk();
    neighbours
        .getNearestNeighbourSearchAlgorithm()
        .setDistanceFunction(scheme(SampledDistance.class, "-kind " + kind));
    neighbours.buildClassifier(data);
    weka.classifiers.Classifier copy = AbstractClassifier.makeCopy(neighbours);
    Instance query = (Instance) data.get(0).copy();
    for (Instance row : data) {
      IntStream.range(0, 12).forEach(a -> query.setValue(a, row.value(a)));
      assertThat(copy.classifyInstance(query)).isEqualTo(row.classValue());
    }
  }

  @Test
  void hashesAreSparseIndicatorsAndTheRestPassesThrough() throws Exception {
    Instances sets =
        Tables.arff("id string; a real; b real; c real", "x,1,2,0;y,5,1,0,{2};z,0,0,0");
    Instances hashed = Tables.fit(scheme(BBitMinHash.class, "-K 10 -B 2"), sets);
    double[][] values = Tables.values(hashed);
    assertThat(Arrays.copyOf(values[0], 40)).isEqualTo(Arrays.copyOf(values[1], 40));
    assertThat(Arrays.stream(values).map(row -> Arrays.stream(row, 0, 40).sum()))
        .containsExactly(10.0, 10.0, 0.0);
    assertThat(hashed.stream().map(row -> row.stringValue(40) + row.weight()))
        .containsExactly("x1.0", "y2.0", "z1.0");
    assertThat(hashed.get(0)).isInstanceOf(SparseInstance.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void labelsCountInEveryDistanceButTheClassDoesNot(boolean sparse) throws Exception {
    Instances rows = Tables.arff("x real; hue {r,g,b}; class {a,b}", "1,r,a;1,b,a;1,r,b");
    rows.setClassIndex(2);
    if (sparse) {
      rows.replaceAll(SparseInstance::new);
    }
    Map<String, Double> apart =
        Map.of("lp", Math.sqrt(2), "cosine", 0.5, "chi-square", 2.0, "hamming", 1.0);
    for (String kind : apart.keySet()) {
      SampledDistance sampled = scheme(SampledDistance.class, "-kind " + kind);
      sampled.setInstances(rows);
      assertThat(sampled.distance(rows.get(0), rows.get(1)))
          .isCloseTo(apart.get(kind), within(1e-9));
      assertThat(sampled.distance(rows.get(0), rows.get(2))).isCloseTo(0, within(1e-9));
    }
    Instances projected = Tables.fit(new StableProjection(), rows);
    StableDistance stable = new StableDistance();
    stable.setInstances(projected);
    assertThat(stable.distance(projected.get(0), projected.get(1))).isOne();
    assertThat(stable.distance(projected.get(0), projected.get(2))).isZero();
  }

  @Test
  void distancesThatRelease3SavedGoOnIgnoringLabels() throws Exception {
    Instances rows = Tables.arff("l2_1 real; l2_2 real; hue {r,g}", "1,2,r;1,2,g");
    for (Object saved :
        SerializationHelper.readAll(getClass().getResourceAsStream("/saved/3/distances.model"))) {
      DistanceFunction distance = (DistanceFunction) saved;
      distance.setInstances(rows);
      assertThat(distance.distance(rows.get(0), rows.get(1))).isZero();
    }
  }

  @Test
  void hashingRefusesDenseRowsDespiteAStrayZeroAndAnEmptyAttribute() throws Exception {
    data.get(0).setValue(0, 0);
    data.forEach(row -> row.setValue(1, 0));
    Filter filter = new BBitMinHash();
    assertThatThrownBy(() -> Tables.fit(filter, data)).hasMessageContaining("use StableProjection");

    Instances sets = new Instances(data);
    sets.forEach(
        row -> IntStream.range(0, 12).forEach(a -> row.setValue(a, Math.floor(row.value(a)))));
    assertThat(Tables.fit(filter, sets)).hasSize(60);
    assertThat(Filter.useFilter(data, filter)).as("a later batch").hasSize(60);
  }

  @Test
  void badInputIsNamed() throws Exception {
    Filter filter = new StableProjection();
    assertThatThrownBy(() -> Tables.fit(filter, Tables.arff("a real", "1;?")))
        .hasMessageContaining("'a' in row 2");
    assertThatThrownBy(() -> scheme(StableProjection.class, "-P 3"))
        .hasMessageContaining("order must be");
    assertThatThrownBy(() -> scheme(BBitMinHash.class, "-B 20"))
        .hasMessageContaining("lower the bits");
    StableDistance distance = new StableDistance();
    distance.setInstances(data);
    assertThatThrownBy(() -> distance.distance(data.get(0), data.get(1)))
        .hasMessageContaining("StableProjection first");
  }

  @Test
  void aRowThatIsRefilledGetsFreshDistances() {
    Instances data = Tables.uniform(3, 5);
    SampledDistance distance = new SampledDistance();
    distance.setInstances(data);
    Instance query = (Instance) data.get(0).copy();
    assertThat(distance.distance(query, data.get(0))).isZero();

    query.setValue(2, query.value(2) + 3);

    assertThat(distance.distance(query, data.get(0))).isCloseTo(3, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(classes = {DenseInstance.class, SparseInstance.class, BinarySparseInstance.class})
  void aTrainingRowIsSketchedOnceUntilItChanges(Class<? extends Instance> storage)
      throws Exception {
    Instances rows = new Instances(Tables.uniform(1, 3), 0);
    for (double[] values : new double[][] {{1, 0, 0}, {1, 1, 0}}) {
      rows.add(storage.getConstructor(double.class, double[].class).newInstance(1, values));
    }
    CountingDistance distance = new CountingDistance();
    distance.setInstances(rows);

    assertThat(distance.distance(rows.get(0), rows.get(1))).isEqualTo(1);
    assertThat(distance.distance(rows.get(1), rows.get(0))).isEqualTo(1);
    assertThat(distance.sketches).isEqualTo(2);
    rows.get(1).setValue(2, 1);
    assertThat(distance.distance(rows.get(0), rows.get(1))).isEqualTo(2);
    assertThat(distance.sketches).isEqualTo(3);
  }

  /** The Manhattan distance, which counts how often it copies a row. */
  private static final class CountingDistance extends SketchDistance<double[]> {
    private static final long serialVersionUID = 1;

    private int sketches;

    @Override
    protected List<Setting<?>> ownSettings() {
      return List.of();
    }

    @Override
    protected Measure<double[]> measure(Instances header) {
      return new Measure<>(
          row -> {
            sketches++;
            return row.toDoubleArray();
          },
          MathArrays::distance1);
    }
  }

  @Test
  void aCommitteeGivesItsMembersDifferentSketches() throws Exception {
    FilteredClassifier member = new FilteredClassifier();
    member.setFilter(new SeededSketch());
    member.setClassifier(new NaiveBayes());
    RandomCommittee committee = new RandomCommittee();
    committee.setClassifier(member);
    committee.setNumIterations(2);
    committee.buildClassifier(Tables.labelled(30));

    assertThat(committee.toString().lines().filter(line -> line.startsWith("@relation")).distinct())
        .hasSize(2);
  }
}
