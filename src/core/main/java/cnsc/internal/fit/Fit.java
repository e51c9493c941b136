package cnsc.internal.fit;

import cnsc.Options.SparsityAs;
import cnsc.internal.data.Block;
import cnsc.internal.data.Table;
import cnsc.internal.data.Training;
import cnsc.internal.math.Products;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.WarmUp;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.Encoding;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.Report;
import cnsc.internal.model.Totals;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.sketch.ExactSketch;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A fit of a table in memory, from its rows to a model.
 *
 * @param codes those of the training rows, n × r
 */
public record Fit(FittedModel model, double[][] codes) {
  /** Bytes for each atom and each row or column: codes or atoms, right-hand sides and results. */
  private static final double BYTES_PER_FACTOR_ENTRY = 24;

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
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      WarmUp.start((double) r * table.size() * table.width());
      Training training = Training.load(table, settings, workingBytes, workers);
      Block block = training.block();
      float[][] given =
          initialAtoms == null
              ? new float[0][]
              : InitialAtoms.read(initialAtoms, training.preparation(), settings);
      Objective wanted = Objective.of(settings, training, new boolean[r]);
      Method method = Method.of(settings, block);
      float[][] start = Start.atoms(given, block, method, wanted, settings.get(Setting.SEED));
      BiFunction<float[][], Objective, Descent> descend =
          (atoms, goal) -> Descent.from(atoms, block, goal, settings, listener, workers);
      Descent descent =
          settings.get(Setting.SPARSITY_AS) == SparsityAs.DENSITY && block.energy() > 0
              ? new DensitySearch(block, settings, workers).run(start, wanted, descend)
              : descend.apply(start, wanted);
      Objective objective = descent.objective();
      double ownLoss =
          method.published() ? ownLoss(descent, block, objective, workers) : Double.NaN;

      Dictionary dictionary =
          new Dictionary(
              training.preparation(),
              block.layout(),
              descent.atoms(),
              objective.lambda(),
              objective.signedCodes(),
              block.typicalLength());
      Encoding encoding = new Encoder(dictionary).encode(table, block, descent.codes(), workers);
      block.release();
      if (given.length == 0) {
        int[] order = Vectors.descendingOrder(encoding.totals().shares());
        dictionary = dictionary.reordered(order);
        encoding = encoding.reordered(order);
      }
      Totals totals = encoding.totals();
      double loss =
          totals.loss()
              + (block.energy() > 0
                  ? objective.atomPenalty(dictionary.atoms()) / block.energy()
                  : 0);
      Report report =
          new Report(
              table.size(),
              loss,
              ownLoss,
              totals.density(),
              totals.shares(),
              totals.usage(),
              new double[0],
              descent.compression(),
              ending(descent),
              descent.history(),
              Warnings.of(totals, descent.settled(), settings));
      return new Fit(
          new FittedModel(dictionary, settings.toMap(), report, Map.of()), encoding.codes());
    }
  }

  private static double ownLoss(
      Descent descent, Block block, Objective objective, Workers workers) {
    float[][] codes = descent.codes();
    if (codes == null) {
      return Double.NaN;
    }
    Moments moments =
        Moments.of(new ExactSketch(block, codes.length, workers), codes, objective, workers);
    return moments.loss(
        descent.atoms(), Products.gram(descent.atoms(), null, workers), objective, workers);
  }

  private static String ending(Descent descent) {
    if (descent.history().isEmpty()) {
      return "there was nothing to do";
    }
    return descent.settled() ? "the loss had stopped falling" : "the limit was reached";
  }
}
