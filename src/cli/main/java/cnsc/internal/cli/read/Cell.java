package cnsc.internal.cli.read;

import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A row and an attribute, as the user wrote them. */
public record Cell(String row, String attribute) {
  /** The first two columns of a CSV or TSV file with a header. */
  public static List<Cell> read(Path file, Terminal terminal) throws IOException {
    try (InputStream bytes = terminal.following("Reading", file)) {
      BoundedText text = BoundedText.of(bytes, file.toString());
      char separator = file.toString().matches("(?is).*\\.(tsv|tab|txt)(\\.gz)?") ? '\t' : ',';
      CSVParser parser =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter(separator)
              .setIgnoreSurroundingSpaces(true)
              .get()
              .parse(text);
      List<Cell> cells = new ArrayList<>();
      for (CSVRecord line : parser) {
        text.rowEnded();
        if (line.size() < 2 || (line.getRecordNumber() == 1 && Numbers.isPlain(line.get(0)))) {
          throw new IllegalArgumentException(
              "line "
                  + parser.getCurrentLineNumber()
                  + " does not suit: give a header such as row,attribute, then those two on each"
                  + " line.");
        }
        if (line.getRecordNumber() > 1) {
          cells.add(new Cell(line.get(0), line.get(1)));
        }
      }
      return cells;
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw BoundedText.unreadable("'" + file + "'", e);
    }
  }
}
