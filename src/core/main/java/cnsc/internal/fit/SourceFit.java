package cnsc.internal.fit;

import cnsc.Options.Negative;
import cnsc.Options.Scale;
import cnsc.Options.SparsityAs;
import cnsc.internal.data.ArrayTable;
import cnsc.internal.data.Preparation;
import cnsc.internal.data.PreparedTable;
import cnsc.internal.data.Source;
import cnsc.internal.data.Survey;
import cnsc.internal.data.Table;
import cnsc.internal.math.Products;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.Report;
import cnsc.internal.model.Step;
import cnsc.internal.model.Totals;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.solve.CoordinateDescent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** A fit of rows that need not fit in memory: first on a sample, then by exact passes over all. */
public final class SourceFit {
  private static final int MOST_POLISHES = 10;
  private static final int ATOM_SWEEPS = 10;

  private final Source source;
  private final Settings settings;
  private final Survey survey;
  private final List<Step> history = new ArrayList<>();

  private SourceFit(Source source, Settings settings, Survey survey) {
    this.source = source;
    this.settings = settings;
    this.survey = survey;
  }

  /** If the sample holds every row, the model is that of a fit in memory, bit for bit. */
  public static FittedModel run(
      Source source,
      Settings settings,
      int sampleRows,
      @Nullable Table initialAtoms,
      Listener listener) {
    Sample sample = Sample.draw(source, settings.requireConsistent(), sampleRows);
    if (sample.rows().size() == sample.survey().rows()) {
      return Fit.run(sample.rows(), settings, initialAtoms, listener).model();
    }
    SourceFit fit = new SourceFit(source, settings, sample.survey());
    float[][] given =
        initialAtoms == null
            ? new float[0][]
            : InitialAtoms.read(initialAtoms, sample.preparation(), settings);
    return fit.finish(fit.onSample(sample, given, listener), given.length);
  }

  /** The rows are prepared, and λ is set, by what is known of all rows. */
  private FittedModel onSample(Sample sample, float[][] given, Listener listener) {
    Preparation preparation = sample.preparation();
    double typicalLength = Math.sqrt(survey.energy() / survey.weight());
    double sparsity = settings.get(Setting.SPARSITY);
    Settings prepared =
        settings.with(Setting.SCALE, Scale.NONE).with(Setting.NEGATIVE, Negative.KEEP);
    prepared =
        switch (settings.get(Setting.SPARSITY_AS)) {
          case RELATIVE ->
              prepared
                  .with(Setting.SPARSITY_AS, SparsityAs.LAMBDA)
                  .with(Setting.SPARSITY, sparsity * typicalLength);
          case LAMBDA -> prepared.with(Setting.SPARSITY, sparsity / preparation.unit());
          case DENSITY -> prepared;
        };
    Table start =
        given.length == 0
            ? null
            : new ArrayTable(Arrays.stream(given).map(Vectors::toDoubles).toArray(double[][]::new));
    FittedModel model =
        Fit.run(new PreparedTable(sample.rows(), preparation), prepared, start, listener).model();
    Dictionary found = model.dictionary();
    return new FittedModel(
        new Dictionary(
            preparation,
            found.layout(),
            found.atoms(),
            found.absoluteLambda(),
            found.signedCodes(),
            typicalLength),
        settings.toMap(),
        model.report(),
        Map.of());
  }

  private FittedModel finish(FittedModel first, int givenAtoms) {
    Dictionary dictionary = first.dictionary();
    first.report().history().forEach(step -> history.add(new Step(step.loss(), true)));
    double energy = survey.energy() / meanWeight();
    Objective objective =
        new Objective(
            dictionary.lambda(),
            Objective.mu(settings, energy, dictionary.preparation().width()),
            settings.signedCodes(),
            settings.signedAtoms(),
            settings.fixedAtoms(givenAtoms));
    boolean settled = history.isEmpty();
    for (int pass = 0; pass < MOST_POLISHES && !settled; pass++) {
      settled = polish(dictionary, objective);
    }
    Totals totals =
        source.run(new ExactPass(dictionary, meanWeight(), survey.foundGaps(), false)).totals();
    int[] order =
        givenAtoms > 0
            ? MathArrays.natural(dictionary.size())
            : Vectors.descendingOrder(totals.shares());
    totals = totals.reordered(order);
    dictionary = dictionary.reordered(order);
    double[] stability = first.report().stability();
    List<String> warnings =
        new ArrayList<>(
            Warnings.of(
                dictionary, totals, !first.report().ending().equals(Fit.AT_LIMIT), settings));
    if (!settled && settings.get(Setting.TOLERANCE) > 0) {
      warnings.add(
          "The loss was still falling after "
              + MOST_POLISHES
              + " passes over the data: hold more sample rows.");
    }
    double penalty = energy > 0 ? objective.atomPenalty(dictionary.atoms()) / energy : 0;
    Report report =
        new Report(
            survey.rows(),
            totals.loss() + penalty,
            Double.NaN,
            totals.density(),
            totals.shares(),
            totals.usage(),
            Arrays.stream(order).limit(stability.length).mapToDouble(j -> stability[j]).toArray(),
            first.report().rows() + " rows in memory; on those, " + first.report().compression(),
            first.report().ending(),
            history,
            warnings);
    return new FittedModel(dictionary, first.options(), report, Map.of());
  }

  /** Improves the atoms in place by one pass, and tells whether that gained too little to go on. */
  private boolean polish(Dictionary dictionary, Objective objective) {
    ExactPass.Sums sums =
        source.run(new ExactPass(dictionary, meanWeight(), survey.foundGaps(), true));
    float[][] atoms = dictionary.atoms();
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Statistics statistics = sums.statistics();
      double before =
          statistics.loss(atoms, Products.gram(atoms, null, workers), objective, workers);
      double loss = sums.totals().loss() + objective.atomPenalty(atoms) / statistics.energy();
      history.add(new Step(loss, false));
      Statistics rescaled =
          statistics.scaled(
              AtomStep.improve(
                  new CoordinateDescent(ATOM_SWEEPS, 0), statistics, objective, atoms, workers));
      double gain =
          before - rescaled.loss(atoms, Products.gram(atoms, null, workers), objective, workers);
      return gain < settings.get(Setting.TOLERANCE) * StoppingRule.scale(loss);
    }
  }

  private double meanWeight() {
    return survey.weight() / survey.rows();
  }
}
