package cnsc.internal.weka;

import cnsc.Clusters;
import java.util.stream.Collectors;

/** Clusters as the leaves of a tree, in the dot language that Weka draws. */
public final class ClusterTree {
  /** The start of every such graph, which tells it from other schemes' graphs. */
  public static final String START = "digraph CNSCClusters {\n";

  private ClusterTree() {}

  public static String of(Clusters clusters) {
    StringBuilder dot = new StringBuilder(START).append("N0 [label=\"all rows\"]\n");
    double[] sizes = clusters.sizes();
    for (int c = 0; c < sizes.length; c++) {
      dot.append("N0->N%s [label=\"%s rows\"]\n".formatted(c + 1, Math.round(sizes[c])));
      dot.append(
          "N%s [label=\"%s\" shape=box style=filled]\n".formatted(c + 1, label(clusters, c)));
    }
    return dot.append("}\n").toString();
  }

  /** A line for each trait, without the characters that would end a quoted label. */
  private static String label(Clusters clusters, int cluster) {
    return clusters.describe(cluster).traits().stream()
        .map(trait -> "\\n" + trait.toString().replaceAll("[\"\\\\\\p{Cntrl}]", " "))
        .collect(Collectors.joining("", "cluster " + cluster, ""));
  }
}
