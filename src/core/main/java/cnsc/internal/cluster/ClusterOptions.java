package cnsc.internal.cluster;

import cnsc.Assignment;
import cnsc.internal.options.Setting;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The options of clustering, in every host. */
public final class ClusterOptions {
  public static final Setting<Integer> CLUSTERS =
      Setting.whole("clusters", "N", 2, 1, "", "The number of clusters.");

  public static final Setting<Integer> ATOMS =
      Setting.whole(
          "atoms",
          "atoms",
          0,
          0,
          "auto",
          "The number of atoms; auto is one for each cluster, or three if spectral.");

  public static final Setting<Double> SPARSITY = Setting.SPARSITY.withDefault(0.05);

  public static final Setting<Assignment> ASSIGN =
      Setting.choice(
          "assign",
          Assignment.KMEANS,
          "How codes become clusters: kmeans on codes of unit length, the strongest code, or"
              + " spectral clustering of the graph of rows and atoms.");

  private static final Set<Setting<?>> REPLACED =
      Set.of(Setting.ATOMS, Setting.SPARSITY, Setting.FIXED);

  /** All but the number of clusters, which each host names in its own way. */
  public static final List<Setting<?>> ALL =
      Stream.<Setting<?>>concat(
              Stream.of(ATOMS, ASSIGN, SPARSITY),
              Setting.ALL.stream().filter(setting -> !REPLACED.contains(setting)))
          .toList();

  private static final int SPECTRAL_ATOMS_PER_CLUSTER = 3;

  private ClusterOptions() {}

  /** The number of atoms to fit, given the option {@link #ATOMS}. */
  public static int atoms(int chosen, int clusters, Assignment rule) {
    if (rule == Assignment.STRONGEST && chosen > 0 && chosen != clusters) {
      throw new IllegalArgumentException(
          "The rule strongest needs one atom for each cluster: set -atoms to auto, or assign by"
              + " kmeans.");
    }
    return chosen > 0
        ? chosen
        : clusters * (rule == Assignment.SPECTRAL ? SPECTRAL_ATOMS_PER_CLUSTER : 1);
  }
}
