package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.files.Numbers;
import cnsc.spi.Row;

/** Reads the dense and the compressed sparse matrices of an HDF5 file, a slice at a time. */
final class Hdf5Matrices {
  /** A slice of so many values takes a few MB, and makes the cost of a call negligible. */
  private static final int SLICE = 1 << 18;

  /** A value takes up to 24 bytes while it is decoded, so a slice fills under half of the heap. */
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
            double[] slice = array.numbers(from, count);
            for (int i = 0; i < count; i++) {
              double[] values = row.startDense(width);
              for (int c = 0; c < width; c++) {
                values[c] = Numbers.withPlainZero(slice[i * width + c]);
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
            long end = ends.nextBetween(at, Math.min(entries, at + Integer.MAX_VALUE / 2));
            line.startSparse((int) (end - at));
            indices.nextIndices(line.columns(), line.count(), length);
            data.nextListed(line.values(), line.count());
            at = end;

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
    private double[] slice = {};
    private long start;
    private int used;

    Cursor(Hdf5Node array) {
      this.array = array;
    }

    /** Moves to the next slice if this one is used up, and returns how many values it has left. */
    private int available() {
      if (used == slice.length) {
        start += slice.length;
        slice =
            array.numbers(
                start, (int) Math.min(linesPerSlice(array, 1), array.shape(1)[0] - start));
        used = 0;
      }
      return slice.length - used;
    }

    void nextListed(double[] values, int count) {
      for (int t = 0; t < count; ) {
        for (int end = Math.min(count, t + available()); t < end; t++) {
          values[t] = Row.listed(slice[used++]);
        }
      }
    }

    void nextIndices(int[] indices, int count, long length) {
      for (int t = 0; t < count; ) {
        for (int end = Math.min(count, t + available()); t < end; t++) {
          indices[t] = (int) between(0, length - 1);
        }
      }
    }

    long nextBetween(long least, long most) {
      available();
      return (long) between(least, most);
    }

    private double between(long least, long most) {
      double value = slice[used++];
      if (!(value >= least && value <= most)) {
        throw outside(value, least, most);
      }
      return value;
    }

    private RuntimeException outside(double value, long least, long most) {
      return array.unexpected(
          (long) value + " at position " + (start + used - 1),
          "a value from " + least + " to " + most);
    }
  }
}
