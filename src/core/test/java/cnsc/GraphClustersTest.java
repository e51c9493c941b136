package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rules graph and auto. */
class GraphClustersTest {

  /** Row i lies on one of two long, close arcs of the sphere, which k-means cuts across. */
  private static double[][] arcs(int rows, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, rows)
        .mapToObj(
            i -> {
              double place = 60 * random.nextDouble();
              return IntStream.range(0, 120)
                  .mapToDouble(
                      c ->
                          (c / 60 == i % 2 ? 1 : 0.4)
                              * Math.exp(-Math.pow((c % 60 - place) / 8, 2)))
                  .toArray();
            })
        .toArray(double[][]::new);
  }

  private static double agreement(Clusters clusters, double[][] data) {
    double same =
        IntStream.range(0, data.length)
                .filter(i -> clusters.assignCode(clusters.model().encode(data[i])) == i % 2)
                .count()
            / (double) data.length;
    return Math.max(same, 1 - same);
  }

  private static Clusters cluster(double[][] data, Assignment rule, Options.Builder options) {
    return Cnsc.cluster(Rows.of(data), 2, rule, options.build(), Progress.NONE);
  }

  @Test
  void theGraphFollowsLongClustersAndAssignsNewRows() throws IOException {
    Model saved =
        Model.fromBytes(
            cluster(arcs(800, 1), Assignment.AUTO, Options.builder()).model().toBytes());

    assertThat(saved.overview()).containsPattern("Rule: +neighbours \\(how well");
    assertThat(ByteBuffer.wrap(saved.toBytes()).getInt(Integer.BYTES)).isEqualTo(4);
    assertThat(agreement(saved.clusters().orElseThrow(), arcs(200, 2))).isGreaterThan(0.95);
    assertThat(agreement(cluster(arcs(800, 1), Assignment.KMEANS, Options.builder()), arcs(200, 2)))
        .isLessThan(0.7);
  }

  @Test
  void autoKeepsWhatIsGivenAndGivesLandmarksOnlyToRowsWithNeighbours() {
    Model given =
        cluster(
                arcs(200, 1),
                Assignment.AUTO,
                Options.builder().atoms(9).sparsity(0.03).scale(Options.Scale.NONE))
            .model();

    assertThat(given.options())
        .containsEntry("atoms", "9")
        .containsEntry("sparsity", "0.03")
        .containsEntry("scale", "none");
    assertThat(
            cluster(Matrices.thinned(300, 1000, 0.05, 1), Assignment.AUTO, Options.builder())
                .model()
                .overview())
        .containsPattern("Atoms: +2, because \\d% of the rows are nearer to their neighbours");
  }
}
