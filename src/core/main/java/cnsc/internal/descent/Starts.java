package cnsc.internal.descent;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Constraint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The descents from all starts of a job.
 *
 * @param best the one with the least loss
 * @param others where the others ended
 * @param onSketch whether they were compared on a projection, so that the winner awaits its polish
 */
public record Starts(Descent best, List<Starts.End> others, boolean onSketch) {
  /** The atoms and the loss at the end of a descent. */
  public record End(float[][] atoms, double loss) {
    public static End of(Descent descent) {
      return new End(descent.dictionary().atoms(), descent.loss());
    }
  }

  /** Descends from each start. They are compared at one λ, which the first finds for a density. */
  public static Starts descend(Schedule schedule, Start start) {
    boolean searches = schedule.method().penalty().density() > 0 && schedule.rows().energy() > 0;
    boolean onSketch =
        !searches && schedule.method().starts() > 1 && schedule.sketch().lowRank() != null;
    UnaryOperator<Descent> descend =
        onSketch ? from -> schedule.onSketch(from, schedule.budget()) : schedule::descend;
    Descent best = Descent.from(start.atoms(0));
    best = searches ? new DensitySearch(schedule).from(best) : descend.apply(best);
    Constraint common = best.dictionary().constraint();
    List<End> others = new ArrayList<>();
    boolean firstWins = true;
    for (int number = 1; number < schedule.method().starts(); number++) {
      Descent next =
          descend.apply(Descent.from(start.atoms(number).with(schedule.method().loss(), common)));
      boolean wins = next.loss() < best.loss();
      others.add(End.of(wins ? best : next));
      best = wins ? next : best;
      firstWins &= !wins;
    }
    return new Starts(
        searches && !firstWins ? new DensitySearch(schedule).from(best) : best, others, onSketch);
  }

  /** Where all starts ended. */
  public List<End> ends() {
    return Stream.concat(Stream.of(End.of(best)), others.stream()).toList();
  }

  /**
   * Each atom's cosine with the nearest atom of each of some starts, as a mean; none without any.
   */
  public static double[] stability(float[][] atoms, List<End> starts) {
    double[] means = new double[starts.isEmpty() ? 0 : atoms.length];
    for (End start : starts) {
      for (int j = 0; j < atoms.length; j++) {
        float[] atom = atoms[j];
        means[j] +=
            Arrays.stream(start.atoms())
                    .mapToDouble(other -> Math.abs(Vectors.dot(atom, other)))
                    .max()
                    .orElse(0)
                / starts.size();
      }
    }
    return means;
  }
}
