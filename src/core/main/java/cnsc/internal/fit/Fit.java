package cnsc.internal.fit;

import cnsc.internal.data.Table;
import cnsc.internal.data.Training;
import cnsc.internal.math.Randomness;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.WarmUp;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.Report;
import cnsc.internal.model.Totals;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fit of a table in memory, from its rows to a model.
 *
 * @param codes those of the training rows, n × r
 */
public record Fit(FittedModel model, double[][] codes) {
  /** Bytes for each atom and each row or column: codes or atoms, right-hand sides and results. */
  static final double BYTES_PER_FACTOR_ENTRY = 32;

  static final String AT_LIMIT = "the limit was reached";

  /** Bytes for each pair of atoms: the Gram matrices and their partial sums. */
  private static final double BYTES_PER_GRAM_ENTRY = 256;

  public static Fit run(
      Table table, Settings settings, @Nullable Table initialAtoms, Listener listener) {
    settings.requireConsistent();
    int r = settings.get(Setting.ATOMS);
    double workingBytes =
        r
            * (BYTES_PER_FACTOR_ENTRY * ((double) table.size() + table.width())
                + BYTES_PER_GRAM_ENTRY * r);
    WarmUp.start((double) r * table.size() * table.width());
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Training training = Training.load(table, settings, workingBytes, workers);
      float[][] given =
          initialAtoms == null
              ? new float[0][]
              : InitialAtoms.read(initialAtoms, training.preparation(), settings);
      Attempt best = Attempt.run(table, training, given, settings, listener, workers);
      List<Dictionary> others = new ArrayList<>();
      for (int start = 1; start < settings.get(Setting.RESTARTS); start++) {
        long seed = Randomness.RESTART.generator(settings.get(Setting.SEED), start).nextLong();
        Attempt next =
            Attempt.run(
                table, training, given, settings.with(Setting.SEED, seed), listener, workers);
        others.add((next.loss() < best.loss() ? best : next).dictionary());
        best = next.loss() < best.loss() ? next : best;
      }
      training.block().release();
      Report report = report(best, stability(best.dictionary(), others), settings);
      return new Fit(
          new FittedModel(best.dictionary(), settings.toMap(), report, Map.of()),
          best.encoding().codes());
    }
  }

  /** Each atom's cosine with the nearest atom of another start, as a mean over those starts. */
  private static double[] stability(Dictionary kept, List<Dictionary> others) {
    double[] stability = new double[others.isEmpty() ? 0 : kept.size()];
    for (Dictionary other : others) {
      for (int j = 0; j < stability.length; j++) {
        double nearest = 0;
        for (float[] atom : other.atoms()) {
          nearest = Math.max(nearest, Math.abs(Vectors.dot(kept.atoms()[j], atom)));
        }
        stability[j] += nearest / others.size();
      }
    }
    return stability;
  }

  private static Report report(Attempt attempt, double[] stability, Settings settings) {
    Descent descent = attempt.descent();
    Totals totals = attempt.encoding().totals();
    String ending = descent.settled() ? "the loss had stopped falling" : AT_LIMIT;
    return new Report(
        attempt.encoding().codes().length,
        attempt.loss(),
        attempt.ownLoss(),
        totals.density(),
        totals.shares(),
        totals.usage(),
        stability,
        descent.compression(),
        descent.history().isEmpty() ? "there was nothing to do" : ending,
        descent.history(),
        Warnings.of(attempt.dictionary(), totals, descent.settled(), settings));
  }
}
