package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import java.io.IOException;
import java.io.LineNumberReader;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;

/** Reads lines of a label and index:value pairs. Index 1 is the first column. */
final class LibSvm {
  private LibSvm() {}

  static void read(BoundedText text, RowSink sink) throws IOException {
    sink.start(new Header(0, List.of(), new TreeMap<>(Map.of(-1, new PassedColumn("class")))));
    LineNumberReader lines = new LineNumberReader(text);
    Row row = new Row();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      text.rowEnded();
      StringTokenizer words =
          new StringTokenizer(line.contains("#") ? line.substring(0, line.indexOf('#')) : line);
      if (words.hasMoreTokens()) {
        String first = words.nextToken();
        row.startSparse();
        if (first.contains(":")) {
          add(first, row, lines.getLineNumber());
        }
        while (words.hasMoreTokens()) {
          add(words.nextToken(), row, lines.getLineNumber());
        }
        sink.accept(lines.getLineNumber(), 1, row, column -> first.contains(":") ? null : first);
      }
    }
  }

  private static void add(String pair, Row row, int line) {
    int colon = pair.indexOf(':');
    String place = "in line " + line + ", '";
    try {
      int column = Header.requireWidth(Long.parseLong(pair.substring(0, Math.max(0, colon)))) - 1;
      if (column <= (row.count() == 0 ? -1 : row.column(row.count() - 1))) {
        throw new IllegalArgumentException(
            place + pair + "' is out of order: indices must ascend, from 1.");
      }
      if (pair.endsWith(":")) {
        throw new NumberFormatException(pair);
      }
      row.add(column, Numbers.parse(pair.substring(colon + 1)));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          place + pair + "' is not index:value, with a decimal point: mend it.", e);
    }
  }
}
