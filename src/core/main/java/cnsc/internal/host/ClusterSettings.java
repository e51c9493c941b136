package cnsc.internal.host;

import cnsc.internal.host.Choices.Assignment;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The options of clustering, in every host. */
public final class ClusterSettings {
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

  private static final Set<String> REPLACED =
      Set.of(ATOMS.name(), SPARSITY.name(), Setting.FIXED.name());

  /** All but the number of clusters, which each host names in its own way. */
  public static final List<Setting<?>> ALL =
      Stream.<Setting<?>>concat(
              Stream.of(ATOMS, ASSIGN, SPARSITY),
              Setting.ALL.stream().filter(setting -> !REPLACED.contains(setting.name())))
          .toList();

  private static final int SPECTRAL_ATOMS_PER_CLUSTER = 3;

  private ClusterSettings() {}

  /** Those of a host's values that are options of the fit. Atoms at auto are left to the rule. */
  public static Map<String, String> ofFit(Map<String, String> texts) {
    Map<String, String> kept = Setting.ofFit(texts);
    if (ATOMS.parse(ATOMS.textIn(texts)) == 0) {
      kept.remove(ATOMS.name());
    }
    return kept;
  }

  /** The number of atoms to fit, given the option {@link #ATOMS}. */
  public static int atoms(int chosen, int clusters, Assignment rule) {
    if (rule == Assignment.STRONGEST && chosen > 0 && chosen != clusters) {
      throw new Refusal(
          "The rule strongest needs one atom for each cluster: leave ",
          ATOMS,
          " at its default, or set ",
          ASSIGN,
          " to kmeans.");
    }
    return chosen > 0
        ? chosen
        : clusters * (rule == Assignment.SPECTRAL ? SPECTRAL_ATOMS_PER_CLUSTER : 1);
  }
}
