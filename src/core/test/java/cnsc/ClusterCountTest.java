package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The choice of the number of clusters, and the clusters in the data's units. */
class ClusterCountTest {
  private static double[][] blobs(int clusters, Random random) {
    double[][] centres = new double[clusters][];
    Arrays.setAll(centres, c -> random.doubles(20, 0, 6).toArray());
    return IntStream.range(0, 50 * clusters)
        .mapToObj(
            i -> Arrays.stream(centres[i % clusters]).map(x -> x + random.nextGaussian()).toArray())
        .toArray(double[][]::new);
  }

  /** Half of a text's 30 words are among the 40 of its topic. */
  private static double[][] texts(int clusters, Random random) {
    double[][] counts = new double[50 * clusters][800];
    for (int i = 0; i < counts.length; i++) {
      for (int word = 0; word < 30; word++) {
        counts[i][
            random.nextBoolean()
                ? 40 * (i % clusters) + random.nextInt(40)
                : random.nextInt(800)]++;
      }
    }
    return counts;
  }

  private static Clusters cluster(Rows rows, int clusters) {
    return Cnsc.cluster(rows, clusters, Assignment.AUTO, Options.builder().build(), Progress.NONE);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 5, 6, 7, 8, 9, 10})
  void plantedClustersAreCounted(int planted) {
    Random random = new Random(planted);
    assertThat(cluster(Rows.of(blobs(planted, random)), -1).size()).as("dense").isEqualTo(planted);
    assertThat(cluster(Rows.of(texts(planted, random)), -1).size()).as("sparse").isEqualTo(planted);
  }

  @Test
  void shortTextsAreClusteredByTopicAndNotByOneSharedWord() {
    Random random = new Random(1);
    double[][] counts = new double[300][60];
    for (int i = 0; i < counts.length; i++) {
      for (int word = 0; word < 4; word++) {
        counts[i][word > 0 ? 20 * (i % 3) + random.nextInt(20) : random.nextInt(60)]++;
      }
    }
    Clusters clusters = cluster(Rows.of(counts), 3);
    assertThat(clusters.model().size()).isEqualTo(3);
    for (int c = 0; c < 3; c++) {
      double[] centre = clusters.centre(c);
      // A topic's own words are 3 of a text's 4, and a third of the fourth.
      assertThat(
              IntStream.range(0, 3)
                  .mapToDouble(t -> Arrays.stream(centre, 20 * t, 20 * t + 20).sum())
                  .max()
                  .orElseThrow())
          .isGreaterThan(3.1);
    }
  }

  @Test
  void aSavedCentreIsTheMeanOfItsRowsObservedValues() throws IOException {
    double[][] data = blobs(3, new Random(1));
    data[0][0] = Double.NaN;
    Clusters clusters =
        Model.fromBytes(cluster(Rows.of(data), 3).model().toBytes()).clusters().orElseThrow();
    double mean = IntStream.range(1, 50).mapToDouble(i -> data[3 * i][0]).average().orElseThrow();
    assertThat(clusters.sizes()).containsExactly(50, 50, 50);
    assertThat(clusters.centre(clusters.assignCode(clusters.model().encode(data[0])))[0])
        .isCloseTo(mean, within(1e-9));
    // The planted density has the entropy log 3 + 10 log 2πe.
    assertThat(Arrays.stream(data).mapToDouble(clusters::logDensity).average().orElseThrow())
        .isCloseTo(-Math.log(3) - 10 * Math.log(2 * Math.PI * Math.E), within(1.0));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 60})
  void identicalRowsAreOneCluster(int rows) {
    double[][] data = new double[rows][];
    Arrays.fill(data, new double[] {1, 2, 3});
    assertThat(cluster(Rows.of(data), -1).size()).isEqualTo(1);
  }

  @Test
  void missingZerosTakeNoPartInCentresOrDensities() {
    double[][] ratings = {{5, 0, 1}, {0, 4, 2}, {3, 2, 0}, {0, 0, 3}};
    Options options = Options.builder().zeros(Options.Zeros.MISSING).build();
    Clusters clusters =
        Cnsc.cluster(Rows.of(ratings), 1, Assignment.KMEANS, options, Progress.NONE);
    assertThat(clusters.centre(0)).containsExactly(4, 3, 2);
    assertThat(clusters.mean()).containsExactly(4, 3, 2);
    // The first attribute has the variance 1, and the row lies at its mean.
    assertThat(clusters.logDensity(new double[] {4, 0, 0}))
        .isCloseTo(-Math.log(2 * Math.PI) / 2, within(1e-12));
  }

  @Test
  void theStrongestRuleHasOneClusterForEachGivenAtom() {
    Rows rows = Rows.of(blobs(3, new Random(1)));
    Options four = Options.builder().atoms(4).build();
    Clusters fitted = Cnsc.cluster(rows, -1, Assignment.STRONGEST, four, Progress.NONE);
    assertThat(fitted.size()).isEqualTo(4);
    assertThat(fitted.model().encoding(rows, 1).cluster(-1, Assignment.STRONGEST, 1).size())
        .isEqualTo(4);
  }
}
