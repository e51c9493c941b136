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
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weka.core.Utils;

/**
 * The records of delimited text, which may span lines. It cuts chunks between them, blanks
 * comments, and brings quotes into the form of RFC 4180, for FastCSV to parse.
 */
public record Records(Chunks chunks, Layout layout, Dialect options) {

  /** Weka writes CSV with single quotes and backslashes. Any other apostrophe is text. */
  private static final Pattern WEKA_QUOTED = Pattern.compile("'((?:[^'\"\\\\\n]++|\\\\.)*+)'");

  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"");

  /** As R writes it, where a backslash may stand before a quote. */
  private static final Pattern ESCAPED = Pattern.compile("\"((?:\\\\\"|\"\"|[^\"])*+)\"");

  /** A record as text. */
  public record Line(long number, String[] cells) {
    /** A cell, which is empty if the line ends before it. */
    public String cell(int column) {
      return column < cells.length ? cells[column] : "";
    }
  }

  /** Takes the cells of one record after another, and makes something of each. */
  abstract static class Handler<T> extends CsvCallbackHandler<Optional<T>> {
    private long linesBefore;
    private long line;
    private int cells;

    abstract void cell(long line, int column, char[] buffer, int offset, int length);

    /** Ends a record and returns what was made of it, or null to leave the record out. */
    abstract @Nullable T end(long line, int cells);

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
      cell(line, cells++, buffer, offset, length);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}

    @Override
    protected Optional<T> buildRecord() {
      return cells == 0 ? Optional.empty() : Optional.ofNullable(end(line, cells));
    }
  }

  /** Finds a table's layout, and moves to its first line. See {@link Layout#find}. */
  public static Records find(Chunks chunks, char usual, Dialect options, Consumer<String> tell)
      throws IOException {
    return new Records(chunks, Layout.find(chunks, usual, options, tell), options);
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
        && ("\"'" + Layout.MARKS).chars().allMatch(letter -> text.indexOf(letter) < 0);
  }

  /** Copies a cell with the character that ends it, and returns the place after that. */
  private int copyCell(StringBuilder text, int from, StringBuilder out, long firstLine)
      throws IOException {
    int start = afterSpaces(text, from);
    MatchResult quotes = quotesAt(text, start);
    int at = start;
    if (quotes != null && enclosesCell(text, quotes)) {
      out.append('"').append(content(quotes).replace("\"", "\"\"")).append('"');
      at = layout.padded() ? quotes.end() : afterSpaces(text, quotes.end());
    } else {
      while (!endsCell(text.charAt(at))) {
        at++;
      }
      if (text.charAt(start) != '"') {
        out.append(text, start, at);
      } else if (layout.bareQuotes()) {
        out.append('"').append(text.substring(start, at).replace("\"", "\"\"")).append('"');
      } else {
        throw strayQuote(firstLine + Chunks.lines(out.toString()), quotes != null);
      }
    }
    if (layout.padded() && text.charAt(afterSpaces(text, at)) == '\n') {
      at = afterSpaces(text, at);
    }
    out.append(text.charAt(at));
    return at + 1;
  }

  /** Finds a pair of quotes with their content. The text gets further chunks until they close. */
  private @Nullable MatchResult quotesAt(StringBuilder text, int opening) throws IOException {
    if (text.charAt(opening) == '\'') {
      Matcher quotes = WEKA_QUOTED.matcher(text).region(opening, text.length());
      return quotes.lookingAt() ? quotes : null;
    }
    while (text.charAt(opening) == '"') {
      Pattern quoted = options.escape() ? ESCAPED : QUOTED;
      Matcher quotes = quoted.matcher(text).region(opening, text.length());
      if (quotes.lookingAt()) {
        return quotes;
      }
      Chunk more = quotes.hitEnd() && text.length() - opening < Chunks.LIMIT ? chunks.next() : null;
      if (more == null) {
        return null;
      }
      text.append(more.text());
    }
    return null;
  }

  private String content(MatchResult quotes) {
    if (quotes.group().startsWith("'")) {
      return Utils.unbackQuoteChars(quotes.group(1));
    }
    return (options.escape() ? quotes.group(1).replace("\\\"", "\"\"") : quotes.group(1))
        .replace("\"\"", "\"");
  }

  /**
   * Whether quotes close at a cell's end. Where a quote may be text, two that take in a line's end
   * and a whole row's separators belong to different rows.
   */
  private boolean enclosesCell(StringBuilder text, MatchResult quotes) {
    boolean holdsRow =
        layout.bareQuotes()
            && layout.width() > 1
            && quotes.group().contains("\n")
            && layout.cells(quotes.group()) >= layout.width();
    return !holdsRow
        && endsCell(text.charAt(layout.padded() ? quotes.end() : afterSpaces(text, quotes.end())));
  }

  private boolean endsCell(char letter) {
    return letter == layout.separator() || letter == '\n';
  }

  private static IllegalArgumentException strayQuote(long line, boolean closes) {
    return closes
        ? new Doubt(
            "line " + line + " goes on after a closing quote",
            "double each quote within quoted text",
            "set --separator, or --escape if such quotes are written \\\", as R does")
        : new IllegalArgumentException(
            "the quote that opens in line " + line + " never closes: correct it.");
  }

  private int afterSpaces(StringBuilder text, int from) {
    int at = from;
    while ((layout.padded() || text.charAt(at) != layout.separator())
        && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
      at++;
    }
    return at;
  }

  /** A chunk's records as trimmed text, without those whose cells are all empty. */
  public List<Line> lines(Chunk chunk) {
    List<String> texts = new ArrayList<>();
    return parse(
        chunk,
        new Handler<Line>() {
          @Override
          void cell(long line, int column, char[] buffer, int offset, int length) {
            texts.add(new String(buffer, offset, length).trim());
          }

          @Override
          @Nullable Line end(long line, int count) {
            Line whole = new Line(line, texts.toArray(String[]::new));
            texts.clear();
            return Arrays.stream(whole.cells()).allMatch(String::isEmpty) ? null : whole;
          }
        });
  }

  /** Hands over all that is left, as {@link #lines} gives it. */
  public void forEachLine(IoConsumer<Line> receiver) throws IOException {
    for (Chunk chunk = next(); chunk != null; chunk = next()) {
      for (Line line : lines(chunk)) {
        receiver.accept(line);
      }
    }
  }

  /** May run on any thread. No string is made for a cell. */
  <T> List<T> parse(Chunk chunk, Handler<T> handler) {
    List<T> results = new ArrayList<>();
    handler.linesBefore = chunk.firstLine() - 1;
    try {
      CsvReader.builder()
          .fieldSeparator(layout.separator())
          .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
          .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
          .maxBufferSize(2 * Chunks.LIMIT + 1)
          .build(handler, chunk.text())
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
}
