package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV and TSV. A column's first value tells whether it holds numbers, and all others must
 * agree.
 */
final class Delimited {
  /** Cells that are read ahead, at most, in search of each column's first value. */
  private static final int LOOKAHEAD = 200_000;

  private record Line(long number, String[] cells) {}

  private final BoundedText text;
  private final Reading input;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;

  Delimited(BoundedText text, char separator, Reading input) throws IOException {
    this.text = text;
    this.input = input;
    BufferedReader lines = new BufferedReader(text);
    for (int line = 0; line < input.skip; line++) {
      lines.readLine();
    }
    parser =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrim(true)
            .get()
            .parse(lines);
    records = parser.iterator();
  }

  void read(RowSink sink) throws IOException {
    Line first = next();
    if (first == null) {
      throw new IllegalArgumentException("it is empty.");
    }
    List<Line> ahead = new ArrayList<>(input.noHeader ? List.of(first) : List.of());
    while (ahead.isEmpty() || (long) ahead.size() * first.cells().length < LOOKAHEAD) {
      Line line = next();
      if (line == null) {
        break;
      }
      ahead.add(line);
    }
    ColumnNames columns =
        ColumnNames.of(
            first.cells(), ahead.isEmpty() ? first.cells() : ahead.get(0).cells(), input);
    CellParser cells = new CellParser(columns, ahead.stream().map(Line::cells).toList(), input);
    Row row = new Row();
    // A title or a line of units shows here, before a lack of numbers is blamed.
    ahead.forEach(line -> cells.parse(line.number(), line.cells(), row));
    sink.start(cells.header());
    Iterator<Line> early = ahead.iterator();
    for (Line line = early.hasNext() ? early.next() : null;
        line != null;
        line = early.hasNext() ? early.next() : next()) {
      String[] texts = line.cells();
      cells.parse(line.number(), texts, row);
      sink.accept(line.number(), 1, row, column -> cells.text(column, texts[column]));
    }
  }

  /** The next line that has anything in it. */
  private @Nullable Line next() {
    while (records.hasNext()) {
      String[] cells = records.next().values();
      text.rowEnded();
      if (!Arrays.stream(cells).allMatch(String::isEmpty)) {
        return new Line(input.skip + parser.getCurrentLineNumber(), cells);
      }
    }
    return null;
  }
}
