package cnsc.internal.guess;

import cnsc.internal.prepare.HashSample;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Tells from rows how they are laid out as images. A pixel is more like the one below it than like
 * those three places to either side of that one, so the differences dip at the length of a line.
 *
 * <p>It compares slopes over three places, which stay within one channel and have lost its level. A
 * pixel's channels are about as alike as neighbouring lines, and noise blurs both, so a sign of
 * colour must be half as strong as the lines' dip.
 */
final class ImageLines {
  private static final int STEP = 3;

  /** Slopes that lie nearer than this share values, and so are related in any data. */
  private static final int SHORTEST = 2 * STEP + 2;

  /**
   * Differences are measured to about a percent, and one layout must beat another by ten times
   * that.
   */
  private static final double CLEAR = 0.1;

  /** A difference is the mean over about so many places, in at most so many rows. */
  private static final int EXAMINED_VALUES = 20_000;

  private static final int EXAMINED_ROWS = 100;

  private static final int HELD_VALUES = 500_000;

  private final double[][] rows;
  private final int width;

  ImageLines(Table table) {
    width = table.width();
    int most = Math.min(EXAMINED_ROWS, 1 + HELD_VALUES / Math.max(1, width));
    rows =
        Arrays.stream(HashSample.places(table, most))
            .mapToObj(table::values)
            .toArray(double[][]::new);
  }

  /**
   * The values in a line, if the rows are clearly images. A usual length gives way only to one that
   * is clearly better.
   */
  OptionalInt lineLength(int... usual) {
    return IntStream.rangeClosed(SHORTEST, width / SHORTEST)
        .filter(length -> width % length == 0 && lineDip(length) > CLEAR)
        .boxed()
        .max(
            Comparator.comparingDouble(
                length ->
                    lineDip(length)
                        * (IntStream.of(usual).anyMatch(u -> u == length) ? 1 : 1 - CLEAR)))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /** Whether the thirds of rows with such lines show the same scene. */
  boolean showsPlanes(int line) {
    return width % (3 * line) == 0 && dip(width / 3, STEP * line) > lineDip(line) / 2;
  }

  /** Whether, along such lines, values are more alike within a triple than from one to the next. */
  boolean showsTriples(int line) {
    return line % 3 == 0
        && roughness(1, line, c -> c % 3 != 2)
            < (1 - lineDip(line) / 2) * roughness(1, line, c -> c % 3 == 2 && (c + 1) % line != 0);
  }

  /** Whether, along such lines, a value is more like the next than like the third. */
  boolean isSmooth(int line) {
    IntPredicate inside = c -> c % line < line - STEP;
    return roughness(1, line, inside) < (1 - CLEAR) * roughness(STEP, line, inside);
  }

  /** Whether the rows show lines of one length more clearly than lines of another. */
  boolean prefers(int length, int other) {
    return lineDip(length) > lineDip(other);
  }

  /** How clearly the rows show lines of a length: from about 0 for not at all, to 1. */
  private double lineDip(int length) {
    return dip(length, STEP);
  }

  /** The share by which the differences at a distance fall short of those a step to either side. */
  private double dip(int distance, int step) {
    double beside =
        (roughness(distance - step, STEP, c -> true) + roughness(distance + step, STEP, c -> true))
            / 2;
    return beside > 0 ? 1 - roughness(distance, STEP, c -> true) / beside : 0;
  }

  /** The mean difference between the slopes over a run, at some places and so much further on. */
  private double roughness(int distance, int run, IntPredicate places) {
    // A stride that 3 does not divide meets all channels.
    int stride = 1 + (int) ((long) rows.length * width / EXAMINED_VALUES / 3) * 3;
    return Arrays.stream(rows)
        .flatMapToDouble(
            row ->
                IntStream.iterate(
                        Math.max(0, -distance),
                        c -> c < width - Math.max(0, distance) - run,
                        c -> c + stride)
                    .filter(places)
                    .mapToDouble(
                        c ->
                            Math.abs(
                                row[c + distance + run]
                                    - row[c + distance]
                                    - row[c + run]
                                    + row[c])))
        .filter(Double::isFinite)
        .average()
        .orElse(0);
  }
}
