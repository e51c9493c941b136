package cnsc.spi;

import cnsc.Assignment;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of clustering, in every host. */
public final class ClusterSettings {
  /** The number of clusters that leaves it to the data, as in Weka's EM. */
  public static final int CHOOSE = -1;

  public static final Setting<Integer> CLUSTERS = clusters("clusters", "N");

  public static final Setting<Integer> ATOMS =
      Setting.wholeOrAuto(
          "atoms",
          "atoms",
          "The number of atoms; auto is one for each cluster, three under spectral and 15 under"
              + " graph and neighbours. The rules auto and mixture take 1 or 15, by the data.");

  public static final Setting<Double> SPARSITY =
      Setting.number(
              "sparsity",
              "L",
              0.05,
              "How strongly codes are pushed to zero, as a share of the root mean square length of"
                  + " a row. auto is 0.05, or 0.02 where the rule auto or mixture takes 15 atoms a"
                  + " cluster.")
          .orAuto();

  public static final Setting<Assignment> ASSIGN =
      Setting.choice(
          "assign",
          Assignment.AUTO,
          "How codes become clusters: kmeans on codes of unit length; the strongest code; spectral"
              + " clustering of the graph of rows and atoms; graph, which is that on a large"
              + " dictionary; neighbours, spectral clustering of the rows with the nearest codes;"
              + " mixture, a mixture of Gaussian numbers and discrete labels; or auto, which"
              + " measures mixture against neighbours or kmeans, and chooses the atoms and sparsity"
              + " where those are auto.");

  /** The names of the fit's options that clustering defines anew, or does not take. */
  private static final Set<String> REPLACED =
      Stream.of(
              List.<Setting<?>>of(ATOMS, SPARSITY, Setting.PATCH, Setting.IMAGE, Setting.POOL),
              Setting.OF_GIVEN_ATOMS,
              Setting.OF_OUTPUT)
          .flatMap(List::stream)
          .map(Setting::name)
          .collect(Collectors.toSet());

  /**
   * The options of clustering but for the number of clusters, which each host names in its own way.
   */
  public static final List<Setting<?>> ALL =
      Stream.<Setting<?>>concat(
              Stream.of(ATOMS, ASSIGN, SPARSITY),
              Setting.ALL.stream().filter(setting -> !REPLACED.contains(setting.name())))
          .toList();

  private ClusterSettings() {}

  /** The number of clusters, under a host's own name for it. */
  public static Setting<Integer> clusters(String name, String flag) {
    return new Setting<>(
        name,
        flag,
        2,
        new Values<>(
            Integer::valueOf,
            n -> n >= 1 || n == CHOOSE,
            "a whole number of at least 1, or -1",
            ""),
        "The number of clusters; -1 chooses it from the data, from 1 to 20.");
  }

  /** Refuses a number of atoms that does not suit the rule. 0 leaves it to the rule. */
  public static void requireAtoms(int chosen, int clusters, Assignment rule) {
    if (rule == Assignment.STRONGEST && chosen > 0 && clusters != CHOOSE && chosen != clusters) {
      throw Refusal.format(
          "The rule strongest needs one atom for each cluster: leave %s at auto, or set %s"
              + " to kmeans.",
          ATOMS, ASSIGN);
    }
  }
}
