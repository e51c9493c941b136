package cnsc.internal.fit;

import cnsc.Options.Negative;
import cnsc.Options.Scale;
import cnsc.Options.SparsityAs;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.AutoScale;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Gaps;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows in memory, prepared and in single precision.
 *
 * @param table the same rows as they were given
 * @param gaps null if no value is missing; otherwise the block holds a first guess for each
 * @param weightUnit what the weights were divided by, to keep them inside single precision
 * @param energy ‖X‖² over the observed values of all rows, and not of a sample alone
 * @param typicalLength the root mean square length of those rows
 * @param survey of all rows, unless they needed none
 * @param lambdaFollowsRows whether each row pays a penalty in proportion to its length
 */
record Training(
    Table table,
    Preparation preparation,
    Block block,
    @Nullable Gaps gaps,
    boolean isSample,
    double weightUnit,
    double energy,
    double typicalLength,
    @Nullable Survey survey,
    boolean lambdaFollowsRows) {
  /** The usual penalty takes a quarter of a row that is this much shorter than the typical one. */
  private static final double SHORT = 0.02;

  /** With this share of short rows, the scale auto lets λ follow each row. */
  private static final double MANY_SHORT = 0.1;

  /** Squared row lengths within this factor of 1 leave every sum far inside a float's range. */
  private static final double SAFE_RANGE = 0x1p40;

  /**
   * Converts the rows, unless the fit would not have room. Most tables need no preparation, so the
   * first attempt assumes that, and the rows are surveyed only if it proves wrong.
   */
  static Training load(Sample sample, Settings settings, Workers workers) {
    Table table = sample.rows();
    Sample.Origin origin = sample.origin();
    double weightUnit = weightUnit(table);
    float[] weights = weights(table, weightUnit);
    Layout layout = Layout.suiting(table);
    Footprint footprint =
        new Footprint(
            settings, table.size(), layout, Layout.nonzerosPerRow(table), table.outputBytes());
    if (origin == null
        && settings.get(Setting.SCALE) == Scale.NONE
        && !settings.zerosAreMissing()
        && !settings.isPoisson()
        && footprint.fits(table.width())) {
      Preparation none = Preparation.none(table);
      Block block = layout.load(table, none, weights, workers);
      if (needsNoPreparation(block, settings)) {
        return new Training(
            table,
            none,
            block,
            null,
            false,
            weightUnit,
            block.energy(),
            block.typicalLength(),
            null,
            hasKnownAtoms(settings));
      }
      block.release();
    }

    return surveyed(sample, settings, footprint, weightUnit, workers);
  }

  private static Training surveyed(
      Sample sample, Settings settings, Footprint footprint, double weightUnit, Workers workers) {
    Table table = sample.rows();
    Survey survey = sample.survey(settings);
    Preparation preparation = survey.preparation(table.names());
    boolean ranged = preparation.scale() == Scale.RANGE;
    Layout layout =
        ranged
            ? Layout.suiting(
                preparation.width(), 2.0 * preparation.split().length + footprint.nonzeros())
            : footprint.layout();
    footprint.in(layout).require(preparation.width(), survey.foundGaps(), 0);
    float[] weights = weights(table, weightUnit);
    Gaps gaps = survey.foundGaps() ? new Gaps(table, preparation, layout, weights) : null;
    Block block =
        gaps == null || preparation.zerosAreMissing()
            ? layout.load(table, preparation, weights, workers)
            : gaps.withMeans(workers);
    boolean isSample = sample.origin() != null;
    double energy = gaps == null ? block.energy() : gaps.energy();
    double weight = block.totalWeight();
    if (isSample && !ranged) {
      energy = survey.energy() / weightUnit;
      weight = survey.weight() / weightUnit;
    }
    return new Training(
        table,
        preparation,
        isSample ? block.asEstimate() : block,
        gaps,
        isSample,
        weightUnit,
        energy,
        Math.sqrt(energy / weight),
        survey,
        hasKnownAtoms(settings)
            || (!settings.has(Setting.SCALE)
                && ScaleGoal.of(settings) != ScaleGoal.UNCHANGED
                && settings.get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE
                && hasManyShortRows(block)));
  }

  private static boolean hasKnownAtoms(Settings settings) {
    return settings.has(Setting.DICTIONARY)
        && settings.get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE;
  }

  private static boolean hasManyShortRows(Block block) {
    double limit = Math.pow(SHORT * block.typicalLength(), 2);
    return IntStream.range(0, block.size())
            .filter(i -> block.squaredLength(i) > 0 && block.squaredLength(i) < limit)
            .mapToDouble(i -> block.weights()[i])
            .sum()
        >= MANY_SHORT * block.totalWeight();
  }

  /** Converts more rows for a model, with its preparation. */
  static Training prepared(
      Sample sample, Dictionary dictionary, Settings settings, Workers workers) {
    Table table = sample.rows();
    Survey survey = sample.survey(settings);
    new Footprint(
            settings,
            table.size(),
            dictionary.layout(),
            Layout.nonzerosPerRow(table),
            table.outputBytes())
        .require(dictionary.preparation().width(), false, 0);
    double weightUnit = weightUnit(table);
    Block block =
        dictionary
            .layout()
            .load(table, dictionary.preparation(), weights(table, weightUnit), workers);
    return new Training(
        table,
        dictionary.preparation(),
        block,
        null,
        sample.origin() != null,
        weightUnit,
        block.energy(),
        dictionary.typicalLength(),
        survey,
        dictionary.lambdaFollowsRows());
  }

  /** The share of all cells that are observed. */
  double observedShare() {
    return survey == null ? 1 : survey.observedShare();
  }

  int[] unobserved() {
    return survey == null ? new int[0] : survey.unobserved();
  }

  /** Of all rows, in the user's unit. */
  double weight() {
    return survey == null ? block.totalWeight() * weightUnit : survey.weight();
  }

  /** What was chosen for the user, and why. */
  List<String> notes(Settings settings) {
    List<String> notes = new ArrayList<>();
    if (survey != null && settings.get(Setting.SCALE) == Scale.AUTO) {
      notes.add("Scale:         " + AutoScale.of(survey));
    }
    if (settings.zerosAreMissing()) {
      notes.add("Zeros:         are gaps, but for those that a sparse row lists");
    }
    if (lambdaFollowsRows && !settings.isPoisson()) {
      notes.add("Sparsity:      follows each row's own length, so that short rows get codes too");
    }
    if (settings.isPoisson()) {
      notes.add(
          "Sparsity:      has no effect under the loss kl, whose codes have zeros of their own");
    }
    return notes;
  }

  static float[] weights(Table table, double unit) {
    float[] weights = new float[table.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (table.weight(i) / unit);
    }
    return weights;
  }

  private static boolean needsNoPreparation(Block block, Settings settings) {
    double typical = block.energy() / block.totalWeight();
    return typical > 1 / SAFE_RANGE
        && typical < SAFE_RANGE
        && (!block.hasNegatives() || Survey.Rules.of(settings).negative() == Negative.KEEP);
  }

  /** The power of two that brings the largest weight to between 1 and 2. */
  private static double weightUnit(Table table) {
    double largest = 0;
    for (int i = 0; i < table.size(); i++) {
      largest = Math.max(largest, table.checkedWeight(i));
    }
    Sample.requireData(table.size(), table.width(), largest);
    return Math.scalb(1.0, Math.getExponent(largest));
  }
}
