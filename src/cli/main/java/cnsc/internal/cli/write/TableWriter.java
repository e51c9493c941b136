package cnsc.internal.cli.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.Units;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.npy.Npy;
import cnsc.internal.files.InOrder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a table, which are computed and formatted on all cores. */
final class TableWriter {
  /** Enough work for one task that the cost of handing it over is negligible. */
  private static final int VALUES_PER_TASK = 1 << 14;

  private final TableFormat format;
  private final OutputStream out;
  private final int width;
  private final int[] sources;
  private long rows;
  private long entries;

  /** Takes for each column of a text table its place among a row's numbers and cells. */
  TableWriter(TableFormat format, OutputStream out, int width, int[] sources) {
    this.sources = sources;
    this.format = format;
    this.out = out;
    this.width = width;
  }

  /** Appends so many rows, which the function gives by their index from 0. */
  void write(int count, IntFunction<TableRow> row) throws IOException {
    long first = rows + 1;
    int step = VALUES_PER_TASK / Math.max(1, width) + 1;
    Iterator<Integer> starts =
        Stream.iterate(0, from -> from < count, from -> from + step).iterator();
    InOrder.map(
        () -> starts.hasNext() ? starts.next() : null,
        from -> {
          RowsText text = new RowsText(format, sources);
          IntStream.range(from, Math.min(count, from + step))
              .forEach(i -> text.add(first + i, row.apply(i)));
          return text.toString();
        },
        this::append);
    rows += count;
  }

  /** What Matrix Market or NumPy has above the rows that were written. */
  byte[] matrixHeader(@Nullable Units units) {
    if (format == TableFormat.NPY) {
      return Npy.header(rows, width);
    }
    String comment = units == null ? "" : Cache.UNITS_COMMENT + units + "\n";
    String size = rows + " " + width + " " + entries + "\n";
    return ("%%MatrixMarket matrix coordinate real general\n" + comment + size).getBytes(UTF_8);
  }

  private void append(String text) throws IOException {
    entries += format == TableFormat.MTX ? text.lines().count() : 0;
    out.write(text.getBytes(format == TableFormat.NPY ? ISO_8859_1 : UTF_8));
  }
}
