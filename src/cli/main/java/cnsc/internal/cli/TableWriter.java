package cnsc.internal.cli;

import cnsc.Units;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.npy.Npy;
import cnsc.internal.files.InOrder;
import cnsc.spi.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows of numbers, each followed by its passed cells. */
final class TableWriter {
  private static final int VALUES_PER_TASK = 1 << 14;

  private final TableFormat format;
  private final Writer out;
  private final int width;
  private long rows;
  private long lines;

  TableWriter(TableFormat format, Writer out, int width) {
    this.format = format;
    this.out = out;
    this.width = width;
  }

  void write(double[] values, List<@Nullable String> cells, double weight) throws IOException {
    append(new RowsText(format).add(++rows, values, cells, weight).toString());
  }

  /** Makes and formats a block's new rows on all cores. */
  void write(Table block, IntFunction<double[]> values, List<List<@Nullable String>> cells)
      throws IOException {
    long first = rows + 1;
    int step = VALUES_PER_TASK / Math.max(1, width) + 1;
    try (InOrder<String> tasks = new InOrder<>(this::append)) {
      for (int from = 0; from < block.size(); from += step) {
        IntStream part = IntStream.range(from, Math.min(block.size(), from + step));
        tasks.submit(
            () -> {
              RowsText text = new RowsText(format);
              part.forEach(
                  i -> text.add(first + i, values.apply(i), cells.get(i), block.weight(i)));
              return text.toString();
            });
      }
      tasks.finish();
    }
    rows += block.size();
  }

  /** What Matrix Market or NumPy has above the entries that were written. */
  byte[] matrixHeader(@Nullable Units units) {
    if (format == TableFormat.NPY) {
      return Npy.header(rows, width);
    }
    return ("%%MatrixMarket matrix coordinate real general\n"
            + (units == null ? "" : Cache.UNITS_COMMENT + units + "\n")
            + rows
            + " "
            + width
            + " "
            + lines
            + "\n")
        .getBytes(StandardCharsets.UTF_8);
  }

  private void append(String text) throws IOException {
    lines += format == TableFormat.MTX ? text.lines().count() : 0;
    out.write(text);
  }
}
