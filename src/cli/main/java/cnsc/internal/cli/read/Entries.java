package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Matrix entries that come in any order and leave as rows. They wait on disk. */
final class Entries implements Closeable {
  private static final int BYTES = 2 * Integer.BYTES + Double.BYTES;

  /** One scan of the disk gathers rows for about this share of the heap. */
  private static final double HEAP_SHARE = 0.15;

  private static final int BYTES_PER_ROW = 128;

  private final Spool spool;
  private long count;
  private boolean keepsListedZeros;

  /** Takes a row, which it may change. */
  interface Receiver {
    void accept(int index, Row values) throws IOException;
  }

  Entries(Path folder) throws IOException {
    spool = new Spool(folder);
  }

  /** Makes the rows keep their listed zeros, as they must where other zeros are missing. */
  void keepListedZeros(boolean keeps) {
    keepsListedZeros = keeps;
  }

  /** A plain zero is dropped at once. */
  void add(int row, int column, double value) throws IOException {
    if (Double.compare(value, 0) != 0) {
      spool.room(BYTES).putInt(row).putInt(column).putDouble(value);
      count++;
    }
  }

  /** Hands on the rows under a header. Its first text column, if any, gets the rows' names. */
  void replay(Header header, int rows, IntFunction<String> nameOfRow, RowSink sink)
      throws IOException {
    sink.start(header);
    replay(
        rows,
        (row, column) ->
            "row "
                + nameOfRow.apply(row)
                + ", column "
                + (header.names().isEmpty()
                    ? String.valueOf(column + 1)
                    : header.names().get(column)),
        (index, values) -> sink.accept(index + 1L, 1, values, column -> nameOfRow.apply(index)));
  }

  /** Takes how a message calls a cell. */
  void replay(int rows, BiFunction<Integer, Integer, String> cell, Receiver receiver)
      throws IOException {
    double bytesPerRow = BYTES_PER_ROW + (double) BYTES * count / Math.max(1, rows);
    long step = (long) Math.max(1, HEAP_SHARE * Runtime.getRuntime().maxMemory() / bytesPerRow);
    for (long from = 0; from < rows; from += step) {
      Row[] gathered = gather((int) from, (int) Math.min(step, rows - from));
      for (int i = 0; i < gathered.length; i++) {
        int index = (int) from + i;
        requireDistinct(gathered[i], column -> cell.apply(index, column));
        receiver.accept((int) from + i, gathered[i]);
      }
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  private Row[] gather(int from, int rows) throws IOException {
    Row[] gathered = Stream.generate(Row::new).limit(rows).toArray(Row[]::new);
    spool.readAll(
        entry -> {
          int row = entry.getInt() - from;
          int column = entry.getInt();
          double value = entry.getDouble();
          if (row >= 0 && row < rows && (value != 0 || keepsListedZeros)) {
            gathered[row].add(column, value);
          }
        });
    Arrays.stream(gathered).forEach(Row::sort);
    return gathered;
  }

  private static void requireDistinct(Row row, IntFunction<String> cell) {
    for (int t = 1; t < row.count(); t++) {
      if (row.column(t) == row.column(t - 1)) {
        throw new IllegalArgumentException(
            "it has two entries for "
                + cell.apply(row.column(t))
                + ": add them up, or remove one.");
      }
    }
  }
}
