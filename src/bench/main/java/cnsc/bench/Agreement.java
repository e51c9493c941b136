package cnsc.bench;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.matching.KuhnMunkresMinimalWeightBipartitePerfectMatching;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;
import weka.core.ContingencyTables;
import weka.core.Utils;

/** How well clusters match classes, from the table of their joint counts. */
record Agreement(double[][] counts) {
  static Agreement of(int[] classes, int[] clusters) {
    int size =
        1 + IntStream.concat(Arrays.stream(classes), Arrays.stream(clusters)).max().orElseThrow();
    double[][] counts = new double[size][size];
    for (int i = 0; i < classes.length; i++) {
      counts[classes[i]][clusters[i]]++;
    }
    return new Agreement(counts);
  }

  /** The mutual information over the mean of the two entropies. */
  double normalisedMutualInformation() {
    double classes = ContingencyTables.entropyOverRows(counts);
    double clusters = ContingencyTables.entropyOverColumns(counts);
    return 2
        * (classes - ContingencyTables.entropyConditionedOnColumns(counts))
        / (classes + clusters);
  }

  /** The share of rows that are right under the best one-to-one matching. */
  double accuracy() {
    int size = counts.length;
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    double total = Arrays.stream(counts).mapToDouble(Utils::sum).sum();
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        Graphs.addEdgeWithVertices(graph, row, size + column, total - counts[row][column]);
      }
    }
    Set<Integer> rows = IntStream.range(0, size).boxed().collect(Collectors.toSet());
    Set<Integer> columns = IntStream.range(size, 2 * size).boxed().collect(Collectors.toSet());
    return size
        - new KuhnMunkresMinimalWeightBipartitePerfectMatching<>(graph, rows, columns)
                .getMatching()
                .getWeight()
            / total;
  }
}
