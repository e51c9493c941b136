package cnsc.internal.files;

import cnsc.internal.files.Records.Line;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A file's first lines as one separator splits them: where the table then starts, and how well the
 * separator suits.
 */
final class Splitting {

  /** So many cells of a line show what it is. Keeping more would fill a small heap. */
  private static final int CELLS_KEPT = 200;

  /** A space comes late, as most text holds some. The last key tells 1,5;2,5 from three cells. */
  private static final Comparator<Splitting> MERIT =
      Comparator.<Splitting, Boolean>comparing(
              split -> split.width > 1 && split.separator != ' ' && split.isRectangle())
          .thenComparing(split -> split.width > 1 && split.digits() > 0)
          .thenComparing(
              split ->
                  split.width > 1
                      && split.rows.get(split.start).size() == split.width
                      && split.isNames(split.start))
          .thenComparing(split -> split.separator != ' ')
          .thenComparingLong(Splitting::digits);

  /**
   * A line's cells.
   *
   * @param first the first of the cells
   * @param marked whether the line starts like a comment
   * @param extent the number of cells up to the last that is filled
   * @param digits the number of characters in cells that are numbers
   */
  private record Cells(Line first, boolean marked, int size, int extent, long digits) {
    static Cells of(long number, List<String> all, boolean marked) {
      int extent = all.size();
      while (extent > 0 && all.get(extent - 1).isEmpty()) {
        extent--;
      }
      return new Cells(
          new Line(number, all.stream().limit(CELLS_KEPT).toArray(String[]::new)),
          marked,
          all.size(),
          extent,
          all.stream().filter(Numbers::looksNumeric).mapToLong(String::length).sum());
    }
  }

  private final char separator;
  private final Dialect options;
  private final boolean padded;
  private final List<Cells> rows;
  private final int width;
  private final int start;

  Splitting(String sample, char separator, Dialect options) throws IOException {
    this.separator = separator;
    this.options = options;
    List<Cells> single = split(sample, false);
    padded = separator == ' ' && !hasSingleSpaces(single);
    rows = padded ? split(sample, true) : single;
    int unmarked = first(0, cells -> !cells.marked());
    List<Cells> body = rows.subList(unmarked, rows.size());
    width = usualWidth(body);
    int extent =
        body.stream()
            .filter(cells -> cells.size() == width)
            .mapToInt(Cells::extent)
            .max()
            .orElse(0);
    start = extent == 0 ? 0 : findStart(unmarked, extent);
  }

  private List<Cells> split(String sample, boolean padding) throws IOException {
    List<String> texts = sample.lines().toList();
    List<Cells> lines = new ArrayList<>();
    new Records(
            new Chunks(new StringReader(sample)),
            new Layout(separator, padding, true, DecimalMark.UNSTATED, 0),
            options)
        .forEachLine(
            line -> {
              String text = texts.get((int) Math.min(line.number(), texts.size()) - 1);
              // Between spaces, the mark that NumPy writes before a header is no cell.
              int from = separator == ' ' && text.startsWith("# ") ? 1 : 0;
              List<String> cells = List.of(line.cells()).subList(from, line.cells().length);
              lines.add(Cells.of(line.number(), cells, Layout.isMarked(text)));
            });
    return lines;
  }

  /**
   * Two spaces enclose a gap, as pandas writes it, if the header has no padding and all lines then
   * have its length.
   */
  private static boolean hasSingleSpaces(List<Cells> lines) {
    return lines.stream().map(cells -> cells.size()).distinct().count() == 1
        && Arrays.stream(lines.get(0).first().cells()).skip(1).noneMatch(String::isEmpty)
        && !lines.get(0).marked();
  }

  /** The commonest number of cells, among the lines with numbers if there are any. */
  private static int usualWidth(List<Cells> lines) {
    boolean hasNumbers = lines.stream().anyMatch(cells -> cells.digits() > 0);
    Map<Integer, Long> counts =
        lines.stream()
            .filter(cells -> cells.digits() > 0 || !hasNumbers)
            .collect(Collectors.groupingBy(cells -> cells.size(), Collectors.counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private int findStart(int unmarked, int extent) {
    if (options.noHeader()) {
      return first(0, cells -> !cells.marked() || (cells.digits() > 0 && cells.size() == width));
    }
    int full = first(unmarked, cells -> cells.extent() >= extent);
    if (isNames(full) && full > unmarked) {
      return full;
    }
    // A title is one cell; a header of R's lacks only the cell above the row names.
    int header = first(unmarked, cells -> cells.extent() >= Math.min(2, extent));
    // QIIME and NumPy put a comment's mark before the header.
    boolean markedHeader =
        header > 0
            && !isNames(header)
            && rows.get(header - 1).marked()
            && rows.get(header - 1).size() == width
            && rows.get(header - 1).extent() >= Math.min(2, extent);
    return markedHeader ? header - 1 : header;
  }

  /** The first row from a place on that passes a test, or the place itself if none does. */
  private int first(int from, Predicate<Cells> test) {
    return IntStream.range(from, rows.size())
        .filter(i -> test.test(rows.get(i)))
        .findFirst()
        .orElse(from);
  }

  private long digits() {
    return rows.stream().skip(start).mapToLong(Cells::digits).sum();
  }

  boolean beats(Splitting other) {
    return width > 1 && MERIT.compare(this, other) > 0;
  }

  /** The number of lines above the table, which are titles or comments. */
  long linesAbove() {
    return start > 0 ? rows.get(start).first().number() - 1 : 0;
  }

  /** Whether a line surely names the columns of the rows below it. */
  private boolean isNames(int row) {
    List<String> cells = List.of(rows.get(row).first().cells());
    FirstLine line = FirstLine.of(cells, linesFrom(row + 1), options);
    return !line.mayBeData()
        && (line.words() > 0
            || cells.stream().limit(rows.get(row).extent()).skip(1).noneMatch(options::isGap));
  }

  /** The lines of the usual width, from a place on. */
  private List<Line> linesFrom(int row) {
    return rows.stream()
        .skip(row)
        .filter(cells -> cells.size() == width)
        .map(Cells::first)
        .toList();
  }

  /** Whether the table is the whole text, but for comments, and all its rows have one width. */
  private boolean isRectangle() {
    return rows.stream().limit(start).allMatch(Cells::marked)
        && rows.stream()
            .skip(start + 1L)
            .allMatch(cells -> cells.marked() || cells.size() == width);
  }

  Layout layout() {
    DecimalMark mark =
        options.decimalMark() == DecimalMark.UNSTATED
            ? DecimalMark.of(linesFrom(start + (options.noHeader() ? 0 : 1)), separator)
            : options.decimalMark();
    return new Layout(separator, padded, separator == '\t', mark, width);
  }
}
