package cnsc.internal.cli.read;

import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.ObjDoubleConsumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads lines of key,change. Those two words may stand above them. */
public final class Updates {
  private Updates() {}

  /** Without a file, it reads standard input. */
  public static void read(
      @Nullable Path file, Terminal terminal, ObjDoubleConsumer<String> receiver)
      throws IOException {
    try (InputStream bytes = file == null ? System.in : terminal.following("Reading", file)) {
      BoundedText text = BoundedText.of(bytes, String.valueOf(file));
      CSVParser parser =
          CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).get().parse(text);
      for (CSVRecord line : parser) {
        text.rowEnded();
        boolean header =
            line.getRecordNumber() == 1 && String.join(",", line).equalsIgnoreCase("key,change");
        if (header || line.stream().allMatch(String::isEmpty)) {
          continue;
        }
        if (line.size() < 2
            || !Numbers.isPlain(line.get(1))
            || !line.stream().skip(2).allMatch(String::isEmpty)) {
          throw new IllegalArgumentException(
              "line "
                  + parser.getCurrentLineNumber()
                  + " is not a key, a comma and a number with a decimal point: mend or remove it.");
        }
        receiver.accept(line.get(0), Numbers.parse(line.get(1)));
      }
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw BoundedText.unreadable(file == null ? "standard input" : "'" + file + "'", e);
    }
  }
}
