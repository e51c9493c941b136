package cnsc.internal.cli.read;

import java.io.IOException;
import java.util.function.IntFunction;

/**
 * A matrix in a binary file, which is read one stored line at a time.
 *
 * @param byColumn whether the stored lines are the columns
 */
record StoredMatrix(int rows, int columns, boolean byColumn, Lines lines) {
  /** Reads all stored lines, in order. */
  interface Lines {
    void forEach(Entries.Receiver receiver) throws IOException;
  }

  /** Checks a shape that a file states. */
  static StoredMatrix of(long rows, long columns, boolean byColumn, Lines lines) {
    if (rows < 1 || columns < 1 || rows >= Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "its matrix is "
              + rows
              + " by "
              + columns
              + ", where 1 to 2 billion rows and at least one column are expected.");
    }
    return new StoredMatrix((int) rows, Header.requireWidth(columns), byColumn, lines);
  }

  /** Hands on the rows. Stored rows go straight through, and stored columns wait on disk. */
  void into(Header header, IntFunction<RowSink.Cells> cells, Entries entries, RowSink sink)
      throws IOException {
    sink.start(header);
    Entries.Receiver rowReceiver =
        (row, values) -> sink.accept(row + 1L, 1, values, cells.apply(row));
    if (byColumn) {
      lines.forEach(
          (column, values) -> {
            for (int t = 0; t < values.count(); t++) {
              entries.add(values.column(t), column, values.value(t));
            }
          });
      entries.replay(rows, rowReceiver);
    } else {
      lines.forEach(rowReceiver);
    }
  }
}
