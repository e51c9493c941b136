package cnsc.internal.fit;

import cnsc.internal.data.HeldRows;
import cnsc.internal.data.Pass;
import cnsc.internal.data.Preparation;
import cnsc.internal.data.Row;
import cnsc.internal.data.Source;
import cnsc.internal.data.Survey;
import cnsc.internal.math.Heap;
import cnsc.internal.math.Randomness;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.ArrayList;

/**
 * A bounded sample of a source, drawn in two passes. Sums over it estimate sums over all rows.
 *
 * @param rows all of the source's, under their own weights, if there are few enough
 */
public record Sample(Survey survey, Preparation preparation, HeldRows rows) {
  public static final Setting<Integer> ROWS =
      Setting.whole(
          "sample-rows",
          "sample-rows",
          0,
          0,
          "auto",
          "About how many rows are held in memory; auto takes what fits in 64 MB, but 20 for each"
              + " atom.");

  private static final double AUTO_BYTES = 64 << 20;
  private static final int FEWEST_PER_ATOM = 20;

  /** Takes the value of {@link #ROWS}. */
  public static Sample draw(Source source, Settings settings, int wantedRows) {
    int r = settings.get(Setting.ATOMS);
    Heap.require(
        (double) source.width() * r * Fit.BYTES_PER_FACTOR_ENTRY, "use fewer atoms or attributes");
    Survey survey = source.run(new Surveying(source.width(), Survey.Rules.of(settings)));
    if (survey.weight() == 0 || source.width() == 0) {
      throw new IllegalArgumentException(
          "There is nothing to learn from: the data has no "
              + (source.width() == 0
                  ? "attributes."
                  : survey.rows() == 0 ? "rows." : "row of positive weight."));
    }
    double bytesPerRow =
        HeldRows.bytesPerRow(source.width(), (double) survey.nonzeros() / survey.rows())
            + Fit.BYTES_PER_FACTOR_ENTRY * r;
    double wanted =
        wantedRows > 0
            ? wantedRows
            : Math.max((double) FEWEST_PER_ATOM * r, AUTO_BYTES / bytesPerRow);
    Heap.require(Math.min(wanted, (double) survey.rows()) * bytesPerRow, "hold fewer sample rows");
    Preparation preparation = survey.preparation(source.names());
    boolean all = wanted >= survey.rows();
    HeldRows rows = new HeldRows(source.width(), source.names(), place -> "a row");
    source
        .run(
            new Drawing(
                preparation,
                all ? Double.POSITIVE_INFINITY : wanted,
                survey.energy(),
                survey.weight(),
                settings.get(Setting.SEED)))
        .forEach(rows::add);
    return new Sample(survey, preparation, rows);
  }

  private record Surveying(int width, Survey.Rules rules) implements Pass<Survey> {
    @Override
    public String title() {
      return "Surveying";
    }

    @Override
    public Survey empty() {
      return new Survey(width, rules);
    }

    @Override
    public void add(HeldRows block, Survey sum, Workers workers) {
      sum.add(block);
    }

    @Override
    public void merge(Survey part, Survey sum) {
      sum.merge(part);
    }
  }

  /**
   * A row's chance follows its energy, so that heavy rows are not missed, and its place decides.
   */
  private record Drawing(
      Preparation preparation, double wanted, double energy, double weight, long seed)
      implements Pass<ArrayList<HeldRows.Held>> {
    @Override
    public String title() {
      return "Sampling";
    }

    @Override
    public ArrayList<HeldRows.Held> empty() {
      return new ArrayList<>();
    }

    @Override
    public void add(HeldRows block, ArrayList<HeldRows.Held> sum, Workers workers) {
      Row row = new Row();
      for (int i = 0; i < block.size(); i++) {
        HeldRows.Held held = block.get(i);
        double luck = Randomness.SAMPLE.uniform(seed, held.place());
        block.read(i, row);
        preparation.apply(row);
        double share =
            held.weight() * ((energy > 0 ? row.squaredLength() / energy : 0) + 1 / weight) / 2;
        double chance = Double.isInfinite(wanted) ? 1 : Math.min(1, wanted * share);
        if (luck <= chance) {
          sum.add(held.withWeight(held.weight() / chance));
        }
      }
    }

    @Override
    public void merge(ArrayList<HeldRows.Held> part, ArrayList<HeldRows.Held> sum) {
      sum.addAll(part);
    }
  }
}
