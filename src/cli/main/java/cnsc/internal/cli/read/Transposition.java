package cnsc.internal.cli.read;

import static java.util.Objects.requireNonNull;

import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Naming;
import cnsc.internal.host.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Turns a table whose rows are attributes. Its first text column names them, or those of
 * --names-from.
 */
final class Transposition implements RowSink {
  private final Entries entries;
  private final Reading options;
  private final Consumer<String> tell;
  private final List<String> names = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> repeated = new LinkedHashSet<>();
  private Header source = new Header(0, List.of(), new TreeMap<>());
  private List<Integer> naming = List.of();
  private int attributes;
  private int columns;

  Transposition(Entries entries, Reading options, Consumer<String> tell) {
    this.entries = entries;
    this.options = options;
    this.tell = tell;
  }

  @Override
  public void start(Header header) {
    source = header;
    columns = header.width();
    naming =
        options.namesFrom.isEmpty()
            ? header.texts().keySet().stream().limit(1).toList()
            : options.namesFrom.stream().map(header.names()::indexOf).toList();
    if (!options.namesFrom.isEmpty() && naming.contains(-1)) {
      throw new IllegalArgumentException(
          "it has no column '"
              + options.namesFrom.get(naming.indexOf(-1))
              + "': check --names-from.");
    }
    if (naming.isEmpty() && !header.names().isEmpty() && !options.noHeader) {
      tell.accept(
          "Warning: no column of text names the attributes: if '"
              + header.names().get(0)
              + "' holds their ids, give it as --class.");
    }
    header
        .texts()
        .forEach(
            (place, column) -> {
              if (!naming.contains(place) && !options.classes.contains(column.name())) {
                tell.accept(
                    "Warning: the column '"
                        + column.name()
                        + "' is left out: --names-from joins text columns into names.");
              }
            });
  }

  @Override
  public Ready prepare(long line, double weight, Row values, Cells cells) {
    HeldRows.Held held = HeldRows.hold(values, Integer.MAX_VALUE, line, weight);
    int[] places = requireNonNull(held.columns());
    String name =
        naming.stream().map(cells::text).filter(Objects::nonNull).collect(Collectors.joining("_"));
    return () -> {
      for (int t = 0; t < places.length; t++) {
        entries.add(/* row= */ places[t], /* column= */ attributes, held.values()[t]);
        columns = Math.max(columns, places[t] + 1);
      }
      attributes = Header.requireWidth(attributes + 1L);
      if (taken.contains(name)) {
        repeated.add(name);
      }
      if (!naming.isEmpty()) {
        names.add(Naming.unique(name.isEmpty() ? "attribute" + attributes : name, taken));
      }
    };
  }

  int attributes() {
    return attributes;
  }

  int rows() {
    return columns - source.texts().size();
  }

  /** Hands on each numeric column as a row, labelled with its name. */
  void replay(CacheWriter sink) throws IOException {
    if (!repeated.isEmpty()) {
      tell.accept(
          "Warning: "
              + Naming.some(repeated)
              + " of the names repeat, and are told apart by their order alone: --names-from joins"
              + " text columns into names.");
    }
    sink.excuse(source.names());
    sink.start(
        new Header(
            attributes,
            names,
            new TreeMap<>(
                source.names().isEmpty()
                    ? Map.of()
                    : Map.of(-1, new PassedColumn(Naming.unique("row", taken))))));
    entries.replay(
        columns,
        (row, column) -> "a cell",
        (column, values) -> {
          if (!source.texts().containsKey(column)) {
            double[] all = names.isEmpty() ? new double[0] : values.toArray(attributes);
            sink.accept(
                column + 1L,
                1,
                values,
                c ->
                    c < 0
                        ? source.names().get(column)
                        : Double.isNaN(all[c]) ? null : Numbers.text(all[c]));
          }
        });
  }
}
