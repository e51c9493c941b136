package cnsc.internal.cli.text;

import static java.util.Objects.requireNonNull;

import cnsc.Guess;
import cnsc.internal.cli.cache.CacheWriter;
import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Header;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.files.Records.Line;
import cnsc.internal.files.RowSink;
import cnsc.spi.HeldRows;
import cnsc.spi.MutationKinds;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.guess.TotalsColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table whose rows are attributes. Its first column of text or of ids names them, or those
 * of --names-from.
 */
public final class Transposition implements RowSink {
  private final Entries entries;
  private final Reading options;
  private final Consumer<String> tell;
  private final List<Label> labels = new ArrayList<>();

  private Header source = new Header(0, List.of(), new TreeMap<>());

  /** The columns that describe the attributes: those of text, then those of numeric ids. */
  private List<Integer> describing = List.of();

  private List<Integer> naming = List.of();
  private List<Line> annotations = List.of();
  private int attributes;
  private int columns;

  /** An attribute's name, and that name with the rest of its line's description behind it. */
  private record Label(String name, String full) {}

  public Transposition(Entries entries, Reading options, Consumer<String> tell) {
    this.entries = entries;
    this.options = options;
    this.tell = tell;
  }

  @Override
  public void start(Header header) {
    source = header;
    columns = header.width();
    List<Integer> ids = header.aside().columns().stream().sorted().toList();
    describing = Stream.concat(header.texts().keySet().stream(), ids.stream()).toList();
    naming =
        options.namesFrom.isEmpty()
            ? describing.stream().limit(1).toList()
            : options.namesFrom.stream().map(header.names()::indexOf).toList();
    if (!options.namesFrom.isEmpty() && naming.contains(-1)) {
      String absent = options.namesFrom.get(naming.indexOf(-1));
      throw Refusal.format("it has no column '%s': check --names-from.", absent);
    }
    if (naming.isEmpty() && !header.names().isEmpty() && !options.noHeader) {
      tell.accept(
          "No column names the attributes, so every column is a row, from '"
              + header.names().get(0)
              + "' on.");
    } else if (!ids.isEmpty()) {
      List<String> names = ids.stream().map(header.names()::get).toList();
      tell.accept("These columns hold ids, and do not become rows: " + Reading.some(names) + ".");
    }
  }

  @Override
  public Ready prepare(long line, double weight, Row values, Cells cells) {
    HeldRows.Held held = HeldRows.hold(values, Integer.MAX_VALUE, line, weight);
    int[] places = requireNonNull(held.columns());
    Label label = new Label(joined(naming, cells), joined(describing, cells));
    return () -> {
      for (int t = 0; t < places.length; t++) {
        entries.add(/* row= */ places[t], /* column= */ attributes, held.values()[t]);
        columns = Math.max(columns, Header.requireWidth(places[t] + 1L));
      }
      attributes = Header.requireWidth(attributes + 1L);
      if (!naming.isEmpty()) {
        labels.add(label);
      }
    };
  }

  private static String joined(List<Integer> places, Cells cells) {
    return places.stream()
        .map(cells::text)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("_"));
  }

  /** Names that repeat get their full descriptions, unless a model knows them without. */
  private List<String> names(Wanted wanted) {
    Map<String, Long> counts =
        labels.stream().collect(Collectors.groupingBy(Label::name, Collectors.counting()));
    Set<String> known = new HashSet<>(wanted.schemaFor(List.of()).columnNames());
    Set<String> taken = new HashSet<>();
    Set<String> repeated = new LinkedHashSet<>();
    List<String> names = new ArrayList<>();
    for (Label label : labels) {
      boolean suffices =
          (counts.getOrDefault(label.name(), 0L) == 1 && !MutationKinds.isJoined(label.full()))
              || known.contains(label.name())
              || !options.namesFrom.isEmpty();
      String name = suffices ? label.name() : label.full();
      if (taken.contains(name)) {
        repeated.add(name);
      }
      names.add(Naming.unique(name.isEmpty() ? "attribute" + (names.size() + 1) : name, taken));
    }
    if (!repeated.isEmpty()) {
      tell.accept(
          "Warning: "
              + Naming.some(repeated)
              + " of the names repeat, and are told apart by their order alone.");
    }
    return names;
  }

  /** Takes lines that have a name, and then a label for each of the columns that become rows. */
  void describeRows(List<Line> lines) {
    annotations = lines;
  }

  /** The columns beside the attributes: the rows' names, then their annotations. */
  private SortedMap<Integer, PassedColumn> texts(List<String> names) {
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    Set<String> taken = new HashSet<>(names);
    for (int t = 0; t <= annotations.size() && !source.names().isEmpty(); t++) {
      String name = t == 0 ? "row" : annotations.get(t - 1).cells()[0];
      texts.put(t - annotations.size() - 1, new PassedColumn(Naming.unique(name, taken)));
    }
    return texts;
  }

  /** A row's cell in one of {@link #texts}. GCT writes a gap as na. */
  private @Nullable String text(int place, int column) {
    if (place < -annotations.size()) {
      return source.names().get(column);
    }
    String cell = annotations.get(place + annotations.size()).cell(column);
    return cell.isEmpty() || cell.equals("na") || options.missing.contains(cell) ? null : cell;
  }

  int attributes() {
    return attributes;
  }

  public int rows() {
    return columns - describing.size();
  }

  /** The attribute that a line of totals becomes, if there is one. */
  private OptionalInt totals() throws IOException {
    TotalsColumn totals = new TotalsColumn(attributes);
    entries.replay(
        columns,
        (column, values) -> {
          if (!describing.contains(column)) {
            totals.add(values);
          }
        });
    return totals.find();
  }

  /** Hands on each numeric column as a row, labelled with its name. */
  public void replay(CacheWriter sink) throws IOException {
    List<String> names = names(sink.wanted());
    sink.excuse(source.names());
    Header header = new Header(attributes, names, texts(names));
    OptionalInt totals =
        names.isEmpty() || sink.wanted().totals() == Guess.NONE ? OptionalInt.empty() : totals();

    sink.start(
        totals.isEmpty()
            ? header
            : header.with(new Header.Aside(Set.of(totals.getAsInt()), "totals")));
    entries.replay(
        columns,
        (column, values) -> {
          if (!describing.contains(column)) {
            double[] all = names.isEmpty() ? new double[0] : values.toArray(attributes);
            sink.accept(
                column + 1L,
                1,
                values,
                c -> c < 0 ? text(c, column) : Double.isNaN(all[c]) ? null : Numbers.text(all[c]));
          }
        });
  }
}
