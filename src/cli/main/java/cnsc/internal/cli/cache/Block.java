package cnsc.internal.cli.cache;

import cnsc.spi.HeldRows;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A block of the cache. Its rows stay bytes until a thread reads them, and the next block reuses
 * those.
 */
public final class Block implements Portion {
  private static final long TEXT_PER_BLOCK = 4 << 20;

  private final Cache cache;
  private final List<List<@Nullable String>> cells = new ArrayList<>();
  private long textBytes;
  private long rowsBefore;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private int[] starts = {};

  /**
   * What the rows would take as {@link HeldRows}: cutting blocks where those do gives the same
   * bits.
   */
  private long heldBytes;

  Block(Cache cache) {
    this.cache = cache;
  }

  /** Copies the row at the buffer's position, which moves past it. */
  void take(ByteBuffer in) {
    int at = in.position();
    int length = RowBytes.length(in, at);
    if (bytes.remaining() < length) {
      int room = (int) Math.min(2L * bytes.capacity(), HeldRows.BLOCK_BYTES);
      bytes =
          ByteBuffer.allocate(Math.max(room, bytes.position()) + length)
              .order(in.order())
              .put(bytes.flip());
    }
    starts = size() < starts.length ? starts : Arrays.copyOf(starts, 2 * size() + 16);
    starts[size()] = bytes.position();
    heldBytes += (long) HeldRows.bytesPerRow(width(), RowBytes.count(in, at));
    bytes.put(in.slice(at, length));
    cells.add(cache.passedCells(in));
    textBytes += in.position() - at - length + (long) Integer.BYTES * cache.passed().size();
  }

  /** A block ends when it is full, and with the file. */
  boolean isComplete() {
    return HeldRows.fillBlock(size(), heldBytes)
        || textBytes > TEXT_PER_BLOCK
        || rowsBefore + size() >= cache.rows();
  }

  void clear() {
    rowsBefore += size();
    bytes.clear();
    cells.clear();
    heldBytes = 0;
    textBytes = 0;
  }

  /** Each row's passed cells. */
  public List<List<@Nullable String>> cells() {
    return cells;
  }

  /** The number of the file's rows above this block. */
  public long rowsBefore() {
    return rowsBefore;
  }

  /** The indices in this block of the rows that a test chooses by their index in the file. */
  public int[] indices(LongPredicate chosen) {
    return IntStream.range(0, size()).filter(i -> chosen.test(rowsBefore + i)).toArray();
  }

  @Override
  public int size() {
    return cells.size();
  }

  @Override
  public int width() {
    return cache.width();
  }

  @Override
  public void read(int index, Row row) {
    RowBytes.read(bytes, starts[index], row);
    cache.matching().apply(row);
  }

  @Override
  public double weight(int index) {
    return RowBytes.weight(bytes, starts[index]);
  }

  @Override
  public long place(int index) {
    return RowBytes.place(bytes, starts[index]);
  }

  @Override
  public List<String> names() {
    return cache.names();
  }

  @Override
  public boolean isIndicator(int column) {
    return cache.schema().isIndicator(column);
  }

  @Override
  public String describeRow(int index) {
    return cache.places().describe(place(index));
  }

  @Override
  public void keepCodes(Supplier<byte[]> codes) {
    cache.codes().put(rowsBefore, codes);
  }

  @Override
  public byte @Nullable [] keptCodes() {
    return cache.codes().get(rowsBefore);
  }
}
