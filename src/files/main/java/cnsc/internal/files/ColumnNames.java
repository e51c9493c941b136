package cnsc.internal.files;

import cnsc.internal.files.Records.Line;
import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names in a delimited file's first line.
 *
 * @param hasRowNames whether the first column has no name of its own, as R and pandas write it
 */
record ColumnNames(List<String> names, boolean hasRowNames) {
  private static final String ROW_NAMES = "row";

  /** Throws if the line does not look like a header of the row that follows it. */
  static ColumnNames of(
      String[] line, List<Line> rows, Dialect input, boolean surelyNames, Consumer<String> tell) {
    if (input.noHeader()) {
      return new ColumnNames(Naming.numbered("attribute", line.length), false);
    }
    String[] firstRow = rows.isEmpty() ? line : rows.get(0).cells();
    List<String> names = new ArrayList<>(List.of(line));
    names.replaceAll(FormulaGuard::remove);
    if (firstRow.length == line.length + 1
        && !firstRow[line.length].isEmpty()
        && !line[0].isEmpty()
        && line.length > 1) {
      names.add(0, "");
    }
    // Spreadsheets write columns that were once touched and are empty.
    while (names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    if (!surelyNames) {
      requireHeader(names, rows, input, tell);
    }
    boolean hasRowNames = names.get(0).isEmpty();
    if (hasRowNames) {
      names.set(0, Naming.unique(ROW_NAMES, new HashSet<>(names)));
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (name.isEmpty() || !seen.add(name)) {
        throw new Doubt(
            (name.isEmpty()
                ? "column " + (names.indexOf(name) + 1) + " has no name"
                : "two columns are named '" + name + "'"),
            "rename it",
            "use --skip if a title comes first, or --no-header");
      }
    }
    return new ColumnNames(names, hasRowNames);
  }

  private static void requireHeader(
      List<String> names, List<Line> rows, Dialect input, Consumer<String> tell) {
    Matcher other = Pattern.compile("[;\t,|]").matcher(names.get(0));
    if (names.size() == 1 && other.find()) {
      throw new Doubt(
          "its first line is one cell",
          "give every line the same separator",
          "set --separator '"
              + other.group().replace("\t", "tab")
              + "', --skip if it is a title, or --comment");
    }
    FirstLine line = FirstLine.of(names, rows, input);
    if (input.header() || !line.mayBeData()) {
      return;
    }
    if (!input.lenient() || line.isLikeTheRows()) {
      throw new Doubt(
          "its first line holds " + (line.numbers() > 0 ? "numbers" : "labels of the rows"),
          "put a line of names above it",
          "use --no-header if it is data, --header if it is names");
    }
    tell.accept("The first line holds numbers, and is taken for the names.");
  }
}
