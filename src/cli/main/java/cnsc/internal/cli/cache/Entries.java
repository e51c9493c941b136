package cnsc.internal.cli.cache;

import cnsc.spi.Row;
import java.io.IOException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;

/** Matrix entries that come in any order and leave as rows. They wait on disk. */
public final class Entries {
  private static final int BYTES = 2 * Integer.BYTES + Double.BYTES;

  /** One scan of the disk gathers rows for about this share of the heap. */
  private static final double HEAP_SHARE = 0.15;

  private static final int BYTES_PER_ROW = 128;

  private final Spool spool;
  private long count;
  private boolean keepsListedZeros;
  private boolean averages;
  private long repeated;

  /** Takes a row, which it may change. */
  public interface Receiver {
    void accept(int index, Row values) throws IOException;
  }

  /** Takes an empty spool, which the caller closes. */
  public Entries(Spool spool) {
    this.spool = spool;
  }

  /** Makes the rows keep their listed zeros, as they must where other zeros are missing. */
  public void keepListedZeros(boolean keeps) {
    keepsListedZeros = keeps;
  }

  /** Makes a cell with several entries their mean, as suits ratings, and not their sum. */
  public void averageRepeats(boolean wanted) {
    averages = wanted;
  }

  /** Says what became of the cells with several entries, if the replay met any. */
  public Optional<String> repeats() {
    return repeated == 0
        ? Optional.empty()
        : Optional.of(
            "Cells with several entries, which are %s: %s."
                .formatted(averages ? "averaged" : "added up", repeated));
  }

  /** A plain zero is dropped at once. */
  public void add(int row, int column, double value) throws IOException {
    if (Double.compare(value, 0) != 0) {
      spool.room(BYTES).putInt(row).putInt(column).putDouble(value);
      count++;
    }
  }

  /** The matrix of the entries that have been added by the time that it is read. */
  public StoredMatrix matrix(int rows, int columns) {
    return new StoredMatrix(rows, columns, receiver -> replay(rows, receiver));
  }

  /** The rows of a matrix that is stored by columns. */
  public StoredMatrix.Lines rowsOf(StoredMatrix.Lines columns, int rows) {
    return receiver -> {
      columns.forEach(
          (column, values) -> {
            for (int t = 0; t < values.count(); t++) {
              add(values.column(t), column, values.value(t));
            }
          });
      replay(rows, receiver);
    };
  }

  public void replay(int rows, Receiver receiver) throws IOException {
    double bytesPerRow = BYTES_PER_ROW + (double) BYTES * count / Math.max(1, rows);
    long step = (long) Math.max(1, HEAP_SHARE * Runtime.getRuntime().maxMemory() / bytesPerRow);
    for (long from = 0; from < rows; from += step) {
      Row[] gathered = gather((int) from, (int) Math.min(step, rows - from));
      for (int i = 0; i < gathered.length; i++) {
        merge(gathered[i]);
        receiver.accept((int) from + i, gathered[i]);
      }
    }
  }

  private Row[] gather(int from, int rows) throws IOException {
    Row[] gathered = Stream.generate(Row::new).limit(rows).toArray(Row[]::new);
    spool.readAll(
        entry -> {
          int row = entry.getInt() - from;
          int column = entry.getInt();
          double value = entry.getDouble();
          if (row >= 0 && row < rows) {
            gathered[row].add(column, value);
          }
        });

    return gathered;
  }

  /**
   * Sorts a row, and makes one entry of those that it has for one column. A gap counts only if all
   * are gaps.
   */
  public void merge(Row row) {
    row.sort();
    int kept = 0;
    for (int from = 0, to = 0; from < row.count(); from = to) {
      while (to < row.count() && row.column(to) == row.column(from)) {
        to++;
      }
      double value = row.value(from);
      if (to - from > 1) {
        DoubleSummaryStatistics known =
            Arrays.stream(row.values(), from, to)
                .filter(one -> !Double.isNaN(one))
                .summaryStatistics();
        double merged = averages ? known.getAverage() : known.getSum();
        value = known.getCount() == 0 ? Double.NaN : Row.listed(merged);
        repeated++;
      }
      if (value != 0 || keepsListedZeros) {
        row.columns()[kept] = row.column(from);
        row.values()[kept++] = value;
      }
    }
    row.startSparse(kept);
  }
}
