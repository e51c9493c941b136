package cnsc.internal.cli.read;

import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Dialect;
import cnsc.internal.files.FormulaGuard;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.Records;
import cnsc.internal.files.Text;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A row and an attribute, as the user wrote them. */
public record Cell(String row, String attribute) {

  /** The first two columns of a CSV or TSV file with a header. */
  public static List<Cell> read(Path file, Terminal terminal) throws IOException {

    List<Cell> cells = new ArrayList<>();
    try (Reader text = Text.open(terminal.following(file), StandardCharsets.UTF_8)) {
      Records.find(new Chunks(text), new Reading().separator(file), Dialect.DEFAULT, terminal::tell)
          .forEachLine(line -> cells.add(of(line, cells.isEmpty())));
      return cells.stream().skip(1).toList();
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw Text.unreadable(file, e);
    }
  }

  private static Cell of(Records.Line line, boolean isHeader) {
    String[] texts = line.cells();
    if (texts.length < 2 || (isHeader && Numbers.isPlain(texts[0]))) {
      throw Refusal.format(
          "line %s does not suit: give a header such as row,attribute, then those two on each"
              + " line.",
          line.number());
    }
    return new Cell(FormulaGuard.remove(texts[0]), FormulaGuard.remove(texts[1]));
  }
}
