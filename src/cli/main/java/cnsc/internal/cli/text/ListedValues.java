package cnsc.internal.cli.text;

import cnsc.spi.Choices.Zeros;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Tells ratings from counts, by the values that triplets list. Counts pile up at their small end
 * and have a long tail, and a cell that is not listed counted nothing. Ratings spread over a
 * bounded scale, and a cell that is not listed is unknown.
 */
final class ListedValues {
  private static final Pattern RATING_NAME =
      Pattern.compile("(?i)(.*[ _.-])?(rating|star|grade)s?([ _.-]value)?");
  private static final Pattern COUNT_NAME =
      Pattern.compile(
          "(?i)(.*["
              + " _.-])?(n|tf|freq|frequency|qty|quantity|amount|abundance|(.*count|click|play|view|visit|read|purchase)s?)");

  /** Scales of ratings end at 5, 10 or 100. */
  private static final int LARGEST_RATING = 100;

  private static final int BINS_PER_UNIT = 100;

  /** The scale's ends leave out this share of the values, so that no typing error moves them. */
  private static final double STRAY = 0.005;

  /** The mean of counts lies below this share of the way from their lower end to their upper. */
  private static final double SMALL_END = 0.3;

  /** The outermost two bins hold all that lies beyond the largest rating. */
  private final long[] histogram = new long[2 * (LARGEST_RATING * BINS_PER_UNIT + 1) + 1];

  /** The number of cells that are listed, gaps included. */
  private long listed;

  /** What the unlisted cells are taken for, and why. */
  record Verdict(Zeros zeros, String reason) {}

  void add(double value) {
    listed++;
    if (!Double.isNaN(value)) {
      int middle = histogram.length / 2;
      double bin = Math.rint(value * BINS_PER_UNIT);
      histogram[middle + (int) Math.max(-middle, Math.min(middle, bin))]++;
    }
  }

  /**
   * Takes the header of the column of values, if any, and the number of cells in the whole table.
   */
  Verdict judge(String name, long cells) {
    long count = Arrays.stream(histogram).sum();
    if (RATING_NAME.matcher(name).matches() && binOfRank(0) != binOfRank(count - 1)) {
      return new Verdict(Zeros.MISSING, "the header calls the values ratings");
    }
    if (COUNT_NAME.matcher(name).matches()) {
      return new Verdict(Zeros.OBSERVED, "the header calls the values counts");
    }
    if (listed >= cells) {
      return new Verdict(Zeros.OBSERVED, "this file lists every cell");
    }
    int low = binOfRank((long) (STRAY * count));
    int high = binOfRank(count - 1 - (long) (STRAY * count));
    double aboveLow = 0;
    for (int bin = low; bin < histogram.length; bin++) {
      aboveLow += (double) histogram[bin] * (Math.min(bin, high) - low);
    }
    boolean bounded = low > 0 && high < histogram.length - 1;
    return bounded && aboveLow > SMALL_END * count * (high - low)
        ? new Verdict(Zeros.MISSING, "the values spread over a bounded scale, like ratings")
        : new Verdict(Zeros.OBSERVED, "the values lie like counts, and not like ratings");
  }

  /** The bin of the value that has so many below it. */
  private int binOfRank(long rank) {
    int bin = 0;
    for (long seen = histogram[0];
        seen <= rank && bin < histogram.length - 1;
        seen += histogram[bin]) {
      bin++;
    }
    return bin;
  }
}
