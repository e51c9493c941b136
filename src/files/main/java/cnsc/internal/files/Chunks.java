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

  private final Reader text;
  private final char[] buffer = new char[LENGTH];

  private final Deque<Chunk> returned = new ArrayDeque<>();

  /** What has been read of a line whose end is yet to come. */
  private final StringBuilder unfinished = new StringBuilder();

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

  /** The next lines, or null. The last line gets an end, so that it counts like the others. */
  public @Nullable Chunk next() throws IOException {
    if (!returned.isEmpty()) {
      return returned.pop();
    }
    for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
      // A return at the buffer's end may be half of a line's end.
      int end = buffer[count - 1] == '\r' ? count - 1 : count;
      while (end > 0 && buffer[end - 1] != '\n' && buffer[end - 1] != '\r') {
        end--;
      }
      Chunk chunk = end == 0 ? null : take(new String(buffer, 0, end));
      requireShort(unfinished.append(buffer, end, count - end).length());
      if (chunk != null) {
        return chunk;
      }
    }
    return unfinished.isEmpty() ? null : take("\n");
  }

  private Chunk take(String upToLineEnd) {
    String lines = unfinished.toString().concat(upToLineEnd);
    unfinished.setLength(0);
    Chunk chunk =
        new Chunk(
            lines.indexOf('\r') < 0 ? lines : lines.replace("\r\n", "\n").replace('\r', '\n'),
            line);
    line += lines(chunk.text());
    return chunk;
  }

  public static int lines(String text) {
    int count = 0;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      count++;
    }
    return count;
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
