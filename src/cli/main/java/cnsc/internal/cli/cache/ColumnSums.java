package cnsc.internal.cli.cache;

import cnsc.spi.Bookkeeping;
import cnsc.spi.Row;
import java.util.Arrays;

/** Adds up rows as they pass, to tell whether the last holds the totals of the others. */
public final class ColumnSums {
  private final Row last = new Row();
  private double[] above = {};
  private long rows;

  /** Counts the latest row among those above, and returns the buffer for the next. */
  public Row next() {
    makeRoom();
    for (int t = 0; t < last.count(); t++) {
      above[last.column(t)] += Double.isNaN(last.value(t)) ? 0 : last.value(t);
    }
    rows++;
    return last;
  }

  /** Judges by the first so many columns. */
  public boolean endInTotals(int numbers) {
    makeRoom();
    return Bookkeeping.isTotals(
        Arrays.copyOf(last.toArray(above.length), numbers),
        Arrays.copyOf(above, numbers),
        rows - 1);
  }

  private void makeRoom() {
    int extent = last.count() == 0 ? 0 : last.column(last.count() - 1) + 1;
    if (extent > above.length) {
      above = Arrays.copyOf(above, Math.max(extent, above.length + above.length / 2));
    }
  }
}
