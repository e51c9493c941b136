package cnsc.internal.files;

import cnsc.internal.files.Records.Line;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.guess.IdRule;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.DenseInstance;
import weka.core.Instance;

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

  /** A larger number may be an id with more digits than a double holds, so its text is kept. */
  private static final double LONGEST_EXACT = 1e15;

  /** What a sheet writes in a column of ids, beside its totals. */
  private static final Pattern TOTALS = Pattern.compile("(?i)(grand )?totals?|sum|all");

  private final Header header;
  private final List<String> names;
  private final Kind[] kinds;
  private final Map<Integer, String> firstTexts = new HashMap<>();

  /** Whether a column holds numbers, or is a class that starts with one. NA is then a gap. */
  private final boolean[] numeric;

  /** The lines of the rows of empty cells. */
  private final LongSummaryStatistics emptyRows = new LongSummaryStatistics();

  private final Dialect input;
  private final DecimalMark decimalMark;

  /** Whether a cell that Java reads as a number needs no second look. */
  private final boolean plain;

  CellParser(
      ColumnNames columns,
      List<Line> firstRows,
      Dialect input,
      int labels,
      DecimalMark decimalMark) {
    this.decimalMark = decimalMark;
    this.input = input;
    names = columns.names();
    kinds = new Kind[names.size()];
    numeric = new boolean[kinds.length];
    plain =
        decimalMark != DecimalMark.COMMA
            && input.missing().stream().noneMatch(Numbers::looksNumeric);
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    for (int c = 0; c < kinds.length; c++) {
      String name = names.get(c);
      boolean rowNames = c == 0 && columns.hasRowNames();
      boolean isClass = input.classes().contains(name);
      Kind found = kind(firstRows, c);
      kinds[c] =
          isClass || c < labels || input.texts().contains(name) || (rowNames && !input.lenient())
              ? Kind.ANYTHING
              : found;
      numeric[c] =
          kinds[c] == Kind.NUMBERS
              || (found == Kind.NUMBERS
                  && isClass
                  && !rowNames
                  && !input.transpose()
                  && !IdRule.isIdName(name));
      if (kinds[c] != Kind.NUMBERS) {
        texts.put(c, new PassedColumn(name));
      }
    }
    Header typed = new Header(kinds.length, names, texts);
    Stream<Instance> numbers = firstRows.stream().map(this::plainNumbers);
    header = labels > 0 ? typed : IdColumns.setAside(typed, numbers.toList(), input.transpose());
  }

  private Instance plainNumbers(Line row) {
    double[] values = new double[kinds.length];
    for (int c = 0; c < values.length; c++) {
      values[c] = Numbers.isPlain(row.cell(c)) ? Double.parseDouble(row.cell(c)) : Double.NaN;
    }
    return new DenseInstance(1, values);
  }

  Header header() {
    return header;
  }

  /** Parses the records from a line on, for one thread. */
  Records.Handler<RowSink.Ready> handler(long firstLine, RowSink sink) {
    return new Parsing(firstLine, sink);
  }

  /**
   * Warns if rows of empty cells were left out. Spreadsheets leave such rows behind, but pandas
   * writes them for rows of gaps.
   */
  Optional<String> warning() {
    return emptyRows.getCount() == 0
        ? Optional.empty()
        : Optional.of(
            "Warning: %s rows of empty cells are left out, the first in line %s: write NA in those that are data."
                .formatted(emptyRows.getCount(), emptyRows.getMin()));
  }

  /** A cell that passes through. NA is no number, but among text it may be Namibia. */
  private @Nullable String text(int column, String cell) {
    if (cell.isEmpty()
        || cell.equals("?")
        || input.missing().contains(cell)
        || (numeric[column] && input.isGap(cell))) {
      return null;
    }
    String number = numeric[column] ? decimalMark.plain(cell) : "";
    return Numbers.isPlain(number) ? number : FormulaGuard.remove(cell);
  }

  private Kind kind(List<Line> rows, int column) {
    for (Line row : rows) {
      if (!input.isGap(row.cell(column)) && !labelsTotals(row.cell(column), column)) {
        firstTexts.put(column, shown(row.cell(column)) + " in line " + row.number());
        return Numbers.looksNumeric(row.cell(column)) ? Kind.NUMBERS : Kind.TEXT;
      }
    }
    return rows.stream().allMatch(row -> input.isGap(row.cell(column))) ? Kind.NUMBERS : Kind.TEXT;
  }

  /** Whether a cell is a word for totals, in a column that may hold numeric ids. */
  private boolean labelsTotals(String cell, int column) {
    return TOTALS.matcher(cell).matches()
        && IdRule.BY_NAME_OR_VALUES.suspects(names.get(column), column);
  }

  private static String shown(String cell) {
    return "'" + cell.substring(0, Math.min(LONGEST_SHOWN, cell.length())) + "'";
  }

  private double number(long line, int column, String cell) {
    if (input.missing().contains(cell)) {
      return Double.NaN;
    }
    try {
      return Numbers.parse(decimalMark.plain(cell));
    } catch (NumberFormatException e) {
      if (header.aside().columns().contains(column) && TOTALS.matcher(cell).matches()) {
        return Double.NaN;
      }
      throw refusal(
          line,
          column,
          cell,
          decimalMark == DecimalMark.UNSTATED && cell.contains(",")
              ? "has a comma: use --decimal-comma, or --decimal-point if it marks thousands"
              : "is not a plain, finite number: correct it, name it with --missing");
    }
  }

  private IllegalArgumentException refusal(long line, int column, String cell, String problem) {
    return Refusal.format(
        "in line %s, column '%s', the value %s %s, or pass the column through with --class.",
        line, names.get(column), shown(cell), problem);
  }

  private final class Parsing extends Records.Handler<RowSink.Ready> {
    private final long firstLine;
    private final RowSink sink;
    private final Row row = new Row();
    private final double[] values = new double[kinds.length];

    /** The cells' texts, but for plain numbers, of which no string is made. */
    private final @Nullable String[] texts = new String[kinds.length];

    private boolean filled;
    private boolean overfull;

    /** The first doubtful cell, which is named only if the line has the right length. */
    private @Nullable IllegalArgumentException problem;

    Parsing(long firstLine, RowSink sink) {
      this.firstLine = firstLine;
      this.sink = sink;
    }

    @Override
    void cell(long line, int column, char[] buffer, int offset, int length) {
      double value =
          plain && column < kinds.length && kinds[column] == Kind.NUMBERS
              ? Numbers.quickly(buffer, offset, length)
              : Double.NaN;
      if (!Double.isNaN(value) && Math.abs(value) < LONGEST_EXACT) {
        values[column] = value;
        texts[column] = null;
        filled = true;
      } else if (line >= firstLine) {
        carefully(line, column, new String(buffer, offset, length).trim());
      }
    }

    private void carefully(long line, int column, String cell) {
      filled |= !cell.isEmpty();
      if (column >= kinds.length) {
        overfull |= !cell.isEmpty();
        return;
      }
      texts[column] = cell;

      try {
        values[column] = kinds[column] == Kind.NUMBERS ? number(line, column, cell) : Double.NaN;
        if (kinds[column] == Kind.TEXT && Numbers.looksNumeric(cell) && !input.isGap(cell)) {
          String remedy = "correct that, use --skip if it is a title, name it with --missing";
          throw refusal(
              line,
              column,
              cell,
              "is a number, but " + firstTexts.get(column) + " is not: " + remedy);
        }
      } catch (IllegalArgumentException e) {
        values[column] = Double.NaN;
        problem = problem == null ? e : problem;
      }
    }

    @Override
    RowSink.@Nullable Ready end(long line, int cells) {
      boolean isRow = filled && line >= firstLine;
      filled = false;
      if (!isRow) {
        return line >= firstLine && cells >= kinds.length ? () -> emptyRows.accept(line) : null;
      }
      if (cells < kinds.length || overfull) {
        throw new Doubt(
            "line " + line + " has " + cells + " cells and the header names " + kinds.length,
            "correct the line",
            "check --separator, --skip for a title and --comment for comments");
      }
      if (problem != null && !input.lenient()) {
        throw problem;
      }
      Numbers.setDense(values, row);
      return sink.prepare(line, 1, row, this::textAt);
    }

    private @Nullable String textAt(int column) {
      String cell = texts[column];
      return cell == null ? Numbers.text(values[column]) : text(column, cell);
    }
  }
}
