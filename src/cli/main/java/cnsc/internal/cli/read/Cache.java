package cnsc.internal.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.host.HeldRows;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed file, which gives its rows block by block, as often as asked. */
public final class Cache implements Closeable {
  private static final long TEXT_PER_BLOCK = 4 << 20;

  private final Spool spool;
  private final int width;
  private final List<String> names;
  private final List<PassedColumn> passed;
  private final long rows;
  private final String placeWord;

  /** Takes a block of rows, with each row's passed cells. */
  public interface Receiver {
    void accept(HeldRows block, List<List<@Nullable String>> cells) throws IOException;
  }

  Cache(
      Spool spool,
      int width,
      List<String> names,
      List<PassedColumn> passed,
      long rows,
      String placeWord) {
    this.spool = spool;
    this.width = width;
    this.names = names;
    this.passed = passed;
    this.rows = rows;
    this.placeWord = placeWord;
  }

  public int width() {
    return width;
  }

  /** Those of the coded columns, or none. */
  public List<String> names() {
    return names;
  }

  public List<PassedColumn> passed() {
    return passed;
  }

  public long rows() {
    return rows;
  }

  public void forEachBlock(Receiver receiver) throws IOException {
    Gathering gathering = new Gathering(receiver);
    spool.readAll(gathering);
    gathering.handOver();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  private final class Gathering implements Spool.Reader {
    private final Receiver receiver;
    private final List<List<@Nullable String>> cells = new ArrayList<>();
    private HeldRows block = emptyBlock();
    private long textBytes;

    Gathering(Receiver receiver) {
      this.receiver = receiver;
    }

    @Override
    public void take(ByteBuffer in) throws IOException {
      block.add(HeldFormat.get(in));
      List<@Nullable String> texts = new ArrayList<>();
      while (texts.size() < passed.size()) {
        int length = in.getInt();
        byte[] text = new byte[Math.max(0, length)];
        in.get(text);
        texts.add(length < 0 ? null : new String(text, UTF_8));
        textBytes += text.length + Long.BYTES;
      }
      cells.add(texts);
      if (block.isFull() || textBytes > TEXT_PER_BLOCK) {
        handOver();
      }
    }

    void handOver() throws IOException {
      if (block.size() > 0) {
        receiver.accept(block, cells);
      }
      block = emptyBlock();
      cells.clear();
      textBytes = 0;
    }

    private HeldRows emptyBlock() {
      String word = placeWord;
      return new HeldRows(width, names, place -> word + " " + place);
    }
  }
}
