package cnsc.internal.descent;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    Method method = schedule.method();
    boolean searches = method.penalty().density() > 0 && schedule.rows().energy() > 0;

    boolean onSketch = !searches && method.comparesFits() && schedule.sketch().lowRank() != null;
    Descent origin = Descent.from(start.atoms(0, schedule.loop().workers()));
    Descent first =
        searches ? new DensitySearch(schedule).from(origin) : descend(schedule, origin, onSketch);
    Constraint common = first.dictionary().constraint();
    Contest contest = new Contest(first, schedule.loop().listener());
    Footprint.runDescents(
        schedule.rows().prepared().block(),
        method,
        schedule.loop().workers(),
        method.starts() - 1,
        (index, workers) -> {
          Dictionary atoms = start.atoms(index + 1, workers).with(method.loss(), common);
          return descend(schedule.quietlyOn(workers), Descent.from(atoms), onSketch);
        },
        contest::enter);
    Descent best = contest.best;
    boolean searchesAgain = searches && best.loss() < first.loss();
    return new Starts(
        searchesAgain ? new DensitySearch(schedule).from(best) : best, contest.others, onSketch);
  }

  private static Descent descend(Schedule schedule, Descent from, boolean onSketch) {
    return onSketch ? schedule.onSketch(from, schedule.budget()) : schedule.descend(from);
  }

  /** Keeps the best descent so far, and of the others only their ends. */
  private static final class Contest {
    private final List<End> others = new ArrayList<>();
    private final Listener listener;
    private Descent best;

    Contest(Descent first, Listener listener) {
      best = first;
      this.listener = listener;
    }

    /** The listener hears of a descent only now, as it may have run on another thread. */
    void enter(Descent next) {
      next.history().forEach(step -> listener.iterated(step, next::factors));
      boolean wins = next.loss() < best.loss();
      others.add(End.of(wins ? best : next));
      best = wins ? next : best;
    }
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
