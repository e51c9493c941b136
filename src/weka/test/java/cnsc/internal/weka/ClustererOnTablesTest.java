package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.internal.files.TableFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.DensityBasedClusterer;
import weka.clusterers.EM;
import weka.core.Attribute;
import weka.core.ContingencyTables;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** The default clusterer on tables with labels, gaps and a typing error. */
class ClustererOnTablesTest {
  /** The numbers come first, and then the nominal attributes. */
  private static Instances table(
      int rows,
      int numbers,
      int nominal,
      List<String> labels,
      ToDoubleBiFunction<Integer, Integer> cell) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int a = 0; a < numbers + nominal; a++) {
      attributes.add(a < numbers ? new Attribute("x" + a) : new Attribute("x" + a, labels));
    }
    Instances data = new Instances("table", attributes, rows);
    for (int i = 0; i < rows; i++) {
      int row = i;
      data.add(
          new DenseInstance(
              1,
              IntStream.range(0, attributes.size())
                  .mapToDouble(a -> cell.applyAsDouble(row, a))
                  .toArray()));
    }
    return data;
  }

  /** Three groups in four numbers, beside two nominal attributes that tell nothing. */
  private static Instances segments(Random random) {
    return table(
        450,
        4,
        2,
        List.of("y", "n"),
        (i, a) -> a < 4 ? 10 + 4 * ((i + a) % 3) + random.nextGaussian() : random.nextInt(2));
  }

  private static CNSCClusterer built(Instances data, int clusters, int seed) throws Exception {
    CNSCClusterer clusterer = new CNSCClusterer();
    clusterer.setNumClusters(clusters);
    clusterer.setSeed(seed);
    clusterer.buildClusterer(data);
    return clusterer;
  }

  private static double nmi(CNSCClusterer clusterer, Instances data, IntUnaryOperator group) {
    double[][] counts = new double[clusterer.numberOfClusters()][3];
    for (int i = 0; i < data.size(); i++) {
      counts[clusterer.clusterInstance(data.get(i))][group.applyAsInt(i)]++;
    }
    return ContingencyTables.symmetricalUncertainty(counts);
  }

  private static double logLikelihood(DensityBasedClusterer clusterer, Instances data)
      throws Exception {
    double sum = 0;
    for (Instance row : data) {
      sum += clusterer.logDensityForInstance(row);
    }
    return sum / data.size();
  }

  @Test
  void labelsThatTellNothingMakeNoClusters() throws Exception {
    Instances data = segments(new Random(1));
    assertThat(nmi(built(data, -1, 1), data, i -> i % 3)).isGreaterThan(0.98);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void smallGroupsOfLabelsAreCountedInNineOfTenTrials(int groups) throws Exception {
    List<Integer> counts = new ArrayList<>();
    for (int trial = 0; trial < 10; trial++) {
      Random random = new Random(7919L * trial);
      Instances data =
          table(
              36,
              0,
              20,
              List.of("a", "b", "c"),
              (i, a) -> random.nextDouble() < 0.6 ? (i % groups + a) % 3 : random.nextInt(3));
      counts.add(built(data, -1, 1).numberOfClusters());
    }
    assertThat(counts).filteredOn(count -> count == groups).hasSizeGreaterThanOrEqualTo(9);
  }

  @Test
  void theLikelihoodOfLabelsIsThatOfEm() throws Exception {
    Instances training = segments(new Random(1));
    training.forEach(row -> row.setValue(5, 0)); // So new rows have a label that these lack.
    EM em = new EM();
    em.setNumClusters(3);
    em.buildClusterer(training);
    CNSCClusterer ours = built(training, 3, 1);
    for (Instances data : List.of(training, segments(new Random(2)))) {
      assertThat(logLikelihood(ours, data)).isCloseTo(logLikelihood(em, data), within(0.1));
    }
  }

  /** Families of near copies are the cleanest cuts of a graph, and no groups. */
  @Test
  void lettersDoNotCollapseIntoOneCluster() throws Exception {
    Random random = new Random(1);
    Instances data =
        table(
            600,
            0,
            60,
            List.of("A", "C", "G", "T"),
            (i, a) -> a < 12 && random.nextDouble() < 0.7 ? (i + a) % 3 : random.nextInt(4));
    for (int i = 6; i < 90; i++) {
      data.set(i, (Instance) data.get(i % 6).copy());
      data.get(i).setValue(random.nextInt(60), random.nextInt(4));
    }
    assertThat(nmi(built(data, 3, 1), data, i -> i % 3)).isGreaterThan(0.9);
  }

  /** Splitting one species and merging the others gives less than 0.65. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void gapsAndAHugeCellSplitNoSpecies(int seed) throws Exception {
    Instances data =
        TableFiles.read(Path.of(System.getProperty("cnsc.root"), "examples/data/iris-gaps.arff"));
    double[] species = data.attributeToDoubleArray(4);
    data.setClassIndex(-1);
    data.deleteAttributeAt(4);
    assertThat(nmi(built(data, 3, seed), data, i -> (int) species[i])).isGreaterThan(0.7);
    data.get(40 * seed).setValue(seed, 3000);
    assertThat(nmi(built(data, 3, seed), data, i -> (int) species[i])).isGreaterThan(0.7);
  }
}
