package cnsc.internal.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Matching;
import cnsc.internal.host.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks each row, and writes its coded values and its passed cells to a spool. */
final class CacheWriter implements RowSink {
  private static final int FIXED_BYTES = 32;
  private static final int FEWEST_SUMMED = 3;
  private static final double ROUNDED = 1e-4;

  private final Spool spool;
  private final Reading options;
  private final Wanted wanted;
  private ColumnRoles columns = new ColumnRoles(List.of(), null, new TreeMap<>());
  private int widest;
  private long rows;
  private double sumOfLast;
  private double sumOfEarlier;

  CacheWriter(Spool spool, Reading options, Wanted wanted) {
    this.spool = spool;
    this.options = options;
    this.wanted = wanted;
  }

  @Override
  public void start(Header header) {
    columns = ColumnRoles.of(header, options, wanted);
  }

  @Override
  public void accept(long line, double weight, Row values, Cells cells) throws IOException {
    List<byte @Nullable []> texts = new ArrayList<>();
    int textBytes = 0;
    for (Map.Entry<Integer, PassedColumn> passed : columns.passed().entrySet()) {
      String cell = cells.text(passed.getKey());
      passed.getValue().note(cell);
      byte[] bytes = cell == null ? null : cell.getBytes(UTF_8);
      texts.add(bytes);
      textBytes += Integer.BYTES + (bytes == null ? 0 : bytes.length);
    }
    widest = Math.max(widest, values.count() == 0 ? 0 : values.column(values.count() - 1) + 1);
    if (columns.matching() != null) {
      columns.matching().apply(values);
    }
    HeldRows.Held held = HeldRows.hold(values, width(), line, weight);
    ByteBuffer out = spool.room(FIXED_BYTES + 12 * held.values().length + textBytes);
    HeldFormat.put(held, out);
    for (byte[] text : texts) {
      out.putInt(text == null ? -1 : text.length).put(text == null ? new byte[0] : text);
    }
    rows++;
    sumOfEarlier += sumOfLast;
    sumOfLast = 0;
    for (double value : held.values()) {
      sumOfLast += Double.isNaN(value) ? 0 : value;
    }
  }

  Cache finish(String placeWord, Consumer<String> tell) {
    if (columns.names().isEmpty() && widest > width()) {
      tell.accept(
          "Warning: indices above "
              + width()
              + " are left out, since the model does not know them.");
    }
    if (wanted.width() > 0 && columns.names().isEmpty() != wanted.names().isEmpty()) {
      tell.accept("Warning: " + Matching.BY_POSITION);
    }
    if (rows > FEWEST_SUMMED && Math.abs(sumOfLast / sumOfEarlier - 1) < ROUNDED) {
      tell.accept("Warning: the last row adds up to all the others: remove it if it holds totals.");
    }
    return new Cache(
        spool, width(), columns.names(), List.copyOf(columns.passed().values()), rows, placeWord);
  }

  private int width() {
    return columns.matching() == null ? widest : columns.matching().width();
  }
}
