package cnsc.internal.cli.cache;

import cnsc.Schema;
import cnsc.spi.HeldRows;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One block of the cache, or all of them. Its rows stay bytes until a thread reads them. */
public final class Block implements Portion {
  private static final long TEXT_PER_BLOCK = 4 << 20;

  private final Cache cache;
  private final long rowsBefore;
  private final List<ByteBuffer> buffers = new ArrayList<>();
  private int[] starts = {};

  /** The index of the row after each complete block. */
  private final List<Integer> ends = new ArrayList<>();

  private @Nullable List<List<@Nullable String>> cells;
  private int openRows;
  private long openTextBytes;

  /**
   * What the rows of the open block would take as {@link HeldRows}: cutting blocks where those do
   * gives the same bits.
   */
  private long openBytes;

  Block(Cache cache, long rowsBefore) {
    this.cache = cache;
    this.rowsBefore = rowsBefore;
  }

  /** Adds the row at the buffer's position, which moves past it. */
  void take(ByteBuffer in) {
    int at = in.position();
    starts = size() < starts.length ? starts : Arrays.copyOf(starts, 2 * size() + 16);
    starts[size()] = at;
    buffers.add(in);
    RowBytes.skip(in, cache.storedTexts());
    openRows++;
    openBytes += (long) HeldRows.bytesPerRow(width(), RowBytes.count(in, at));
    openTextBytes +=
        in.position() - at - RowBytes.length(in, at) + (long) Integer.BYTES * cache.passed().size();
    if (HeldRows.fillBlock(openRows, openBytes)
        || openTextBytes > TEXT_PER_BLOCK
        || rowsBefore + size() >= cache.rows()) {
      ends.add(size());
      openRows = 0;
      openBytes = 0;
      openTextBytes = 0;
    }
  }

  /** A block ends when it is full, and with the file. */
  boolean isComplete() {
    return openRows == 0;
  }

  /** Each row's passed cells, which the caller may change. */
  public synchronized List<List<@Nullable String>> cells() {
    if (cells == null) {
      cells = new ArrayList<>();
      for (int i = 0; i < size(); i++) {
        ByteBuffer in = buffers.get(i);
        cells.add(cache.passedCells(in.duplicate().order(in.order()).position(starts[i])));
      }
    }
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
    return buffers.size();
  }

  @Override
  public int width() {
    return cache.width();
  }

  @Override
  public void read(int index, Row row) {
    RowBytes.read(buffers.get(index), starts[index], row);
    cache.matching().apply(row);
  }

  @Override
  public double weight(int index) {
    return RowBytes.weight(buffers.get(index), starts[index]);
  }

  @Override
  public long place(int index) {
    return RowBytes.place(buffers.get(index), starts[index]);
  }

  @Override
  public List<String> names() {
    return cache.names();
  }

  @Override
  public Schema schema() {
    return cache.schema();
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
  public void keepCodes(Codes codes) {
    for (int b = 0; b < ends.size(); b++) {
      int from = b == 0 ? 0 : ends.get(b - 1);
      int to = ends.get(b);
      cache.codes().put(rowsBefore + from, () -> codes.ofRows(from, to));
    }
  }

  @Override
  public byte @Nullable [] keptCodes() {
    return ends.size() == 1 ? cache.codes().get(rowsBefore) : null;
  }
}
