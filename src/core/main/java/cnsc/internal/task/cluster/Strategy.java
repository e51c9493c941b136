package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.internal.fit.Sample;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import cnsc.internal.report.Note;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Setting;
import java.util.List;

/**
 * The rule of a clustering, and the options of its fit.
 *
 * @param rule never AUTO
 * @param notes what auto chose, and why
 */
public record Strategy(Assignment rule, Settings settings, List<Note> notes) {

  /** With one atom a cluster the graph has nothing to merge; three let a cluster have parts. */
  private static final int SPECTRAL_ATOMS_PER_CLUSTER = 3;

  /**
   * Atoms are the landmarks of the graph: enough to line a cluster, each with some rows of its own.
   */
  private static final int GRAPH_ATOMS_PER_CLUSTER = 15;

  private static final int ROWS_PER_LANDMARK = 4;

  /** The graph's eigenvectors cost the cube of this. */
  private static final int MOST_LANDMARKS = 400;

  /** This sparsity keeps enough of a row's detail to tell its neighbours. */
  private static final double GRAPH_SPARSITY = 0.02;

  /**
   * A sparse row shows little of an atom. With fewer rows than this, an atom follows single rows,
   * and the spectral rule cuts those off as clusters.
   */
  private static final int ROWS_PER_SPARSE_ATOM = 100;

  /** The options under which rows in passes are sampled: with the most atoms that may be chosen. */
  public static Settings forSampling(Settings given, int clusters, Assignment rule) {
    ClusterSettings.requireAtoms(
        given.has(Setting.ATOMS) ? given.get(Setting.ATOMS) : 0, clusters, rule);
    int most = clusters == ClusterSettings.CHOOSE ? ClusterCount.MOST : clusters;
    return settings(given, most, rule, Long.MAX_VALUE);
  }

  public static Strategy of(Settings given, int clusters, Assignment rule, Sample sample) {
    int rows = sample.rows().size();
    if (rule != Assignment.AUTO) {
      return new Strategy(rule, settings(given, clusters, rule, rows), List.of());
    }
    boolean sparse = Layout.suiting(sample.rows()) == Layout.SPARSE;
    int landmarks = settings(given, clusters, Assignment.GRAPH, rows).get(Setting.ATOMS);
    String obstacle = againstGraph(sparse, landmarks, clusters);
    if (obstacle.isEmpty()) {
      Settings local =
          settings(
              given.withDefault(Setting.SPARSITY, GRAPH_SPARSITY),
              clusters,
              Assignment.NEIGHBOURS,
              rows);
      return chosen(Assignment.NEIGHBOURS, local, "the rows are dense");
    }
    boolean ample =
        sparse
            && rows >= (long) ROWS_PER_SPARSE_ATOM * SPECTRAL_ATOMS_PER_CLUSTER * clusters
            && (!given.has(Setting.ATOMS) || landmarks > clusters);
    Assignment other = ample ? Assignment.SPECTRAL : Assignment.KMEANS;
    String reason = obstacle + (ample ? ", and enough for three atoms a cluster" : "");
    return chosen(other, settings(given, clusters, other, rows), reason);
  }

  private static Strategy chosen(Assignment rule, Settings settings, String reason) {
    Note note = Note.Topic.RULE.of(rule, settings.text(Setting.SPARSITY), reason);
    return new Strategy(rule, settings, List.of(note));
  }

  private static Settings settings(Settings given, int clusters, Assignment rule, long rows) {
    return given
        .withDefault(Setting.ATOMS, atoms(clusters, rule, rows))
        .withDefault(Setting.SPARSITY, ClusterSettings.SPARSITY.byDefault())
        .with(ScaleGoal.SETTING, ScaleGoal.DIRECTIONS);
  }

  /** What auto stands for on a dictionary that is given. */
  public static Assignment forAtoms(int atoms, int clusters) {
    return hasLandmarks(atoms, clusters) ? Assignment.NEIGHBOURS : Assignment.KMEANS;
  }

  /**
   * A graph needs rows that are much nearer to some others than to the rest, which sparse rows are
   * not.
   */
  private static String againstGraph(boolean sparse, int landmarks, int clusters) {
    if (sparse) {
      return "the rows are sparse";
    }
    return hasLandmarks(landmarks, clusters) ? "" : "there are too few rows or atoms for a graph";
  }

  private static boolean hasLandmarks(int atoms, int clusters) {
    return atoms > (long) SPECTRAL_ATOMS_PER_CLUSTER * clusters;
  }

  private static int atoms(int clusters, Assignment rule, long rows) {
    long most = Math.max(MOST_LANDMARKS, (SPECTRAL_ATOMS_PER_CLUSTER + 1L) * clusters);
    long landmarks = Math.min(most, (long) GRAPH_ATOMS_PER_CLUSTER * clusters);
    return switch (rule) {
      case KMEANS, STRONGEST -> clusters;
      case SPECTRAL -> SPECTRAL_ATOMS_PER_CLUSTER * clusters;
      case GRAPH, NEIGHBOURS, AUTO ->
          (int) Math.max(clusters, Math.min(landmarks, rows / ROWS_PER_LANDMARK));
    };
  }
}
