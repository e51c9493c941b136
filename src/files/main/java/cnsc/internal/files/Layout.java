package cnsc.internal.files;

import cnsc.internal.files.Chunks.Chunk;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * How a delimited file sets out its table.
 *
 * @param padded whether a run of spaces is one separator
 * @param bareQuotes whether a quote that does not enclose a cell is text, as in TSV
 * @param width the usual number of cells in a line, or 0 if it is not known
 */
public record Layout(
    char separator, boolean padded, boolean bareQuotes, DecimalMark decimalMark, int width) {
  /** What starts a comment in the files of most tools, and in those of GEO. */
  static final String MARKS = "#!^";

  private static final String SEPARATORS = "\t;,| ";

  /** So many lines outnumber any title, and show how numbers are written. */
  private static final int SAMPLE_LINES = 200;

  /** Bounds the time and the heap that the first lines of a wide table take. */
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  /** The layout of a format that has only one. */
  public static Layout fixed(char separator, int width) {
    return new Layout(separator, false, separator == '\t', DecimalMark.UNSTATED, width);
  }

  /**
   * Finds what the options leave open from a file's first lines, and moves past the lines above the
   * table.
   *
   * @param usual the separator that the file's name implies, which wins a tie
   */
  static Layout find(Chunks chunks, char usual, Dialect options, Consumer<String> tell)
      throws IOException {
    chunks.skipLines(options.skip());
    Chunk sample = sample(chunks, options);

    Splitting best = new Splitting(sample.text(), usual, options);
    for (char other : (options.separator().isEmpty() ? SEPARATORS : "").toCharArray()) {
      if (other != usual && sample.text().indexOf(other) >= 0) {
        Splitting rival = new Splitting(sample.text(), other, options);
        best = rival.beats(best) ? rival : best;
      }
    }
    chunks.giveBack(sample);
    chunks.skipLines(best.linesAbove());
    if (best.linesAbove() > 0) {
      tell.accept(
          "The table starts in line "
              + (sample.firstLine() + best.linesAbove())
              + "; the lines above it are left out.");
    }
    Layout layout = best.layout();
    if (layout.decimalMark != options.decimalMark()) {
      tell.accept("Commas in numbers are taken for decimal commas.");
    }
    Chunk header = options.noHeader() ? null : chunks.next();
    if (header != null) {
      // NumPy writes "# " before the header. In "# of rooms" the mark is part of the name.
      String mark =
          layout.separator == ' '
              ? "\\A# +"
              : "\\A# +(?!of )(?=[^" + Pattern.quote("" + layout.separator) + "])";
      chunks.giveBack(new Chunk(header.text().replaceFirst(mark, ""), header.firstLine()));
    }
    return layout;
  }

  /** Takes the first lines. Comments do not count, as GEO writes hundreds of long ones. */
  private static Chunk sample(Chunks chunks, Dialect options) throws IOException {
    StringBuilder text = new StringBuilder();
    long first = 0;
    int lines = 0;
    long characters = 0;
    while (lines < SAMPLE_LINES
        && (lines < 2 || characters < SAMPLE_CHARACTERS)
        && text.length() < Chunks.LIMIT) {
      Chunk next = chunks.nextLine();
      if (next == null) {
        break;
      }
      String line = next.text();
      first = text.isEmpty() ? next.firstLine() : first;
      text.append(line).append('\n');
      if (!line.isBlank() && !options.isComment(line) && (lines > 0 || !isMarked(line))) {
        lines++;
        characters += line.length();
      }
    }
    return new Chunk(text.toString(), first);
  }

  static boolean isMarked(String line) {
    return !line.isEmpty() && MARKS.indexOf(line.charAt(0)) >= 0;
  }

  /**
   * Whether a line within the table is a comment. An id may start with a mark too, so the line must
   * not have the shape of a row.
   */
  boolean isComment(String line) {
    if (width < 2 || !isMarked(line)) {
      return false;
    }
    long cells = cells(line.replaceAll("\"[^\"]*\"", ""));
    return cells == 1 || (line.startsWith("# ") && (cells != width || separator == ' '));
  }

  /** The number of pieces into which the separators cut some text. */
  long cells(String text) {
    return 1 + text.chars().filter(letter -> letter == separator).count();
  }
}
