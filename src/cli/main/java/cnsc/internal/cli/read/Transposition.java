package cnsc.internal.cli.read;

import cnsc.internal.host.Naming;
import cnsc.internal.host.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns a table whose rows are attributes. Its first text column names them. */
final class Transposition implements RowSink {
  private final Entries entries;
  private final Consumer<String> tell;
  private final List<String> names = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private Header source = new Header(0, List.of(), new TreeMap<>());
  private int rows;
  private int columns;

  Transposition(Entries entries, Consumer<String> tell) {
    this.entries = entries;
    this.tell = tell;
  }

  @Override
  public void start(Header header) {
    source = header;
    columns = header.width();
    header.texts().values().stream()
        .skip(1)
        .forEach(
            column ->
                tell.accept(
                    "Warning: the column '"
                        + column.name()
                        + "' is left out, since only the first text column can name attributes."));
  }

  @Override
  public void accept(long line, double weight, Row values, Cells cells) throws IOException {
    for (int t = 0; t < values.count(); t++) {
      entries.add(/* row= */ values.column(t), /* column= */ rows, values.value(t));
      columns = Math.max(columns, values.column(t) + 1);
    }
    rows = Header.requireWidth(rows + 1L);
    if (!source.texts().isEmpty()) {
      names.add(
          Naming.unique(
              Objects.requireNonNullElse(cells.text(source.texts().firstKey()), "attribute" + rows),
              taken));
    }
  }

  /** Hands on each numeric column as a row, labelled with its name. */
  void replay(RowSink sink) throws IOException {
    sink.start(
        new Header(
            rows,
            names,
            new TreeMap<>(
                source.names().isEmpty()
                    ? Map.of()
                    : Map.of(-1, new PassedColumn(Naming.unique("row", taken))))));
    entries.replay(
        columns,
        (column, values) -> {
          if (!source.texts().containsKey(column)) {
            double[] all = names.isEmpty() ? new double[0] : values.toArray(rows);
            sink.accept(
                column + 1L,
                1,
                values,
                c ->
                    c < 0
                        ? source.names().get(column)
                        : Double.isNaN(all[c]) ? null : String.valueOf(all[c]));
          }
        });
  }
}
