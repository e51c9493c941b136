package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a delimited file into numbers, and names any that it cannot be sure of. */
final class CellParser {
  private enum Kind {
    NUMBERS,
    /** Text as far as seen, so a number in it is suspect. */
    TEXT,
    /** Left out by the user's or the file's word, whatever it holds. */
    ANYTHING
  }

  private static final int LONGEST_SHOWN = 40;

  private final List<String> names;
  private final Kind[] kinds;
  private final Map<Integer, String> firstTexts = new HashMap<>();
  private final Reading input;

  CellParser(ColumnNames columns, List<String[]> firstRows, Reading input) {
    this.input = input;
    names = columns.names();
    kinds = new Kind[names.size()];
    Arrays.setAll(
        kinds,
        c ->
            input.classes.contains(names.get(c)) || (c == 0 && columns.hasRowNames())
                ? Kind.ANYTHING
                : kind(firstRows, c));
  }

  Header header() {
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    IntStream.range(0, kinds.length)
        .filter(c -> kinds[c] != Kind.NUMBERS)
        .forEach(c -> texts.put(c, new PassedColumn(names.get(c))));
    return new Header(kinds.length, names, texts);
  }

  void parse(long line, String[] cells, Row row) {
    if (cells.length < kinds.length
        || !Arrays.stream(cells, kinds.length, cells.length).allMatch(String::isEmpty)) {
      throw new IllegalArgumentException(
          "line "
              + line
              + " has "
              + cells.length
              + " cells and the header names "
              + kinds.length
              + ": mend the line, check --separator, or use --skip if a title comes first.");
    }
    double[] values = row.startDense(kinds.length);
    for (int c = 0; c < kinds.length; c++) {
      values[c] = kinds[c] == Kind.NUMBERS ? number(line, c, cells[c]) : 0;
      if (kinds[c] == Kind.TEXT && !isGap(cells[c])) {
        requireText(line, c, cells[c]);
      }
    }
  }

  /** A cell that passes through. NA in a column of text may well be text. */
  @Nullable String text(int column, String cell) {
    boolean numeric = kinds[column] == Kind.NUMBERS;
    if (cell.isEmpty() || input.missing.contains(cell) || (numeric && isGap(cell))) {
      return null;
    }
    return numeric && input.decimalComma ? cell.replace(',', '.') : cell;
  }

  private Kind kind(List<String[]> rows, int column) {
    return rows.stream()
        .filter(cells -> column < cells.length && !isGap(cells[column]))
        .findFirst()
        .map(cells -> Numbers.looksNumeric(cells[column]) ? Kind.NUMBERS : Kind.TEXT)
        .orElse(Kind.NUMBERS);
  }

  private void requireText(long line, int column, String cell) {
    String first = firstTexts.computeIfAbsent(column, c -> shown(cell) + " in line " + line);
    if (Numbers.looksNumeric(cell)) {
      throw refusal(
          line,
          column,
          cell,
          "is a number, but "
              + first
              + " is not: mend that, use --skip if it is a title, name it with --missing");
    }
  }

  private static String shown(String cell) {
    return "'" + cell.substring(0, Math.min(LONGEST_SHOWN, cell.length())) + "'";
  }

  private boolean isGap(String cell) {
    return Numbers.isGap(cell) || input.missing.contains(cell);
  }

  private double number(long line, int column, String cell) {
    if (!input.missing.isEmpty() && input.missing.contains(cell)) {
      return Double.NaN;
    }
    if (input.decimalComma && cell.contains(".")) {
      throw refusal(
          line, column, cell, "has a point, against --decimal-comma: remove thousands separators");
    }
    try {
      return Numbers.parse(input.decimalComma ? cell.replace(',', '.') : cell);
    } catch (NumberFormatException e) {
      throw refusal(
          line,
          column,
          cell,
          cell.contains(",")
              ? "has a comma: use --decimal-comma, remove thousands separators"
              : "is not a plain, finite number: mend it, name it with --missing");
    }
  }

  private IllegalArgumentException refusal(long line, int column, String cell, String problem) {
    return new IllegalArgumentException(
        "in line "
            + line
            + ", column '"
            + names.get(column)
            + "', the value "
            + shown(cell)
            + " "
            + problem
            + ", or pass the column through with --class.");
  }
}
