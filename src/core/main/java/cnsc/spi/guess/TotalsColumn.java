package cnsc.spi.guess;

import cnsc.internal.guess.TotalsRow;
import cnsc.spi.Row;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the attribute that a line of totals becomes when a host turns a table. */
public final class TotalsColumn {
  private final int[] agreeing;
  private long voting;

  public TotalsColumn(int width) {
    agreeing = new int[width];
  }

  /** Takes a row of the turned table. */
  public void add(Row row) {
    TotalsRow.Sums sums = new TotalsRow.Sums();
    IntStream.range(0, row.count()).forEach(t -> sums.add(row.value(t)));
    voting += sums.votes() ? 1 : 0;
    for (int t = 0; t < row.count(); t++) {
      agreeing[row.column(t)] += sums.isTotal(row.value(t)) ? 1 : 0;
    }
  }

  /** The only column that is the sum of the others in at least half of the rows, if any. */
  public OptionalInt find() {
    int[] found =
        IntStream.range(0, agreeing.length)
            .filter(c -> TotalsRow.suffice(agreeing[c], voting))
            .toArray();
    return found.length == 1 ? OptionalInt.of(found[0]) : OptionalInt.empty();
  }
}
