package cnsc.internal.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.host.Portion;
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
  private @Nullable KeptCodes kept;

  /** Takes a block of rows, with each row's passed cells. Both are overwritten afterwards. */
  public interface Receiver {
    void accept(Portion block, List<List<@Nullable String>> cells) throws IOException;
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

  /** Keeps the codes of the coming fit, after which no other model may encode these rows. */
  public void keepCodes() throws IOException {
    kept = new KeptCodes(spool.another());
  }

  public void forEachBlock(Receiver receiver) throws IOException {
    Gathering gathering = new Gathering(receiver);
    spool.readAll(gathering);
    gathering.handOver();
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      if (kept != null) {
        kept.close();
      }
    }
  }

  private final class Gathering implements Spool.Reader {
    private final Receiver receiver;
    private final List<List<@Nullable String>> cells = new ArrayList<>();
    private final PackedRows block = new PackedRows(width, names, placeWord, kept);
    private long textBytes;

    Gathering(Receiver receiver) {
      this.receiver = receiver;
    }

    @Override
    public void take(ByteBuffer in) throws IOException {
      block.take(in);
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
      block.clear();
      cells.clear();
      textBytes = 0;
    }
  }
}
