package cnsc.internal.files;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A file's first lines as one separator splits them: where the table then starts, and how well the
 * separator suits.
 */
final class Splitting {
  private static final Pattern QUOTED =
      Pattern.compile("(?<![^\n,;\t| ])\"(?:[^\"]++|\"\")*+\"(?![^\n,;\t| ])");
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]*\\d([eE][-+]?\\d+)?");
  private static final Pattern WITH_COMMA = Pattern.compile("[-+]?\\d*,\\d+([eE][-+]?\\d+)?");
  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

  /** A space comes late, as most text holds some. The last key tells 1,5;2,5 from three cells. */
  private static final Comparator<Splitting> MERIT =
      Comparator.<Splitting, Boolean>comparing(
              split -> split.width > 1 && split.separator != ' ' && split.isRectangle())
          .thenComparing(split -> split.width > 1 && split.digits() > 0)
          .thenComparing(split -> split.width > 1 && split.rows.get(split.start).isWords())
          .thenComparing(split -> split.separator != ' ')
          .thenComparingLong(Splitting::digits);

  /** A line with no separator left inside its quotes, and the number of lines above it. */
  record Line(int above, String text) {}

  /**
   * A line's cells.
   *
   * @param extent the number of cells up to the last that is filled
   * @param digits the number of characters in cells that are numbers
   */
  private record Cells(Line line, List<String> all, int extent, long digits) {
    static Cells of(Line line, String separator) {
      // Equal cells share one string, or a megabyte of single digits would take 24 MB of heap.
      Map<String, String> trimmed = new HashMap<>();
      List<String> all =
          Arrays.stream(line.text().split(separator, -1))
              .map(cell -> trimmed.computeIfAbsent(cell, raw -> raw.replace("\"", "").trim()))
              .toList();
      int extent = all.size();
      while (extent > 0 && all.get(extent - 1).isEmpty()) {
        extent--;
      }
      return new Cells(
          line,
          all,
          extent,
          all.stream().filter(Splitting::isNumber).mapToLong(String::length).sum());
    }

    boolean isMarked() {
      return Layout.isMarked(line.text());
    }

    /** Whether the line has neither numbers nor gaps, but for the corner above row names. */
    boolean isWords() {
      return digits == 0 && all.stream().limit(extent).skip(1).noneMatch(Numbers::isGap);
    }
  }

  private final char separator;
  private final Dialect options;
  private final boolean padded;
  private final List<Cells> rows;
  private final int width;
  private final int start;

  Splitting(List<Line> lines, char separator, Dialect options) {
    this.separator = separator;
    this.options = options;
    List<Cells> single =
        lines.stream()
            .map(
                line ->
                    Cells.of(
                        line,
                        Character.isLetterOrDigit(separator) ? "" + separator : "\\" + separator))
            .toList();
    padded = separator == ' ' && !hasSingleSpaces(single);
    rows =
        (padded
                ? lines.stream()
                    .map(
                        line ->
                            Cells.of(new Line(line.above(), line.text().strip()), "(?<!^#| ) +"))
                : single.stream())
            .filter(cells -> cells.extent() > 0)
            .toList();
    int unmarked = first(0, cells -> !cells.isMarked());
    List<Cells> body = rows.subList(unmarked, rows.size());
    width = usualWidth(body);
    int extent =
        body.stream()
            .filter(cells -> cells.all().size() == width)
            .mapToInt(Cells::extent)
            .max()
            .orElse(0);
    start = extent < 2 ? 0 : findStart(unmarked, extent);
  }

  /** Most cells are plain digits, which spares them the pattern, as that is slow in a new JVM. */
  private static boolean isNumber(String cell) {
    int digits = 0;
    while (digits < cell.length() && cell.charAt(digits) >= '0' && cell.charAt(digits) <= '9') {
      digits++;
    }
    return (digits > 0 && digits == cell.length()) || NUMBER.matcher(cell).matches();
  }

  /** The lines of a text, without those of --comment. */
  static List<Line> lines(String text, Dialect options) {
    // A return stands for a line's end inside quotes; the text has none of its own.
    String masked =
        text.indexOf('"') < 0
            ? text
            : QUOTED
                .matcher(text)
                .replaceAll(
                    quoted ->
                        Matcher.quoteReplacement(
                            quoted.group().replace('\n', '\r').replaceAll("[,;\t| ]", "_")));
    List<Line> lines = new ArrayList<>();
    int above = 0;
    for (String line : masked.split("\n", -1)) {
      if (!line.isBlank() && !options.isComment(line)) {
        lines.add(new Line(above, line));
      }
      above += 1 + line.length() - line.replace("\r", "").length();
    }
    return lines;
  }

  /**
   * Two spaces enclose a gap, as pandas writes it, if the header has no padding and all lines then
   * have its length.
   */
  private static boolean hasSingleSpaces(List<Cells> lines) {
    return lines.stream().map(cells -> cells.all().size()).distinct().count() == 1
        && lines.get(0).all().stream().skip(1).noneMatch(String::isEmpty)
        && !lines.get(0).isMarked();
  }

  /** The commonest number of cells, among the lines with numbers if there are any. */
  private static int usualWidth(List<Cells> lines) {
    boolean hasNumbers = lines.stream().anyMatch(cells -> cells.digits() > 0);
    Map<Integer, Long> counts =
        lines.stream()
            .filter(cells -> cells.digits() > 0 || !hasNumbers)
            .collect(Collectors.groupingBy(cells -> cells.all().size(), Collectors.counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private int findStart(int unmarked, int extent) {
    if (options.noHeader()) {
      return first(
          0, cells -> !cells.isMarked() || (cells.digits() > 0 && cells.all().size() == width));
    }
    int full = first(unmarked, cells -> cells.extent() >= extent);
    if (rows.get(full).isWords() && full > unmarked) {
      return full;
    }
    // A title is one cell; a header of R's lacks only the cell above the row names.
    int header = first(unmarked, cells -> cells.extent() > 1);
    // QIIME and NumPy put a comment's mark before the header.
    while (header > 0
        && !rows.get(header).isWords()
        && rows.get(header - 1).isMarked()
        && rows.get(header - 1).all().size() == width
        && rows.get(header - 1).extent() > 1) {
      header--;
    }
    return header;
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

  private boolean isRectangle() {
    return start == 0 && rows.stream().skip(1).allMatch(cells -> cells.all().size() == width);
  }

  boolean beats(Splitting other) {
    return width > 1 && MERIT.compare(this, other) > 0;
  }

  /** Whether a title or a comment stands above the table. */
  boolean skipsText() {
    return start > 0;
  }

  int linesAbove() {
    return skipsText() ? rows.get(start).line().above() : 0;
  }

  Layout layout() {
    return new Layout(separator, padded, options.decimalComma() || hasDecimalCommas(), width);
  }

  /** Some number must have a comma that cannot mark thousands, and none may have a point. */
  private boolean hasDecimalCommas() {
    List<String> numbers =
        rows.stream()
            .skip(start + (options.noHeader() ? 0L : 1L))
            .flatMap(cells -> cells.all().stream())
            .filter(cell -> (cell.contains(",") || cell.contains(".")) && isNumber(cell))
            .toList();
    return numbers.stream()
            .anyMatch(WITH_COMMA.asMatchPredicate().and(THOUSANDS.asMatchPredicate().negate()))
        && numbers.stream().noneMatch(cell -> cell.contains(".") && Numbers.isPlain(cell));
  }
}
