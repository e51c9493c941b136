package cnsc.internal.refine;

import cnsc.internal.descent.Descent;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Schedule;
import cnsc.internal.descent.Starts;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Noise;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.pure.PureAtoms;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.List;

/**
 * The steps from a descent's atoms to the model's.
 *
 * @param warnings of refinements that could not be made
 */
public record Refinements(Factors factors, List<Message> warnings) {
  /** The best start, with the consensus of all as its atoms if the method wants that. */
  public static Descent agreed(Starts starts, Method method, Workers workers) {
    Dictionary best = starts.best().dictionary();
    return method.wants(Method.Refinement.CONSENSUS)
        ? starts
            .best()
            .at(
                best.withAtoms(Consensus.of(starts.ends(), best.constraint(), workers))
                    .withPrior(null))
        : starts.best();
  }

  /**
   * Makes the atoms pure, learns the noise about them, and lets rows select among them, as far as
   * the method wants.
   */
  public static Refinements of(Schedule schedule, Factors polished) {
    Method method = schedule.method();
    PreparedRows rows = schedule.rows().prepared();
    Workers workers = schedule.loop().workers();
    Dictionary dictionary = polished.dictionary();
    List<Message> warnings = new ArrayList<>();
    if (method.wants(Method.Refinement.PURITY)) {
      float[][] pure =
          PureAtoms.of(
              rows,
              schedule.withPrior(dictionary),
              schedule.loop().earlier(),
              method.seed(),
              workers);
      if (pure.length > 0) {
        dictionary = dictionary.withAtoms(pure).withPrior(null);
      } else {
        warnings.add(
            Message.format(
                "The option %s had no effect, because the rows do not mix %s different materials:"
                    + " lower %s.",
                Setting.PURE, dictionary.size(), Setting.ATOMS));
      }
    }
    if (method.wants(Method.Refinement.NOISE)) {
      dictionary =
          dictionary.withNoise(
              method.loss() instanceof PoissonLoss
                  ? Noise.OF_COUNTS
                  : ColumnNoise.learn(dictionary, rows.table(), workers.threads()));
      warnings.addAll(Misfit.warnings(dictionary, rows.table(), workers.threads()));
    }
    if (method.wants(Method.Refinement.SELECTION)) {
      dictionary = Inclusion.learn(schedule.withPrior(dictionary), rows, workers);
    }
    return new Refinements(polished.with(dictionary), warnings);
  }
}
