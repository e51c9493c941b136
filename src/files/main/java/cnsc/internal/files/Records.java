package cnsc.internal.files;

import cnsc.internal.files.Chunks.Chunk;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The records of delimited text, which may span lines. It cuts chunks between them, blanks
 * comments, and brings quotes into the form of RFC 4180, for FastCSV to parse.
 */
public final class Records {
  private static final int LONGEST_QUOTE = 32_000_000;

  /** A record as text. */
  public record Line(long number, String[] cells) {}

  /** Takes the cells of one record after another, and makes something of each. */
  interface Handler<T> {
    void cell(long line, int column, char[] buffer, int offset, int length);

    /** Ends a record and returns what was made of it, or null to leave the record out. */
    @Nullable T end(long line, int cells);
  }

  private final Chunks chunks;
  private final char separator;
  private final Layout layout;
  private final Dialect options;

  public Records(Chunks chunks, Layout layout, Dialect options) {
    this.chunks = chunks;
    this.layout = layout;
    this.separator = layout.separator();
    this.options = options;
  }

  public Layout layout() {
    return layout;
  }

  /** The next records, or null. */
  public @Nullable Chunk next() throws IOException {
    Chunk chunk = chunks.next();
    if (chunk == null || isPlain(chunk.text())) {
      return chunk;
    }
    StringBuilder text = new StringBuilder(chunk.text());
    StringBuilder out = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int end = text.indexOf("\n", at);
      String line = text.substring(at, end);
      at = options.isComment(line) || layout.isComment(line) ? end : at;
      do {
        at = copyCell(text, at, out, chunk.firstLine());
      } while (text.charAt(at - 1) != '\n');
    }
    return new Chunk(out.toString(), chunk.firstLine());
  }

  /** Whether FastCSV can take the text as it is. */
  private boolean isPlain(String text) {
    return !layout.padded()
        && options.comments().isEmpty()
        && ('"' + Layout.MARKS).chars().allMatch(letter -> text.indexOf(letter) < 0);
  }

  /** Copies a cell with the character that ends it, and returns the place after that. */
  private int copyCell(StringBuilder text, int from, StringBuilder out, long firstLine)
      throws IOException {
    int at = afterSpaces(text, from);
    if (text.charAt(at) == '"' && (separator != '\t' || enclosesCell(text, at))) {
      at = copyQuoted(text, at, out, firstLine);
      at = layout.padded() ? at : afterSpaces(text, at);
      if (text.charAt(at) != separator && text.charAt(at) != '\n') {
        throw new IllegalArgumentException(
            "line "
                + (firstLine + Chunks.lines(out.toString()))
                + " goes on after a closing quote: set --separator (space, ';' or tab), or --escape"
                + " if quotes in text are written \\\", as R does.");
      }
    } else {
      int start = at;
      while (text.charAt(at) != separator && text.charAt(at) != '\n') {
        at++;
      }
      if (text.charAt(start) == '"') {
        out.append('"').append(text.substring(start, at).replace("\"", "\"\"")).append('"');
      } else {
        out.append(text, start, at);
      }
    }
    if (layout.padded() && text.charAt(afterSpaces(text, at)) == '\n') {
      at = afterSpaces(text, at);
    }
    out.append(text.charAt(at));
    return at + 1;
  }

  /**
   * Whether a quote in TSV closes at a cell's end, without taking in a line's end and a whole row's
   * tabs.
   */
  private boolean enclosesCell(StringBuilder text, int opening) throws IOException {
    int tabs = 0;
    boolean spansLines = false;
    for (int at = opening + 1; at - opening <= LONGEST_QUOTE && reaches(text, at); at++) {
      char letter = text.charAt(at);
      if (isEscapedQuote(text, at)) {
        at++;
      } else if (letter == '"') {
        char next = text.charAt(afterSpaces(text, at + 1));
        return next == '\t' || next == '\n';
      }
      tabs += letter == '\t' ? 1 : 0;
      spansLines |= letter == '\n';
      if (spansLines && tabs >= Math.max(1, layout.width() - 1)) {
        return false;
      }
    }
    return false;
  }

  private boolean isEscapedQuote(StringBuilder text, int at) {
    char letter = text.charAt(at);
    return (letter == '"' || (letter == '\\' && options.escape())) && text.charAt(at + 1) == '"';
  }

  /**
   * Appends the next chunk if a place lies just beyond the text, and tells if the text then has
   * that place.
   */
  private boolean reaches(StringBuilder text, int at) throws IOException {
    Chunk more = at == text.length() ? chunks.next() : null;
    if (more != null) {
      text.append(more.text());
    }
    return at < text.length();
  }

  private int copyQuoted(StringBuilder text, int opening, StringBuilder out, long firstLine)
      throws IOException {
    int before = out.length();
    out.append('"');
    for (int at = opening + 1; ; at++) {
      if (at - opening > LONGEST_QUOTE || !reaches(text, at)) {
        throw new IllegalArgumentException(
            "the quote that opens in line "
                + (firstLine + Chunks.lines(out.substring(0, before)))
                + " never closes: mend it.");
      }
      char letter = text.charAt(at);
      if (isEscapedQuote(text, at)) {
        out.append("\"\"");
        at++;
      } else if (letter == '"') {
        out.append('"');
        return at + 1;
      } else {
        out.append(letter);
      }
    }
  }

  private int afterSpaces(StringBuilder text, int from) {
    int at = from;
    while ((layout.padded() || text.charAt(at) != separator)
        && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
      at++;
    }
    return at;
  }

  /** A chunk's records as trimmed text, without the empty lines. */
  public List<Line> lines(Chunk chunk) {
    List<String> cells = new ArrayList<>();
    return parse(
        chunk,
        new Handler<Line>() {
          @Override
          public void cell(long line, int column, char[] buffer, int offset, int length) {
            cells.add(new String(buffer, offset, length).trim());
          }

          @Override
          public Line end(long line, int count) {
            Line whole = new Line(line, cells.toArray(String[]::new));
            cells.clear();
            return whole;
          }
        });
  }

  /** Hands over all that is left, as {@link #lines} gives it, but for records of empty cells. */
  public void forEachLine(InOrder.Receiver<Line> receiver) throws IOException {
    for (Chunk chunk = next(); chunk != null; chunk = next()) {
      for (Line line : lines(chunk)) {
        if (!Arrays.stream(line.cells()).allMatch(String::isEmpty)) {
          receiver.accept(line);
        }
      }
    }
  }

  /** May run on any thread. No string is made for a cell. */
  <T> List<T> parse(Chunk chunk, Handler<T> handler) {
    List<T> results = new ArrayList<>();
    try {
      CsvReader.builder()
          .fieldSeparator(separator)
          .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
          .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
          .maxBufferSize(2 * LONGEST_QUOTE + 1)
          .build(new Callback<>(chunk.firstLine() - 1, handler), chunk.text())
          .forEach(result -> result.ifPresent(results::add));
    } catch (CsvParseException e) {
      // The library wraps what a handler throws, and even a full heap.
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof IllegalArgumentException own
          ? own
          : new IllegalArgumentException(e.getMessage(), e);
    }
    return results;
  }

  private static final class Callback<T> extends CsvCallbackHandler<Optional<T>> {
    private final long linesBefore;
    private final Handler<T> handler;
    private long line;
    private int cells;

    Callback(long linesBefore, Handler<T> handler) {
      this.linesBefore = linesBefore;
      this.handler = handler;
    }

    @Override
    protected RecordType getRecordType() {
      return cells == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return cells;
    }

    @Override
    protected void beginRecord(long startingLine) {
      line = linesBefore + startingLine;
      cells = 0;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      handler.cell(line, cells++, buffer, offset, length);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}

    @Override
    protected Optional<T> buildRecord() {
      return cells == 0 ? Optional.empty() : Optional.ofNullable(handler.end(line, cells));
    }
  }
}
