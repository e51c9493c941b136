package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.internal.options.Purpose;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.report.Note;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * The options of the fit on whose codes rows are clustered, and the rule.
 *
 * @param rule AUTO if it is still to be measured on the codes
 * @param notes what auto chose, and why
 */
public record Strategy(Settings settings, Assignment rule, List<Note> notes) {

  /** With one atom a cluster the graph has nothing to merge; three let a cluster have parts. */
  private static final int PARTS_PER_CLUSTER = 3;

  /** Atoms as landmarks of a graph: enough to line a cluster, each with some rows of its own. */
  private static final int LANDMARKS_PER_CLUSTER = 15;

  private static final int ROWS_PER_LANDMARK = 4;

  /** The graph's eigenvectors cost the cube of this. */
  private static final int MOST_LANDMARKS = 400;

  /** This sparsity keeps enough of a row's detail to tell its neighbours. */
  private static final double LANDMARK_SPARSITY = 0.02;

  /** The options under which rows in passes are sampled: with the most atoms that may be chosen. */
  public static Settings forSampling(Settings given, int clusters, Assignment rule) {
    ClusterSettings.requireAtoms(
        given.has(Setting.ATOMS) ? given.get(Setting.ATOMS) : 0, clusters, rule);
    int most = clusters == ClusterSettings.CHOOSE ? ClusterCount.MOST : clusters;
    return settings(given, atoms(most, rule, Integer.MAX_VALUE));
  }

  /**
   * Under auto, atoms are landmarks if most rows are nearer to the rows with which they would share
   * one than to the mean row. Otherwise, as in DNA, all rows are about equally far apart, and only
   * their main parts tell.
   */
  public static Strategy of(
      Settings given, int clusters, Assignment rule, int rows, Supplier<Points> points) {
    if (rule != Assignment.AUTO && rule != Assignment.MIXTURE) {
      return new Strategy(settings(given, atoms(clusters, rule, rows)), rule, List.of());
    }
    if (points.get().areWords()) {
      return ofWords(given, clusters, rule, rows);
    }
    double share = points.get().shareNearerTo(ROWS_PER_LANDMARK - 1);
    int landmarks = atoms(clusters, rule, points.get().size());
    return chosen(
        given,
        share > 0.5
            ? settings(given.withDefault(Setting.SPARSITY, LANDMARK_SPARSITY), landmarks)
            : settings(given, clusters),
        rule,
        String.format(
            Locale.ROOT,
            "%.0f%% of the rows are nearer to their neighbours than to the mean",
            100 * share));
  }

  /**
   * One shared word makes two short texts near, so their neighbours prove nothing. A text shows
   * little of an atom, so a cluster gets further atoms only as far as its rows can fix them.
   */
  private static Strategy ofWords(Settings given, int clusters, Assignment rule, int rows) {
    int parts =
        Math.max(1, Math.min(PARTS_PER_CLUSTER, rows / clusters / KMeans.POINTS_PER_CENTRE));
    Settings settings = settings(given, parts * clusters);
    String reason = "there are " + rows / clusters + " rows of words or genes per cluster";
    Strategy sized = chosen(given, settings, rule, reason);
    if (rule != Assignment.AUTO) {
      return sized;
    }
    Assignment suited =
        parts > 1 && settings.get(Setting.ATOMS) > clusters
            ? Assignment.SPECTRAL
            : Assignment.KMEANS;
    List<Note> notes = new ArrayList<>(sized.notes());
    notes.add(Note.Topic.RULE_OF_WORDS.of(suited, reason));
    return new Strategy(settings, suited, notes);
  }

  private static Strategy chosen(
      Settings given, Settings settings, Assignment rule, String reason) {
    Note note = Note.Topic.ATOMS.of(settings.get(Setting.ATOMS), reason);
    return new Strategy(settings, rule, given.has(Setting.ATOMS) ? List.of() : List.of(note));
  }

  private static Settings settings(Settings given, int atoms) {
    return given
        .withDefault(Setting.ATOMS, atoms)
        .withDefault(Setting.SPARSITY, ClusterSettings.SPARSITY.byDefault())
        .with(ScaleGoal.SETTING, ScaleGoal.DIRECTIONS)
        .with(Purpose.SETTING, Purpose.CLUSTERING);
  }

  private static int atoms(int clusters, Assignment rule, int rows) {
    long most = Math.max(MOST_LANDMARKS, (PARTS_PER_CLUSTER + 1L) * clusters);
    long landmarks = Math.min(most, (long) LANDMARKS_PER_CLUSTER * clusters);
    return switch (rule) {
      case KMEANS, STRONGEST -> clusters;
      case SPECTRAL -> PARTS_PER_CLUSTER * clusters;
      case GRAPH, NEIGHBOURS, MIXTURE, AUTO ->
          (int) Math.max(clusters, Math.min(landmarks, rows / ROWS_PER_LANDMARK));
    };
  }
}
