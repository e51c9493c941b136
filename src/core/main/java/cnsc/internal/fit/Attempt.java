package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;

import cnsc.Options.SparsityAs;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Background;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Totals;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import java.util.stream.IntStream;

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
    Run stage = training.isSample() ? run.beforePolish() : run;
    if (run.settings.isPoisson()) {
      return ofCounts(training, given, stage, run);
    }
    if (ObservedFit.suits(training, run.settings)) {
      return observedOnly(training, given, stage, run);
    }
    Descent descent = descend(training, given, method, stage);
    Objective objective = descent.objective();
    double ownLoss =
        method.published() && !training.isSample() && training.gaps() == null
            ? descent.ownLoss(run.workers)
            : Double.NaN;
    Dictionary dictionary = dictionary(training, descent.atoms(), objective);
    CodedRows coded;
    if (training.gaps() == null) {
      coded =
          new Encoder(dictionary, run.workers)
              .encode(
                  training.table(),
                  block,
                  descent.codes() instanceof DenseCodes dense ? dense.codes : null,
                  run.workers);
      dictionary = dictionary.with(Priors.of(training, dictionary, block, coded));
    } else {
      // Exact codes of rows with gaps can be wild, so the prior comes from the rows as they were
      // last filled.
      Block filled = descent.block().sample(Priors.ROWS, run.seed());
      dictionary = dictionary.with(Priors.ofFilled(training, dictionary, filled, run.workers));
      coded =
          new Encoder(dictionary, run.workers)
              .encode(training.table(), block.weights(), run.workers);
    }
    return new Attempt(
        run, objective, dictionary, coded, ownLoss, descent.compression(), descent.settled());
  }

  private static Attempt observedOnly(Training training, float[][] given, Run stage, Run run) {
    Objective objective =
        Objective.of(run.settings, training, run.settings.fixedAtoms(given.length));
    ObservedFit fit = new ObservedFit(training, given, objective, stage);
    boolean settled = fit.descend();
    Dictionary dictionary =
        dictionary(training, fit.atoms(), objective)
            .with(fit.prior().about(training.weight(), training.unobserved()));
    CodedRows coded =
        new Encoder(dictionary, run.workers)
            .encode(training.table(), training.block().weights(), run.workers);
    return new Attempt(
        run,
        objective,
        dictionary,
        coded,
        Double.NaN,
        "none; only observed values are read",
        settled);
  }

  private static Attempt ofCounts(Training training, float[][] given, Run stage, Run run) {
    Objective objective = new Objective(0, 0, false, false, run.settings.fixedAtoms(given.length));
    double[] background = requireNonNull(training.survey()).shares();
    PoissonFit fit = new PoissonFit(training, given, background, stage);
    boolean settled = fit.descend();
    Dictionary dictionary =
        dictionary(training, fit.atoms(), objective).forCounts(new Background(background, 0));
    CodedRows coded =
        new Encoder(dictionary, run.workers)
            .encode(training.table(), training.block(), null, run.workers);
    return new Attempt(
        run,
        objective,
        dictionary,
        coded,
        Double.NaN,
        "none; only nonzero counts are read",
        settled);
  }

  private static Dictionary dictionary(Training training, float[][] atoms, Objective objective) {
    return new Dictionary(
            training.preparation(),
            training.block().layout(),
            atoms,
            objective.lambda(),
            objective.signedCodes(),
            training.typicalLength())
        .withLambdaFollowingRows(training.lambdaFollowsRows());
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

  /** The fit without the atoms that no row uses, unless that is all of them. */
  Attempt withoutUnused(Training training) {
    double[] usage = coded.totals().usage();
    int[] used = IntStream.range(0, usage.length).filter(j -> usage[j] > 0).toArray();
    int[] kept = used.length > 0 ? used : new int[1];
    if (kept.length == usage.length) {
      return this;
    }
    Dictionary smaller = dictionary.reordered(kept);
    return new Attempt(
            run,
            new Objective(
                objective.lambda(),
                objective.mu(),
                objective.signedCodes(),
                objective.signedAtoms(),
                new boolean[kept.length]),
            smaller,
            new Encoder(smaller, run.workers)
                .encode(training.table(), training.block().weights(), run.workers),
            ownLoss,
            compression,
            settled)
        .withoutUnused(training);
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
