package cnsc.internal.fit;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Loss;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The rows in memory, prepared and in single precision, with what is known of all rows.
 *
 * @param weightUnit what the weights were divided by, to keep them inside single precision
 * @param energy ‖X‖² over the observed values of all rows, and not of a sample alone
 * @param typicalLength the root mean square length of those rows
 * @param survey of all rows
 */
public record Training(
    Sample sample,
    PreparedRows rows,
    Loss loss,
    double weightUnit,
    double energy,
    double typicalLength,
    Survey survey) {
  /** The usual penalty takes a quarter of a row that is this much shorter than the typical one. */
  private static final double SHORT = 0.02;

  /** With this share of short rows, the scale auto lets λ follow each row. */
  private static final double MANY_SHORT = 0.1;

  /**
   * Penalties beyond this many typical lengths leave no code and one entry an atom, and overflow.
   */
  private static final double LARGEST_PENALTY = 1e12;

  /** Converts the rows, unless the fit would not have room. */
  static Training load(Sample sample, Settings settings, Workers workers) {
    Table table = sample.rows();
    double weightUnit = weightUnit(table);
    Layout layout = Layout.suiting(table);
    Survey survey = sample.survey(settings);
    Preparation preparation = survey.preparation(table.names());
    Layout prepared =
        preparation.scale() == Scale.RANGE
            ? Layout.suiting(
                preparation.width(),
                2.0 * preparation.split().length + Layout.nonzerosPerRow(table))
            : layout;
    return load(
        sample,
        survey,
        preparation,
        prepared,
        Losses.of(settings, survey.foundGaps(), survey.shares()),
        survey.foundGaps(),
        settings,
        workers);
  }

  /** Converts surveyed rows under a given preparation, unless the fit would not have room. */
  public static Training load(
      Sample sample,
      Survey survey,
      Preparation preparation,
      Layout layout,
      Loss loss,
      boolean hasGaps,
      Settings settings,
      Workers workers) {
    Table table = sample.rows();
    Footprint.of(table, preparation.width(), layout, settings, loss).require(0);
    double weightUnit = weightUnit(table);
    PreparedRows rows =
        PreparedRows.load(table, preparation, layout, weights(table, weightUnit), hasGaps, workers);
    Block block = sample.origin() == null ? rows.block() : rows.block().asEstimate();
    // The survey knows the energy of ranged rows only roughly, and the sample then knows better.
    boolean surveyed = sample.origin() != null && preparation.scale() != Scale.RANGE;
    double energy = surveyed ? survey.energy() / weightUnit : block.energy();
    return new Training(
        sample,
        rows,
        loss,
        weightUnit,
        energy,
        Math.sqrt(energy / (surveyed ? survey.weight() / weightUnit : block.totalWeight())),
        survey);
  }

  /**
   * The signs and penalties that the options ask for, with so many given atoms. With a share p of
   * the values, squared errors shrink by p and lengths by √p, so for ratings λ follows by √p.
   */
  Constraint constraint(Settings settings, int given) {
    double lambda =
        switch (settings.get(Setting.SPARSITY_AS)) {
          case RELATIVE ->
              settings.sparsity()
                  * typicalLength
                  * (settings.zerosAreMissing() ? Math.sqrt(StatUtils.mean(observedShares())) : 1);
          case LAMBDA -> settings.sparsity() / rows.preparation().unit();
          case DENSITY -> 0;
        };
    boolean tooSparse =
        energy > 0 ? lambda > LARGEST_PENALTY * typicalLength : Double.isInfinite(lambda);
    if (tooSparse || settings.get(Setting.ATOM_SPARSITY) > LARGEST_PENALTY) {
      Setting<Double> penalty = tooSparse ? Setting.SPARSITY : Setting.ATOM_SPARSITY;
      throw new Refusal(
          "The option ",
          penalty,
          " is " + settings.get(penalty) + ", over 10^12 times the size of the data: lower it.");
    }
    return new Constraint(
        lambda,
        lambdaFollowsRows(settings),
        mu(settings, energy),
        settings.signedCodes(),
        settings.signedAtoms(),
        settings.fixedAtoms(given));
  }

  /** The penalty on the atoms' entries for rows of this ‖X‖²: the option × ‖X‖² / (r √d). */
  public double mu(Settings settings, double allEnergy) {
    return settings.get(Setting.ATOM_SPARSITY)
        * allEnergy
        / (settings.get(Setting.ATOMS) * Math.sqrt(rows.block().width()));
  }

  private boolean lambdaFollowsRows(Settings settings) {
    Block block = rows.block();
    double limit = Math.pow(SHORT * block.typicalLength(), 2);
    return settings.get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE
        && settings.sparsity() > 0
        && (settings.has(Setting.DICTIONARY)
            || (!settings.has(Setting.SCALE)
                && ScaleGoal.of(settings) != ScaleGoal.UNCHANGED
                && IntStream.range(0, block.size())
                        .filter(i -> block.squaredLength(i) > 0 && block.squaredLength(i) < limit)
                        .mapToDouble(i -> block.weights()[i])
                        .sum()
                    >= MANY_SHORT * block.totalWeight()));
  }

  /** For each attribute, the share of all rows that have it; none without gaps. */
  double[] observedShares() {
    return survey.observedShares();
  }

  /** The weight of all rows, in the user's unit. */
  double weight() {
    return survey.weight();
  }

  /** What was chosen for the user, and why. */
  List<String> notes(Settings settings) {
    List<String> notes = new ArrayList<>();
    if (settings.get(Setting.SCALE) == Scale.AUTO) {
      notes.add("Scale:         " + survey.autoScale());
    }
    if (settings.zerosAreMissing()) {
      notes.add("Zeros:         are gaps, but for those that a sparse row lists");
    }
    if (lambdaFollowsRows(settings) && !Inclusion.isWanted(settings)) {
      notes.add("Sparsity:      follows each row's own length, so that short rows get codes too");
    }
    if (Inclusion.isWanted(settings)) {
      notes.add("Selection:     each row keeps only the atoms that its data supports");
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

  /** The power of two that brings the largest weight to between 1 and 2. */
  private static double weightUnit(Table table) {
    double largest =
        IntStream.range(0, table.size()).mapToDouble(table::checkedWeight).max().orElse(0);
    Sample.requireData(table.size(), table.width(), largest);
    return Math.scalb(1.0, Math.getExponent(largest));
  }
}
