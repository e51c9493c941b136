package cnsc.spi.guess;

import cnsc.internal.guess.Ids;
import java.util.BitSet;

/** Counts a numeric column's whole numbers as a host reads them, to tell whether they are ids. */
public final class IdNumbers {
  /**
   * Smaller numbers are told apart, in 128 KB. Each larger one counts as distinct, which suits ids
   * with more digits than a double holds.
   */
  private static final int TOLD_APART = 1 << 20;

  private final BitSet small = new BitSet();
  private long large;
  private long whole;
  private long cells;

  /** Takes a value, on any thread. */
  public synchronized void add(double value) {
    if (Double.isNaN(value)) {
      return;
    }
    cells++;
    if (value >= 0 && value == Math.rint(value)) {
      whole += value > 0 ? 1 : 0;
      if (value < TOLD_APART) {
        small.set((int) value);
      } else {
        large++;
      }
    }
  }

  /** Whether these values, a sample of a column in any order, leave open that it numbers rows. */
  public synchronized boolean mayNumberRows() {
    return 2 * (small.cardinality() + large) > cells;
  }

  synchronized Ids.Tally counts() {
    int last = (int) Math.min(cells, TOLD_APART - 1);
    double rowNumbers = (double) small.get(0, last + 1).cardinality() / last;
    return new Ids.Tally(cells, whole, small.cardinality() + large, rowNumbers);
  }
}
