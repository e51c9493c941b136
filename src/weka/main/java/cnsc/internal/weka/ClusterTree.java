package cnsc.internal.weka;

import cnsc.Clusters;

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
      dot.append("N%s [label=\"cluster %s\" shape=box style=filled]\n".formatted(c + 1, c));
    }
    return dot.append("}\n").toString();
  }
}
