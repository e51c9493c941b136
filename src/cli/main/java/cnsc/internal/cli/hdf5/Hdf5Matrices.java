package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.files.Numbers;
import cnsc.spi.Row;
import java.util.function.IntToDoubleFunction;

/** Reads the dense and the compressed sparse matrices of an HDF5 file, a slice at a time. */
final class Hdf5Matrices {
  /** A slice of so many values takes a few MB, and makes the cost of a call negligible. */
  private static final int SLICE = 1 << 18;

  /**
   * A value takes up to 16 bytes while it is decoded, so a slice fills at most a quarter of the
   * heap.
   */
  private static final int HEAP_BYTES_PER_VALUE = 64;

  private Hdf5Matrices() {}

  static StoredMatrix dense(Hdf5Node array) {
    long[] shape = array.shape(2);
    StoredMatrix.Lines rows =
        receiver -> {
          int width = (int) shape[1];
          int step = linesPerSlice(array, width);
          Row row = new Row();
          for (long from = 0; from < shape[0]; from += step) {
            int count = (int) Math.min(step, shape[0] - from);
            IntToDoubleFunction slice = array.numbers(from, count);
            for (int i = 0; i < count; i++) {
              double[] values = row.startDense(width);
              for (int c = 0; c < width; c++) {
                values[c] = Numbers.withPlainZero(slice.applyAsDouble(i * width + c));
              }
              receiver.accept((int) from + i, row);
            }
          }
        };
    return StoredMatrix.of(shape[0], shape[1], rows);
  }

  /**
   * SciPy's layout: line i has the entries from indptr[i] up to indptr[i + 1] of indices and data.
   * A line may list an index more than once.
   */
  static StoredMatrix sparse(
      Hdf5Node group, long rows, long columns, boolean byColumn, Entries merger) {
    long lines = byColumn ? columns : rows;
    long length = byColumn ? rows : columns;
    long entries = group.get("data").shape(1)[0];
    Cursor data = new Cursor(group.get("data"));
    Cursor indices = new Cursor(group.get("indices").ofLength(entries));
    Cursor ends = new Cursor(group.get("indptr").ofLength(lines + 1));
    StoredMatrix.Lines stored =
        receiver -> {
          Row line = new Row();
          long at = ends.nextBetween(0, 0);
          for (int i = 0; i < lines; i++) {
            line.startSparse();
            for (long end = ends.nextBetween(at, entries); at < end; at++) {
              int index = (int) indices.nextBetween(0, length - 1);
              line.add(index, Row.listed(data.next()));
            }

            merger.merge(line);
            receiver.accept(i, line);
          }
        };
    return StoredMatrix.of(rows, columns, byColumn ? merger.rowsOf(stored, (int) rows) : stored);
  }

  /** Takes whole chunks where the heap allows, so that each is unpacked only once. */
  private static int linesPerSlice(Hdf5Node array, int width) {
    long chunk = array.chunkLength();
    long wanted = chunk * Math.max(1, SLICE / (chunk * width));
    long mostValues =
        Math.min(Runtime.getRuntime().maxMemory(), Integer.MAX_VALUE) / HEAP_BYTES_PER_VALUE;
    return (int) Math.max(1, Math.min(wanted, mostValues / width));
  }

  /** Walks once through a list of numbers. */
  private static final class Cursor {
    private final Hdf5Node array;
    private IntToDoubleFunction slice = i -> 0;
    private long start;
    private int count;
    private int used;

    Cursor(Hdf5Node array) {
      this.array = array;
    }

    double next() {
      if (used == count) {
        start += count;
        count = (int) Math.min(linesPerSlice(array, 1), array.shape(1)[0] - start);
        slice = array.numbers(start, count);
        used = 0;
      }
      return slice.applyAsDouble(used++);
    }

    long nextBetween(long least, long most) {
      double value = next();
      if (!(value >= least && value <= most)) {
        throw array.unexpected(
            (long) value + " at position " + (start + used - 1),
            "a value from " + least + " to " + most);
      }
      return (long) value;
    }
  }
}
