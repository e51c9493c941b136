package cnsc.internal.fit;

import cnsc.Options.SparsityAs;
import cnsc.internal.compress.Uncompressed;
import cnsc.internal.data.Block;
import cnsc.internal.data.Table;
import cnsc.internal.data.Training;
import cnsc.internal.math.Products;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.CodedRows;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.function.BiFunction;

/**
 * A fit from one start, with its training rows encoded.
 *
 * @param loss J / ‖X‖² at the encoder's codes
 * @param ownLoss the same at the loop's codes, or NaN unless the method is a paper's
 */
record Attempt(
    Descent descent, Dictionary dictionary, CodedRows encoding, double loss, double ownLoss) {
  /** Atoms are sorted by their share of the fit, unless some were given. */
  static Attempt run(
      Table table,
      Training training,
      float[][] given,
      Settings settings,
      Listener listener,
      Workers workers) {
    Block block = training.block();
    Method method = Method.of(settings, block);
    Descent descent = descend(training, given, method, settings, listener, workers);
    Objective objective = descent.objective();
    double ownLoss = method.published() ? ownLoss(descent, workers) : Double.NaN;

    Dictionary dictionary =
        new Dictionary(
            training.preparation(),
            block.layout(),
            descent.atoms(),
            objective.lambda(),
            objective.signedCodes(),
            training.typicalLength());
    Encoder encoder = new Encoder(dictionary);
    CodedRows encoding =
        training.gaps() == null
            ? encoder.encode(table, block, descent.codes(), workers)
            : encoder.encode(table, block.weights(), workers);
    if (given.length == 0) {
      int[] order = Vectors.descendingOrder(encoding.totals().shares());
      dictionary = dictionary.reordered(order);
      encoding = encoding.reordered(order);
    }
    double penalty =
        training.energy() > 0 ? objective.atomPenalty(dictionary.atoms()) / training.energy() : 0;
    return new Attempt(descent, dictionary, encoding, encoding.totals().loss() + penalty, ownLoss);
  }

  private static Descent descend(
      Training training,
      float[][] given,
      Method method,
      Settings settings,
      Listener listener,
      Workers workers) {
    Objective objective = Objective.of(settings, training, settings.fixedAtoms(given.length));
    float[][] start =
        Start.atoms(given, training.block(), method, objective, settings.get(Setting.SEED));
    BiFunction<float[][], Objective, Descent> fit =
        (atoms, goal) ->
            training.gaps() == null
                ? Descent.from(atoms, training.block(), goal, settings, listener, workers)
                : Refilling.descend(atoms, training, goal, settings, listener, workers);
    return settings.get(Setting.SPARSITY_AS) == SparsityAs.DENSITY && training.energy() > 0
        ? new DensitySearch(settings, workers).run(start, objective, fit)
        : fit.apply(start, objective);
  }

  private static double ownLoss(Descent descent, Workers workers) {
    float[][] codes = descent.codes();
    if (codes == null) {
      return Double.NaN;
    }
    Statistics statistics =
        Statistics.of(
            new Uncompressed(descent.block(), codes.length, workers),
            codes,
            descent.objective(),
            workers);
    return statistics.loss(
        descent.atoms(),
        Products.gram(descent.atoms(), null, workers),
        descent.objective(),
        workers);
  }
}
