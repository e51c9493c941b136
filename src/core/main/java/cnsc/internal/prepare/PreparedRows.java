package cnsc.internal.prepare;

import cnsc.internal.linalg.Workers;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Rows in memory as a loss reads them: all training rows, a sample of them, or one block of a pass.
 *
 * @param table the rows as they were given
 * @param block the prepared rows, with zeros in their gaps
 * @param masks one for each row, or none if the rows were loaded as complete
 */
public record PreparedRows(Table table, Preparation preparation, Block block, Mask[] masks) {
  /** Prepares a table. Unless {@code hasGaps}, a gap stays NaN and makes its row's length NaN. */
  public static PreparedRows load(
      Table table,
      Preparation preparation,
      Layout layout,
      float[] weights,
      boolean hasGaps,
      Workers workers) {
    Mask[] masks = new Mask[hasGaps ? table.size() : 0];
    Arrays.fill(masks, Mask.COMPLETE);
    Table masked =
        Views.prepared(table, preparation, (row, i) -> masks[i] = Mask.takeFrom(row, preparation));
    return new PreparedRows(
        table,
        preparation,
        hasGaps
            ? layout.load(masked, Preparation.none(masked), weights, workers)
            : layout.load(table, preparation, weights, workers),
        masks);
  }

  /** Takes a block as complete rows that need no further preparation. */
  public static PreparedRows of(Block block) {
    return new PreparedRows(block.asTable(), Preparation.none(block.asTable()), block, new Mask[0]);
  }

  /** Whether the data has gaps, so that each row has a mask. */
  public boolean hasMasks() {
    return masks.length > 0;
  }

  public Mask mask(int row) {
    return masks.length == 0 ? Mask.COMPLETE : masks[row];
  }

  /** The share of all cells that are observed, by weight. */
  public double observedShare() {
    double observed = 0;
    for (int i = 0; i < masks.length; i++) {
      observed += (double) block.weights()[i] * masks[i].observed(block.width());
    }
    return masks.length == 0 ? 1 : observed / block.totalWeight() / block.width();
  }

  /** Some of these rows, given their block. */
  public PreparedRows chosen(int[] places, Block part) {
    return new PreparedRows(
        TableView.chosen(table, places),
        preparation,
        part,
        hasMasks() ? Arrays.stream(places).mapToObj(this::mask).toArray(Mask[]::new) : masks);
  }

  /** A {@link Block#sample} of these rows. */
  public PreparedRows sample(int wanted, long seed) {
    Block drawn = block.sample(wanted, seed);
    return drawn == block
        ? this
        : chosen(IntStream.range(0, drawn.size()).map(drawn::placeInWhole).toArray(), drawn);
  }
}
