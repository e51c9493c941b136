package cnsc.internal.cli.read;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Dialect;
import cnsc.internal.files.Layout;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.Records;
import cnsc.internal.files.Text;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjDoubleConsumer;

/** Reads lines of key,change. Those two words may stand above them. */
public final class Updates {
  private Updates() {}

  /** The name - is standard input. */
  public static void read(Path file, Terminal terminal, ObjDoubleConsumer<String> receiver)
      throws IOException {

    AtomicBoolean first = new AtomicBoolean(true);
    try (Reader text = Text.open(terminal.following(file), StandardCharsets.UTF_8)) {
      new Records(new Chunks(text), Layout.fixed(',', 0), Dialect.DEFAULT)
          .forEachLine(
              line -> {
                String[] cells = line.cells();
                if (first.getAndSet(false)
                    && String.join(",", cells).equalsIgnoreCase("key,change")) {
                  return;
                }
                if (!Numbers.isPlain(line.cell(1))
                    || !Arrays.stream(cells).skip(2).allMatch(String::isEmpty)) {
                  throw Refusal.format(
                      "line %s is not a key, a comma and a number with a decimal point: mend or"
                          + " remove it.",
                      line.number());
                }
                receiver.accept(cells[0], Numbers.parse(cells[1]));
              });
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw Text.unreadable(file, e);
    }
  }
}
