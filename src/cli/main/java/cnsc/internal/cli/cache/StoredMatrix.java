package cnsc.internal.cli.cache;

import cnsc.internal.files.Header;
import cnsc.internal.files.RowSink;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.util.function.IntFunction;

/** A matrix whose rows are read one at a time. */
public record StoredMatrix(int rows, int columns, Lines lines) {
  /** Reads all rows, or all columns, in order. */
  public interface Lines {
    void forEach(Entries.Receiver receiver) throws IOException;
  }

  /** Checks a shape that a file states. */
  public static StoredMatrix of(long rows, long columns, Lines lines) {
    if (rows < 1 || columns < 1 || rows >= Integer.MAX_VALUE) {
      throw Refusal.format(
          "its matrix is %s by %s, where 1 to 2 billion rows and at least one column are expected.",
          rows, columns);
    }
    return new StoredMatrix((int) rows, Header.requireWidth(columns), lines);
  }

  /** Hands on the rows under a header, each with its cells of text. */
  public void into(Header header, IntFunction<RowSink.Cells> cells, RowSink sink)
      throws IOException {
    sink.start(header);
    lines.forEach((row, values) -> sink.accept(row + 1L, 1, values, cells.apply(row)));
  }
}
