package cnsc.internal.cli.cache;

import cnsc.Schema;
import cnsc.Units;
import cnsc.internal.files.IoConsumer;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Choices;
import cnsc.spi.HeldRows;
import cnsc.spi.Matching;
import cnsc.spi.Portion;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A parsed file, which gives its rows block by block, as often as asked. */
public final class Cache implements Closeable {
  /** How the comment starts in which a Matrix Market file of codes names their units. */
  public static final String UNITS_COMMENT = "% CNSC codes in units of ";

  private static final long TEXT_PER_BLOCK = 4 << 20;

  private final Spool spool;
  private final Contents contents;
  private @Nullable KeptCodes kept;

  /** Takes a block of rows, with each row's passed cells. Both are overwritten afterwards. */
  public interface Receiver {
    void accept(Portion block, List<List<@Nullable String>> cells) throws IOException;
  }

  /**
   * What reading the file has shown.
   *
   * @param matching turns the stored rows into the coded columns
   * @param labelled the passed columns, counted among those, whose labels are also coded
   * @param entries the number of values that the rows list
   * @param placeWord what messages call a row's place, such as line
   * @param hasIds whether rows and attributes have ids and no order, as in triplets
   * @param units what a file without column names says that its codes measure, if it does
   * @param pixels the shape of the rows, if they were read from pictures
   */
  public record Contents(
      Matching matching,
      Set<Integer> labelled,
      List<PassedColumn> passed,
      long rows,
      long entries,
      String placeWord,
      boolean endsInTotals,
      boolean hasIds,
      Choices.Zeros zeros,
      @Nullable Units units,
      @Nullable Pixels pixels) {}

  public Cache(Spool spool, Contents contents) {
    this.spool = spool;
    this.contents = contents;
  }

  public Contents contents() {
    return contents;
  }

  public Schema schema() {
    return contents.matching().schema();
  }

  public int width() {
    return schema().width();
  }

  /** The names of the coded columns; empty if the file names none. */
  public List<String> names() {
    return schema().columnNames();
  }

  public List<PassedColumn> passed() {
    return contents.passed();
  }

  /** Of one item for each passed column, those of the columns that are not coded as well. */
  public <T extends @Nullable Object> List<T> withoutCoded(List<T> items) {
    List<T> left = new ArrayList<>();
    for (int p = 0; p < items.size(); p++) {
      if (!contents.labelled().contains(p)) {
        left.add(items.get(p));
      }
    }
    return left;
  }

  public long rows() {
    return contents.rows();
  }

  /** At most what a row takes on average among {@link HeldRows}. */
  public double bytesPerHeldRow() {
    return HeldRows.bytesPerRow(width(), (double) contents.entries() / Math.max(1, rows()));
  }

  /** The number of rows, without a last row of totals. */
  public long rowsButTotals() {
    return rows() - (contents.endsInTotals() ? 1 : 0);
  }

  /** Keeps the codes of the coming fit, after which no other model may encode these rows. */
  public void keepCodes() throws IOException {
    kept = new KeptCodes(spool.another());
  }

  public void forEachBlock(Receiver receiver) throws IOException {
    Gathering gathering = new Gathering(receiver);
    spool.readAll(gathering);
    gathering.handOver();
  }

  /**
   * Gives the receiver every block of rows, except a last row of totals, which is a block of its
   * own.
   */
  public void forEachBlockButTotals(Receiver receiver) throws IOException {
    AtomicLong given = new AtomicLong();
    forEachBlock(
        (block, cells) -> {
          if (given.addAndGet(block.size()) <= rowsButTotals()) {
            receiver.accept(block, cells);
          }
        });
  }

  /** Gives the receiver each row's passed cells, without taking the room of a block. */
  public void forEachPassed(Consumer<List<@Nullable String>> receiver) throws IOException {
    Gathering gathering = new Gathering((block, cells) -> cells.forEach(receiver));
    spool.readAll(
        records -> {
          gathering.accept(records);
          gathering.handOver();
        });
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      if (kept != null) {
        kept.close();
      }
    }
  }

  private final class Gathering implements IoConsumer<ByteBuffer> {
    private final Receiver receiver;
    private final List<List<@Nullable String>> cells = new ArrayList<>();
    private final PackedRows block =
        new PackedRows(contents.matching(), contents.placeWord(), kept);
    private long textBytes;
    private long taken;

    Gathering(Receiver receiver) {
      this.receiver = receiver;
    }

    @Override
    public void accept(ByteBuffer in) throws IOException {
      block.take(in);
      int start = in.position();
      cells.add(RowBytes.texts(in, passed().size()));
      textBytes += in.position() - start + (long) Integer.BYTES * passed().size();
      taken++;
      if (taken == rowsButTotals() || block.isFull() || textBytes > TEXT_PER_BLOCK) {
        handOver();
      }
    }

    void handOver() throws IOException {
      if (block.size() > 0) {
        receiver.accept(block, cells);
      }
      block.clear();
      cells.clear();
      textBytes = 0;
    }
  }
}
