package cnsc.internal.files;

import cnsc.internal.files.Records.Line;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What speaks for a line's being the header of the rows below it, and what speaks against.
 *
 * @param words the number of its cells that are text above numbers
 * @param numbers the number of its cells that are numbers
 * @param recurs whether one of its texts comes again in the same column, as labels do
 */
record FirstLine(int size, int words, int numbers, boolean recurs) {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  /**
   * A cell such as Na may be a name or a gap, and so counts for neither side. Years are names if
   * the line has no other numbers, and no year stands below them.
   */
  static FirstLine of(List<String> line, List<Line> below, Dialect options) {
    int words = 0;
    int numbers = 0;
    int years = 0;
    boolean recurs = false;
    for (int c = 0; c < line.size(); c++) {
      String cell = line.get(c);
      if (Numbers.looksNumeric(cell)) {
        numbers++;
        Predicate<String> isYear = YEAR.asMatchPredicate();
        years += isYear.test(cell) && values(below, c, options).noneMatch(isYear) ? 1 : 0;
      } else if (!options.isGap(cell)) {
        boolean aboveNumber = values(below, c, options).limit(1).anyMatch(Numbers::looksNumeric);
        words += aboveNumber ? 1 : 0;
        recurs |= !aboveNumber && values(below, c, options).anyMatch(cell::equals);
      }
    }
    // A lone year among few names may as well be a row's only number.
    boolean yearsAreNames = years == numbers && !recurs && (years > 1 || 2 * years < line.size());
    return yearsAreNames
        ? new FirstLine(line.size(), words + years, 0, false)
        : new FirstLine(line.size(), words, numbers, recurs);
  }

  private static Stream<String> values(List<Line> rows, int column, Dialect options) {
    return rows.stream().map(row -> row.cell(column)).filter(cell -> !options.isGap(cell));
  }

  /** Whether the line has a label of the rows below it, and nothing that a row could not have. */
  boolean isLikeTheRows() {
    return words == 0 && recurs;
  }

  /** Whether the line could be a row, perhaps with a mark for gaps that is not known. */
  boolean mayBeData() {
    return isLikeTheRows() || (numbers > 0 && (words == 0 || 2 * numbers >= size));
  }
}
