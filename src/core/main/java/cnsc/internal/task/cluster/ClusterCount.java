package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.report.Note;
import cnsc.spi.ClusterSettings;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.math3.util.MathArrays;

/**
 * Chooses the number of clusters. A graph of neighbours with k clusters has k small eigenvalues in
 * its Laplacian (von Luxburg, 2007). That proposes pieces, of which {@link Valleys} joins those
 * that are one group. The graph is of the scaled rows and not of their codes, since spare atoms
 * make small clusters of their own.
 *
 * @param notes how the number was chosen; none if it was given
 */
public record ClusterCount(int clusters, List<Note> notes) {
  /** The largest number that is considered. */
  static final int MOST = 20;

  /** Cuts that are crossed by fewer than about this share of the edges count as equally clean. */
  private static final double CLEAN_CUT = 0.02;

  /**
   * The number that was asked for, or in place of −1 the one that the data or the rule calls for.
   *
   * @param atoms their number, or 0 if it is still open
   */
  public static ClusterCount of(
      int asked, Assignment rule, int atoms, Supplier<Points> points, long seed) {
    if (asked != ClusterSettings.CHOOSE) {
      return new ClusterCount(ClusterSettings.CLUSTERS.require(asked), List.of());
    }
    if (rule == Assignment.STRONGEST && atoms > 0) {
      return chosen(atoms, "one for each atom");
    }
    Points sample = points.get();
    int groups = groups(sample, seed);
    String sign =
        sample.areWords() || sample.areLabels()
            ? "valleys of density, or attributes that vary together,"
            : "valleys of density";
    return chosen(
        groups,
        groups == 1
            ? "because no " + sign + " divide the rows"
            : "because " + sign + " divide the rows into that many groups");
  }

  private static ClusterCount chosen(int clusters, String reason) {
    return new ClusterCount(clusters, List.of(Note.Topic.CLUSTERS.of(clusters, reason)));
  }

  private static int groups(Points points, long seed) {
    Graph graph = points.graph();
    int[] pieces =
        points.size() > Graph.NEIGHBOURS
            ? byEigengap(graph, seed, points.workers())
            : MathArrays.natural(points.size());
    return new Valleys(points, graph).groups(pieces);
  }

  /** Cuts the graph into the number of pieces after which the eigenvalues rise by most. */
  private static int[] byEigengap(Graph graph, long seed, Workers workers) {
    int most = Math.min(MOST, graph.size() / 3);
    Eigensystem spectrum = Spectrum.of(graph, most + 1, seed, workers);
    double[] values = spectrum.values();
    double[] rises = new double[most + 1];
    for (int k = 2; k <= most; k++) {
      rises[k] = (1 - values[k] + CLEAN_CUT) / (1 - values[k - 1] + CLEAN_CUT);
    }
    return graph.cut(Arrays.copyOf(spectrum.vectors(), Vectors.largest(rises)), seed, workers);
  }
}
