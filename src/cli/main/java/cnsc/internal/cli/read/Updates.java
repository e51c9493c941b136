package cnsc.internal.cli.read;

import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.DecimalMark;
import cnsc.internal.files.Dialect;
import cnsc.internal.files.Doubt;
import cnsc.internal.files.Layout;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.Records;
import cnsc.internal.files.Records.Line;
import cnsc.internal.files.Text;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

/** Reads a table of keys and their changes, or of bare keys, each of which counts once. */
public final class Updates {
  private final Layout layout;
  private final boolean bare;

  /** Spaces are part of bare keys, unless most of the first lines are a word and a number. */
  private Updates(Layout layout, List<Line> first) {
    this.layout = layout;
    long pairs =
        first.stream()
            .map(Line::cells)
            .filter(cells -> cells.length == 2 && Arrays.stream(cells).anyMatch(Numbers::isPlain))
            .count();
    bare = layout.width() < 2 || (layout.separator() == ' ' && 2 * pairs < first.size());
  }

  /**
   * The name - is standard input.
   *
   * @param separator as the user gave it, or empty if the first lines are to show it
   */
  public static void read(
      Path file, String separator, Terminal terminal, ObjDoubleConsumer<String> receiver)
      throws IOException {
    Reading reading = new Reading();
    reading.separator = separator;
    Dialect dialect = withoutTitle(reading.dialect().separator());
    try (Reader text = Text.open(terminal.following(file), StandardCharsets.UTF_8)) {
      Records records =
          Records.find(new Chunks(text), reading.separator(file), dialect, terminal::tell);
      Layout layout = records.layout();
      if (layout.separator() == ' ') {
        // Without a width, a bare key such as #java is not taken for a comment.
        Layout anyWidth = new Layout(' ', layout.padded(), false, layout.decimalMark(), 0);
        records = new Records(records.chunks(), anyWidth, dialect);
      }
      List<Line> first = new ArrayList<>();
      for (Chunk chunk; first.size() < 2 && (chunk = records.next()) != null; ) {
        first.addAll(records.lines(chunk));
      }
      Updates updates = new Updates(layout, first);
      if (separator.isEmpty()) {
        updates.requireClearSeparator(first, terminal::tell);
      }
      boolean header = !first.isEmpty() && updates.isHeader(first.get(0), terminal::tell);
      first.stream().skip(header ? 1 : 0).forEach(line -> updates.read(line, receiver));
      records.forEachLine(line -> updates.read(line, receiver));
    } catch (Doubt doubt) {
      throw Text.unreadable(file, new IOException(doubt.withoutOptions(), doubt));
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw Text.unreadable(file, e);
    }
  }

  private void read(Line line, ObjDoubleConsumer<String> receiver) {
    String[] cells = line.cells();
    if (bare && layout.separator() == ' ') {
      receiver.accept(String.join(" ", cells), 1);
      return;
    }
    String change = bare ? "1" : layout.decimalMark().plain(line.cell(1));
    if (!Numbers.isPlain(change)
        || !Arrays.stream(cells).skip(bare ? 1 : 2).allMatch(String::isEmpty)) {
      throw Refusal.format(
          "line %s is not %s: correct or remove it, or set --separator.",
          line.number(), bare ? "a bare key like most others" : "a key and then a plain number");
    }
    receiver.accept(cells[0], Numbers.parse(change));
  }

  /** The header of bare keys would look like one of them, so only the word "key" is one. */
  private boolean isHeader(Line line, Consumer<String> tell) {
    String name = line.cell(bare ? 0 : 1);
    boolean header =
        bare
            ? String.join("", line.cells()).equalsIgnoreCase("key")
            : !Numbers.looksNumeric(name) && !Numbers.isGap(name);
    if (header && !name.equalsIgnoreCase("change")) {
      tell.accept("Line " + line.number() + " is taken for a header.");
    }
    return header;
  }

  /** The line a;1,5 may add 1.5 to the key a, or 5 to the key a;1. And "Route 66" may be a key. */
  private void requireClearSeparator(List<Line> first, Consumer<String> tell) {
    if (bare || layout.separator() == ',' || layout.separator() == '\t') {
      return;
    }
    if (first.stream().allMatch(line -> line.cell(1).contains(","))) {
      throw Refusal.format(
          "either '%s' or ',' may end the keys: set --separator.", layout.separator());
    }
    if (layout.separator() == ' ') {
      tell.accept(
          "A number after a space is taken for a change; --separator , keeps it in the key.");
    }
  }

  /** A first line of one cell may be a key, so no line is left out as a title. */
  private static Dialect withoutTitle(String separator) {
    return new Dialect(
        separator,
        DecimalMark.UNSTATED,
        0,
        true,
        false,
        Set.of(),
        List.of(),
        false,
        Set.of(),
        List.of(),
        false,
        false);
  }
}
