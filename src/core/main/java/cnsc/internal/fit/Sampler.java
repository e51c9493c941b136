package cnsc.internal.fit;

import cnsc.internal.descent.Footprint;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Shape;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Heap;
import cnsc.spi.HeldRows;
import cnsc.spi.Pass;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws an importance sample of rows that come in passes, as large as the heap allows. */
public final class Sampler {

  /** The memory of a sample whose size is not chosen: 64 MB, which a default heap can spare. */
  private static final double AUTO_BYTES = 64 << 20;

  /**
   * A sample is halved unless the heap has room for this many times its rows, as their number is
   * random.
   */
  private static final double SPARE = 1.25;

  /** The least sample has 20 rows an atom up to 10,000 rows, and never under 5 an atom. */
  private static final double USUAL_PER_ATOM = 20;

  private static final double AMPLE_ROWS = 10_000;
  private static final double FEWEST_PER_ATOM = 5;

  /** Bytes for each column in a survey, with those of a part that is being merged into it. */
  private static final double SURVEY_BYTES = 384;

  private static final int ROWS_PER_TASK = 256;

  private Sampler() {}

  /** All rows if they are in memory and their fit has room, and otherwise a sample. */
  public static Sample draw(Source source, Settings settings) {
    Table all =
        source.inMemory(rows -> settings.get(Setting.SAMPLE_ROWS) == 0 && hasRoom(rows, settings));
    return all == null ? inPasses(source, settings) : Sample.whole(all);
  }

  /** Before the survey, rows are taken to have gaps, and two prepared values for each of theirs. */
  private static boolean hasRoom(Table rows, Settings settings) {
    int d = rows.width();
    double nonzeros = settings.get(Setting.SCALE) == Scale.RANGE ? d : Layout.nonzerosPerRow(rows);
    Room room = new Room(settings, rows.size(), d, 2 * nonzeros, 2 * d, true);
    return rows.size() > 0 && room.footprint(rows.size()).fits(SURVEY_BYTES * d);
  }

  /** Draws a sample in two passes, and refuses after the first if the fit would not have room. */
  private static Sample inPasses(Source source, Settings settings) {
    int d = source.width();
    if (!Heap.has(SURVEY_BYTES * d + HeldRows.BLOCK_BYTES)) {
      // Without a survey, only the worst case is sure to name a heap that suffices.
      new Room(settings, Double.POSITIVE_INFINITY, d, d, 2 * d, true).rows(d);
    }
    Survey survey =
        source.run(new Surveying(d, Sample.rules(settings, false)), settings.get(Setting.THREADS));
    Sample.requireData(survey.rows(), d, survey.weight());
    Preparation preparation = survey.preparation(source.names());
    double nonzeros = (double) survey.nonzeros() / survey.rows();
    double wanted =
        new Room(
                settings,
                (double) survey.rows(),
                d,
                preparation.scale() == Scale.RANGE ? d : nonzeros,
                preparation.width(),
                survey.foundGaps())
            .rows(nonzeros);

    HeldRows rows = new HeldRows(source.schema(), source.places());
    source
        .run(
            new Drawing(
                preparation,
                wanted == survey.rows() ? Double.POSITIVE_INFINITY : wanted,
                survey.energy(),
                survey.weight(),
                settings.get(Setting.SEED)),
            settings.get(Setting.THREADS))
        .forEach(rows::add);
    return new Sample(
        rows, rows.size() == survey.rows() ? null : new Sample.Origin(source, survey));
  }

  /**
   * The heap that a fit in passes needs: its own, the sample as it was read, and a pass's block
   * twice over.
   */
  private record Room(
      Settings settings,
      double allRows,
      int width,
      double nonzeros,
      int preparedWidth,
      boolean hasGaps) {
    /**
     * The size of the sample, for rows that are read with so many nonzeros. It throws if not even
     * the least one has room.
     */
    double rows(double nonzerosRead) {
      int r = settings.get(Setting.ATOMS);
      int chosen = settings.get(Setting.SAMPLE_ROWS);
      double least =
          Math.min(
              allRows,
              chosen > 0
                  ? chosen
                  : Math.max(FEWEST_PER_ATOM * r, Math.min(USUAL_PER_ATOM * r, AMPLE_ROWS)));
      double rows =
          chosen > 0
              ? least
              : Math.min(
                  allRows,
                  AUTO_BYTES
                      / (HeldRows.bytesPerRow(width, nonzerosRead)
                          + Footprint.bytesPerRow(method(), width)));
      while (rows > least && !footprint(SPARE * rows).fits(beside(SPARE * rows))) {
        rows /= 2;
      }
      rows = Math.max(least, rows);
      footprint(rows).require(beside(rows));
      return rows;
    }

    private Footprint footprint(double rows) {
      return new Footprint(
          method(),
          new Shape(rows, preparedWidth, Layout.suiting(width, nonzeros), nonzeros, hasGaps, true),
          0);
    }

    /** The method as far as the heap depends on it, which is known before the survey. */
    private Method method() {
      return Methods.of(settings.with(Setting.FIXED, ""), new double[0], false, 0);
    }

    private double beside(double rows) {
      double bytesPerRow = HeldRows.bytesPerRow(width, nonzeros);
      return rows * bytesPerRow + 2 * Math.min(HeldRows.BLOCK_BYTES, allRows * bytesPerRow);
    }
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
    public void add(Portion block, Survey sum, int threads) {
      sum.add(block, threads);
    }

    @Override
    public void merge(Survey part, Survey sum) {
      sum.merge(part);
    }
  }

  /** A row's place decides whether it is drawn, so that the cut into partitions does not. */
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
    public void add(Portion block, ArrayList<HeldRows.Held> sum, int threads) {
      HeldRows.@Nullable Held[] drawn = new HeldRows.Held[block.size()];
      try (Workers workers = new Workers(threads)) {
        workers.run(
            Ranges.ofAtMost(ROWS_PER_TASK, drawn.length),
            Survey.VALUE_COST * drawn.length * block.width(),
            (from, to, scratch) -> {
              Row row = new Row();
              for (int i = from; i < to; i++) {
                drawn[i] = draw(block, i, row);
              }
            });
      }
      Arrays.stream(drawn).filter(Objects::nonNull).forEach(sum::add);
    }

    private HeldRows.@Nullable Held draw(Portion block, int index, Row row) {
      double own = block.weight(index);
      double chance = 1;
      if (Double.isFinite(wanted)) {
        block.read(index, row);
        preparation.apply(row);
        chance = own == 0 ? 0 : Block.chance(wanted, own, row.squaredLength(), weight, energy);
      }
      if (Randomness.SAMPLE.uniform(seed, block.place(index)) > chance) {
        return null;
      }
      block.read(index, row);
      return HeldRows.hold(row, block.width(), block.place(index), own / chance);
    }

    @Override
    public void merge(ArrayList<HeldRows.Held> part, ArrayList<HeldRows.Held> sum) {
      sum.addAll(part);
    }
  }
}
