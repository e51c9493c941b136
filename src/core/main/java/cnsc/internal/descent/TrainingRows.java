package cnsc.internal.descent;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows in memory, prepared and in single precision, with what is known of all rows.
 *
 * @param source all rows, if those in memory are only a sample of them
 * @param count the number of all rows
 * @param weight their weight, in the user's unit
 * @param weightUnit what the weights were divided by, to keep them inside single precision
 * @param typicalLength the root mean square length of all prepared rows
 * @param observedShares for each attribute, the share of all rows that have it; none without gaps
 */
public record TrainingRows(
    PreparedRows prepared,
    @Nullable Source source,
    long count,
    double weight,
    double weightUnit,
    double typicalLength,
    double[] observedShares) {

  /** Converts a table, which is all of the surveyed rows or a sample of their source. */
  public static TrainingRows prepare(
      Table table,
      @Nullable Source source,
      Survey survey,
      Shape shape,
      Preparation preparation,
      Workers workers) {
    double largest =
        IntStream.range(0, table.size()).mapToDouble(table::checkedWeight).max().orElse(0);
    double unit = Math.scalb(1.0, Math.getExponent(largest));
    PreparedRows rows =
        PreparedRows.load(
            table, preparation, shape.layout(), weights(table, unit), shape.hasGaps(), workers);
    Block block = source == null ? rows.block() : rows.block().asEstimate();
    // The survey knows the energy of ranged or shortened rows only roughly; the sample knows
    // better.
    boolean surveyed =
        source != null && preparation.scale() != Scale.RANGE && !preparation.trimming().shortens();
    return new TrainingRows(
        rows,
        source,
        survey.rows(),
        survey.weight(),
        unit,
        surveyed ? Math.sqrt(survey.energy() / survey.weight()) : block.typicalLength(),
        survey.observedShares());
  }

  /** Takes rows in memory as all that there are. */
  public static TrainingRows of(PreparedRows rows) {
    Block block = rows.block();
    return new TrainingRows(
        rows, null, block.size(), block.totalWeight(), 1, block.typicalLength(), new double[0]);
  }

  /**
   * Some of the rows in memory, such as a fold, as if there were no others. They are not copied.
   */
  public TrainingRows chosen(int[] places) {
    Block block = prepared.block().select(places);
    return new TrainingRows(
        prepared.chosen(places, block),
        null,
        places.length,
        block.totalWeight() * weightUnit,
        weightUnit,
        block.typicalLength(),
        observedShares);
  }

  /** ‖X‖² over the observed values of all rows. */
  public double energy() {
    return typicalLength * typicalLength * weight / weightUnit;
  }

  /** A dictionary for these rows that has only the given atoms so far. */
  public Dictionary dictionary(Method method, float[][] given) {
    return new Dictionary(
        prepared.preparation(),
        prepared.block().layout(),
        typicalLength,
        method.loss(),
        method.penalty().on(this, method.atoms()),
        given);
  }

  static float[] weights(Table table, double unit) {
    float[] weights = new float[table.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (table.weight(i) / unit);
    }
    return weights;
  }
}
