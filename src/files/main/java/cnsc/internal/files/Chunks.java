package cnsc.internal.files;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text after whole lines, so that the pieces can be parsed side by side. All lines then end
 * in \n.
 */
public final class Chunks {
  /** The most characters of a row or a header, which is refused before it fills the heap. */
  static final int LIMIT = 32_000_000;

  private static final int LENGTH = 1 << 18;

  /** Some whole lines, and the number of the first. */
  public record Chunk(String text, long firstLine) {}

  /** Parses a chunk, on any thread. */
  public interface Parser<T> {
    T parse(Chunk chunk);
  }

  private final Reader text;
  private final char[] buffer = new char[LENGTH];

  /** The start of a line that one reading did not reach the end of. */
  private final StringBuilder longLine = new StringBuilder();

  private final Deque<Chunk> returned = new ArrayDeque<>();
  private int held;
  private boolean afterReturn;
  private long line = 1;

  public Chunks(Reader text) {
    this.text = text;
  }

  /** The next line without its end, or null. */
  public @Nullable Chunk nextLine() throws IOException {
    Chunk chunk = next();
    if (chunk == null) {
      return null;
    }
    int end = chunk.text().indexOf('\n');
    giveBack(new Chunk(chunk.text().substring(end + 1), chunk.firstLine() + 1));
    return new Chunk(chunk.text().substring(0, end), chunk.firstLine());
  }

  /** Makes some lines the next again. */
  public void giveBack(Chunk chunk) {
    if (!chunk.text().isEmpty()) {
      returned.push(chunk);
    }
  }

  public @Nullable Chunk next() throws IOException {
    if (!returned.isEmpty()) {
      return returned.pop();
    }
    while (true) {
      int count = text.read(buffer, held, LENGTH - held);
      if (count < 0 && held == 0 && longLine.isEmpty()) {
        return null;
      }
      if (count < 0) {
        // The last line gets an end, so that it counts like the others.
        buffer[held] = '\n';
      }
      held += count < 0 ? 1 : count;
      String lines = takeLines();
      if (!lines.isEmpty()) {
        Chunk chunk = new Chunk(lines, line);
        line += lines(lines);

        return chunk;
      }
    }
  }

  /**
   * Takes all whole lines out of the buffer. If there are none, it sets the buffer's text aside.
   */
  private String takeLines() {
    int end = held;
    while (end > 0 && buffer[end - 1] != '\n' && buffer[end - 1] != '\r') {
      end--;
    }
    if (end == 0) {
      requireShort(longLine.append(buffer, 0, held).length());
      held = 0;
      return "";
    }
    // A \r\n may have been cut in two.
    int from = afterReturn && longLine.isEmpty() && buffer[0] == '\n' ? 1 : 0;
    afterReturn = buffer[end - 1] == '\r';
    String lines = withNewlines(new String(buffer, from, end - from));
    lines = longLine.isEmpty() ? lines : longLine + lines;
    longLine.setLength(0);
    held -= end;
    System.arraycopy(buffer, end, buffer, 0, held);
    return lines;
  }

  private static String withNewlines(String text) {
    return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
  }

  public static int lines(String text) {
    int count = 0;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      count++;
    }
    return count;
  }

  /** Parses all that is left, on all cores. */
  public <T> void parseAll(Parser<T> parser, InOrder.Receiver<T> receiver) throws IOException {
    try (InOrder<T> tasks = new InOrder<>(receiver)) {
      for (Chunk chunk = next(); chunk != null; chunk = next()) {
        Chunk own = chunk;
        tasks.submit(() -> parser.parse(own));
      }
      tasks.finish();
    }
  }

  public void skipLines(long count) throws IOException {
    for (long left = count; left > 0; left--) {
      if (nextLine() == null) {
        return;
      }
    }
  }

  static void requireShort(long characters) {
    if (characters > LIMIT) {
      throw new IllegalArgumentException(
          "a row or header is over the limit of 32,000,000 characters: check its line ends and"
              + " quotes.");
    }
  }
}
