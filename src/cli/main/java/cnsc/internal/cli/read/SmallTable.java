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
import cnsc.spi.MutationKinds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file of atoms, held whole.
 *
 * @param names each row's first text, or none
 */
public record SmallTable(Rows rows, List<String> names) {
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
      List<String> names =
          cells.stream().filter(texts -> !texts.isEmpty()).map(SmallTable::name).toList();
      return new SmallTable(Rows.fromHost(all), names);
    }
  }

  /** A kind of mutation may take two columns. */
  private static String name(List<@Nullable String> texts) {
    String joined = texts.stream().limit(2).map(String::valueOf).collect(Collectors.joining("_"));
    return MutationKinds.isJoined(joined) ? joined : Objects.toString(texts.get(0), "");
  }

  public Atoms atoms() {
    return Atoms.of(names, rows);
  }
}
