package cnsc.spi;

import cnsc.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows copied out of a source: a block or a sample. Each takes the smaller of two forms. */
public final class HeldRows implements Portion, Serializable {
  private static final long serialVersionUID = 1;

  /** A block of this size is worth two threads' while, and is still small beside any heap. */
  public static final long BLOCK_BYTES = 12 << 20;

  /** Bounds the codes of a block of very short rows. */
  private static final int BLOCK_ROWS = 8192;

  /** The headers and fields of a held row and its arrays. */
  private static final int BYTES_PER_ROW = 96;

  /** How a message refers to a row, given its place. */
  public interface Places extends Serializable {
    String describe(long place);
  }

  /**
   * One row.
   *
   * @param place tells it from all others in the source
   * @param columns those of the values, or null if there is a value for every column
   */
  public record Held(long place, double weight, int @Nullable [] columns, double[] values)
      implements Serializable {}

  private final int width;
  private final Places places;
  private final ArrayList<Held> rows = new ArrayList<>();
  private final BitSet indicators = new BitSet();
  private final transient @Nullable Schema schema;
  private long bytes;

  /** The schema stays behind if the rows are sent to another machine. */
  public HeldRows(Schema schema, Places places) {
    this.schema = schema;
    width = schema.width();
    IntStream.range(0, width).filter(schema::isIndicator).forEach(indicators::set);
    this.places = places;
  }

  /** About what a row takes here. */
  public static double bytesPerRow(int width, double nonzeros) {
    return BYTES_PER_ROW + Math.min(8.0 * width, 12 * nonzeros);
  }

  /** A copy of a row of so many columns, which this compacts. */
  public static Held hold(Row row, int width, long place, double weight) {
    row.compact(width);
    int[] columns = row.isDense() ? null : Arrays.copyOf(row.columns(), row.count());
    return new Held(place, weight, columns, Arrays.copyOf(row.values(), row.count()));
  }

  /** Whether so many rows, of so many {@link #bytesPerRow} in all, make a block. */
  public static boolean fillBlock(int rows, long bytes) {
    return bytes >= BLOCK_BYTES || rows >= BLOCK_ROWS;
  }

  public void add(Held row) {
    rows.add(row);
    bytes += (long) bytesPerRow(width, row.values().length);
  }

  @Override
  public long place(int index) {
    return rows.get(index).place();
  }

  /** Whether these rows make a block. */
  public boolean isFull() {
    return fillBlock(rows.size(), bytes);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void read(int index, Row row) {
    Held held = rows.get(index);
    int[] columns = held.columns();
    if (columns == null) {
      System.arraycopy(held.values(), 0, row.startDense(width), 0, width);
      return;
    }
    row.setSparse(columns, held.values());
  }

  @Override
  public double weight(int index) {
    return rows.get(index).weight();
  }

  @Override
  public List<String> names() {
    return schema == null ? List.of() : schema.columnNames();
  }

  @Override
  public Schema schema() {
    return schema == null ? Portion.super.schema() : schema;
  }

  @Override
  public boolean isIndicator(int column) {
    return indicators.get(column);
  }

  @Override
  public String describeRow(int index) {
    return places.describe(place(index));
  }
}
