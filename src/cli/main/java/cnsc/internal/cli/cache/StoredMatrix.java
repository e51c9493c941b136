package cnsc.internal.cli.cache;

import cnsc.internal.files.Header;
import cnsc.internal.files.RowSink;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;

/**
 * A matrix in a binary file, which is read one stored line at a time.
 *
 * @param byColumn whether the stored lines are the columns
 */
public record StoredMatrix(int rows, int columns, boolean byColumn, Lines lines) {
  /** Reads all stored lines, in order. */
  public interface Lines {
    void forEach(Entries.Receiver receiver) throws IOException;
  }

  /** Checks a shape that a file states. */
  public static StoredMatrix of(long rows, long columns, boolean byColumn, Lines lines) {
    if (rows < 1 || columns < 1 || rows >= Integer.MAX_VALUE) {
      throw Refusal.format(
          "its matrix is %s by %s, where 1 to 2 billion rows and at least one column are expected.",
          rows, columns);
    }
    return new StoredMatrix((int) rows, Header.requireWidth(columns), byColumn, lines);
  }

  /** Hands on the rows. Stored rows go straight through, and stored columns wait on disk. */
  public void into(Header header, IntFunction<RowSink.Cells> cells, Entries entries, RowSink sink)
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

  /**
   * A file's first eight bytes, as Latin-1. A pipe is not looked into, since its bytes could not be
   * read again.
   */
  public static String start(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return "";
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      return new String(bytes.readNBytes(Long.BYTES), StandardCharsets.ISO_8859_1);
    }
  }
}
