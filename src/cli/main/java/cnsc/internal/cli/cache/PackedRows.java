package cnsc.internal.cli.cache;

import cnsc.spi.HeldRows;
import cnsc.spi.Matching;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A block of the cache. Its rows stay bytes until a thread reads them, and the next block reuses
 * those.
 */
final class PackedRows implements Portion {
  private final Matching matching;
  private final String placeWord;
  private final @Nullable KeptCodes kept;
  private long rowsBefore;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private int[] starts = {};
  private int size;

  /**
   * What the rows would take as {@link HeldRows}: cutting blocks where those do gives the same
   * bits.
   */
  private long heldBytes;

  PackedRows(Matching matching, String placeWord, @Nullable KeptCodes kept) {
    this.kept = kept;
    this.matching = matching;
    this.placeWord = placeWord;
  }

  /** Copies the row at the buffer's position, which moves past it. */
  void take(ByteBuffer in) {
    int length = RowBytes.length(in, in.position());
    if (bytes.remaining() < length) {
      int room = (int) Math.min(2L * bytes.capacity(), HeldRows.BLOCK_BYTES);
      bytes =
          ByteBuffer.allocate(Math.max(room, bytes.position()) + length)
              .order(in.order())
              .put(bytes.flip());
    }
    starts = size < starts.length ? starts : Arrays.copyOf(starts, 2 * size + 16);
    starts[size++] = bytes.position();
    heldBytes += (long) HeldRows.bytesPerRow(width(), RowBytes.count(in, in.position()));
    bytes.put(in.slice(in.position(), length));
    in.position(in.position() + length);
  }

  boolean isFull() {
    return HeldRows.fillBlock(size, heldBytes);
  }

  void clear() {
    bytes.clear();
    rowsBefore += size;
    size = 0;
    heldBytes = 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int width() {
    return matching.width();
  }

  @Override
  public void read(int index, Row row) {
    RowBytes.read(bytes, starts[index], row);
    matching.apply(row);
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
    return matching.schema().columnNames();
  }

  @Override
  public boolean isIndicator(int column) {
    return matching.schema().isIndicator(column);
  }

  @Override
  public String describeRow(int index) {
    return placeWord + " " + place(index);
  }

  @Override
  public void keepCodes(Supplier<byte[]> codes) {
    if (kept != null) {
      kept.put(rowsBefore, codes.get());
    }
  }

  @Override
  public byte @Nullable [] keptCodes() {
    return kept == null ? null : kept.get(rowsBefore);
  }
}
