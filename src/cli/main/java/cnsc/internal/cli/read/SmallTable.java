package cnsc.internal.cli.read;

import cnsc.Atoms;
import cnsc.Nominal;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Choices;
import cnsc.spi.HeldRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of atoms, held whole.
 *
 * @param texts its columns that are not coded
 */
public record SmallTable(Rows rows, List<List<String>> texts) {
  /**
   * Reads a table without any reading option. Its first line is names, even if they are numbers.
   */
  public static SmallTable read(Path file, Terminal terminal) throws IOException {
    Reading reading = new Reading();
    reading.header = true;
    try (Cache cache =
        new FileParser(file, reading, terminal)
            .read(Wanted.all(Choices.Zeros.OBSERVED, Nominal.PASS))) {
      List<List<@Nullable String>> cells = new ArrayList<>();
      HeldRows all = cache.hold(index -> true, cells::add);
      List<List<String>> texts =
          IntStream.range(0, cells.isEmpty() ? 0 : cells.get(0).size())
              .mapToObj(c -> cells.stream().map(row -> Objects.toString(row.get(c), "")).toList())
              .toList();
      return new SmallTable(Rows.fromHost(all), texts);
    }
  }

  public Atoms atoms() {
    return Atoms.fromHost(texts, rows);
  }
}
