package cnsc.internal.picture;

import java.util.SplittableRandom;
import java.util.function.LongPredicate;

/**
 * Chooses one row at random from each stretch of {@code step} rows. A fixed place in the stretch
 * would miss classes that take turns.
 */
public record DrawnRows(long step) implements LongPredicate {
  /** At most {@code count} of so many rows, evenly spread. */
  public static DrawnRows of(long rows, long count) {
    return new DrawnRows(Math.max(0, rows - 1) / Math.max(1, count) + 1);
  }

  /** Whether a row, counted from 0, is drawn. */
  @Override
  public boolean test(long row) {
    return row % step == new SplittableRandom(row / step).nextLong(step);
  }
}
