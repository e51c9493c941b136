package cnsc.spi.guess;

import cnsc.internal.guess.Ratings;
import cnsc.spi.Choices.Zeros;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Counts the values of triplets as a host reads them, to tell ratings from counts. */
public final class ListedValues {
  private static final int BINS_PER_UNIT = 100;

  /** The bin of 0. The outermost two bins hold all that lies beyond the largest rating. */
  private static final int MIDDLE = Ratings.LARGEST * BINS_PER_UNIT + 1;

  private final long[] histogram = new long[2 * MIDDLE + 1];

  /** The number of cells that are listed, gaps included. */
  private long listed;

  /** What the unlisted cells are taken for, and why. */
  public record Verdict(Zeros zeros, String evidence) {}

  public void add(double value) {
    listed++;
    if (!Double.isNaN(value)) {
      double bin = Math.rint(value * BINS_PER_UNIT);
      histogram[MIDDLE + (int) Math.max(-MIDDLE, Math.min(MIDDLE, bin))]++;
    }
  }

  /**
   * The verdict, or none if the user must say.
   *
   * @param name the header of the values, or an empty text
   * @param cells the number of cells in the whole table
   */
  public Optional<Verdict> judge(String name, long cells) {
    NavigableMap<Double, Long> levels = new TreeMap<>();
    for (int bin = 0; bin < histogram.length; bin++) {
      if (histogram[bin] > 0) {
        levels.put((double) (bin - MIDDLE) / BINS_PER_UNIT, histogram[bin]);
      }
    }
    return Ratings.judge(name, levels, listed >= cells)
        .map(verdict -> new Verdict(verdict.zeros(), verdict.evidence()));
  }
}
