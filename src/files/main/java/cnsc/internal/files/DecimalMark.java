package cnsc.internal.files;

import cnsc.internal.files.Records.Line;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** What stands before the decimals of a number. The other mark may group its thousands. */
public enum DecimalMark {
  /** A point, where nothing says that commas group thousands. */
  UNSTATED,
  POINT,
  COMMA;

  private static final Pattern GROUPED_BY_POINTS =
      Pattern.compile("[-+−]?[1-9]\\d{0,2}(\\.\\d{3})+(,\\d+)?");
  private static final Pattern GROUPED_BY_COMMAS =
      Pattern.compile("[-+−]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?");
  private static final Pattern SMALL_WHOLE = Pattern.compile("[-+−]?[1-9]\\d{0,2}");
  private static final Pattern WITH_COMMA = Pattern.compile("[-+−]?\\d*,\\d+([eE][-+]?\\d+)?");

  /** Rewrites a number as Java reads it. Where its marks are wrong, the result is no number. */
  public String plain(String cell) {
    return switch (this) {
      case UNSTATED -> cell;
      case POINT -> GROUPED_BY_COMMAS.matcher(cell).matches() ? cell.replace(",", "") : cell;
      case COMMA ->
          cell.contains(".") && !GROUPED_BY_POINTS.matcher(cell).matches()
              ? cell.replace('.', ',')
              : cell.replace(".", "").replace(',', '.');
    };
  }

  /**
   * Finds the mark from a table's first rows, or throws if its points may group thousands.
   *
   * <p>The mark is a comma if some comma cannot group thousands, and no number has a decimal point.
   */
  static DecimalMark of(List<Line> rows, char separator) {
    List<String> numbers =
        rows.stream()
            .flatMap(row -> Arrays.stream(row.cells()))
            .filter(Numbers::looksNumeric)
            .toList();
    List<String> pointed =
        numbers.stream().filter(cell -> cell.contains(".") && Numbers.isPlain(cell)).toList();
    if (separator == ',' || !pointed.stream().allMatch(GROUPED_BY_POINTS.asMatchPredicate())) {
      return UNSTATED;
    }
    if (!pointed.isEmpty()) {
      requireNoThousands(rows, separator);
      return UNSTATED;
    }
    return numbers.stream()
            .anyMatch(
                cell ->
                    WITH_COMMA.matcher(cell).matches()
                        && !GROUPED_BY_COMMAS.matcher(cell).matches())
        ? COMMA
        : UNSTATED;
  }

  /**
   * Takes rows whose every point has three digits behind it. Those are fixed decimals, unless their
   * column also has whole numbers, or semicolons show that the file's locale has decimal commas.
   */
  private static void requireNoThousands(List<Line> rows, char separator) {
    for (Line row : rows) {
      for (int c = 0; c < row.cells().length; c++) {
        String cell = row.cell(c);
        if (GROUPED_BY_POINTS.matcher(cell).matches()
            && Numbers.isPlain(cell)
            && (separator == ';' || hasSmallWholes(rows, c))) {
          throw new Doubt(
              "the point in '" + cell + "' may mark decimals or thousands, as may all others",
              "write thousands without a point and decimals with a fourth digit",
              "use --decimal-comma for thousands, --decimal-point for decimals");
        }
      }
    }
  }

  private static boolean hasSmallWholes(List<Line> rows, int column) {
    return rows.stream().map(row -> row.cell(column)).anyMatch(SMALL_WHOLE.asMatchPredicate());
  }
}
