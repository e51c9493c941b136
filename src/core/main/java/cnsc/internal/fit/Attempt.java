package cnsc.internal.fit;

import cnsc.internal.data.Block;
import cnsc.internal.host.Choices.SparsityAs;
import cnsc.internal.host.Setting;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.CodedRows;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.Totals;
import cnsc.internal.options.Settings;

/**
 * A fit from one start, measured at the encoder's codes.
 *
 * @param coded the codes of the rows in memory, and the totals of all rows that were measured
 * @param ownLoss J / ‖X‖² at the loop's codes, or NaN unless the method is a paper's
 * @param settled whether the stopping rule ended the descent, and not the budget
 */
record Attempt(
    Run run,
    Objective objective,
    Dictionary dictionary,
    CodedRows coded,
    double ownLoss,
    String compression,
    boolean settled) {
  /** Fits the rows in memory. If they are a sample, it leaves iterations for the passes. */
  static Attempt run(Training training, float[][] given, Run run) {
    Block block = training.block();
    Method method = Method.of(run.settings, block);
    Descent descent =
        descend(training, given, method, training.isSample() ? run.beforePolish() : run);
    Objective objective = descent.objective();
    double ownLoss =
        method.published() && !training.isSample() ? descent.ownLoss(run.workers) : Double.NaN;
    Dictionary dictionary =
        new Dictionary(
            training.preparation(),
            block.layout(),
            descent.atoms(),
            objective.lambda(),
            objective.signedCodes(),
            training.typicalLength());
    Encoder encoder = new Encoder(dictionary, run.workers);
    CodedRows coded =
        training.gaps() == null
            ? encoder.encode(
                training.table(),
                block,
                descent.codes() instanceof DenseCodes dense ? dense.codes : null,
                run.workers)
            : encoder.encode(training.table(), block.weights(), run.workers);
    return new Attempt(
        run, objective, dictionary, coded, ownLoss, descent.compression(), descent.settled());
  }

  private static Descent descend(Training training, float[][] given, Method method, Run run) {
    Settings settings = run.settings;
    Objective objective = Objective.of(settings, training, settings.fixedAtoms(given.length));
    float[][] start = Start.atoms(given, training.block(), method, objective, run.seed());
    DensitySearch.Refit fit =
        (atoms, goal, stage) ->
            training.gaps() == null
                ? Descent.from(atoms, training.block(), goal, stage.tolerance(), stage)
                : Refilling.descend(atoms, training, goal, stage);
    return settings.get(Setting.SPARSITY_AS) == SparsityAs.DENSITY && training.energy() > 0
        ? new DensitySearch(run).run(start, objective, fit)
        : fit.from(start, objective, run);
  }

  /** J / ‖X‖² on the rows that were measured. */
  double loss() {
    Totals totals = coded.totals();
    return totals.energy() > 0
        ? totals.loss() + objective.atomPenalty(dictionary.atoms()) / totals.energy()
        : 0;
  }

  /** The same fit with its atoms sorted by their share. */
  Attempt sorted() {
    int[] order = Vectors.descendingOrder(coded.totals().shares());
    return new Attempt(
        run,
        objective,
        dictionary.reordered(order),
        coded.reordered(order),
        ownLoss,
        compression,
        settled);
  }
}
