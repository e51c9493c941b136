package cnsc.internal.cli.cache;

import cnsc.Units;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.files.RowSink;
import cnsc.spi.Choices.Zeros;
import cnsc.spi.Matching;
import cnsc.spi.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Checks each row, and writes its coded values and its passed cells to a spool. */
public final class CacheWriter implements RowSink {
  private final Spool spool;
  private final Reading options;
  private final Wanted wanted;
  private final Set<String> classes;
  private final boolean hasNumberMarks;
  private Header header = new Header(0, List.of(), new TreeMap<>());
  private ColumnRoles columns;
  private @Nullable UsedColumns used;
  private long unknownValues;
  private int widest;
  private long rows;
  private long entries;
  private final List<String> guesses = new ArrayList<>();
  private Zeros zeros;
  private @Nullable Units units;
  private @Nullable Pixels pixels;

  public CacheWriter(Spool spool, Reading options, Wanted wanted) {
    this.spool = spool;
    this.options = options;
    this.wanted = wanted;
    zeros = Objects.requireNonNullElse(wanted.zeros(), Zeros.OBSERVED);
    classes = new HashSet<>(options.classes);
    columns = new ColumnRoles(header, Set.of(), new Reading(), Wanted.all(zeros, null));
    hasNumberMarks = options.parseNumberMarks();
  }

  public Wanted wanted() {
    return wanted;
  }

  /** Says what the cells are that the file does not list. */
  public void noteZeros(Zeros meaning) {
    zeros = meaning;
  }

  /** Adds a line for the model's summary, on what the input was taken for. */
  public void noteGuess(String line) {
    guesses.add(line);
  }

  /** Says what the file's comment calls the units of its codes. */
  public void noteUnits(@Nullable Units stated) {
    units = stated;
  }

  /** Says that the rows are pictures. */
  public void notePixels(Pixels shape) {
    pixels = shape;
  }

  /** Says that --class may name these columns, which the rows no longer have. */
  public void excuse(List<String> names) {
    classes.removeAll(new HashSet<>(names));
  }

  @Override
  public void start(Header found) {
    header = withUsedColumns(found);
    for (String name : classes) {
      if (!header.names().contains(name)
          && header.texts().values().stream().noneMatch(text -> text.name().equals(name))) {
        throw new IllegalArgumentException(
            "it has no column '" + name + "': check the name of the class.");
      }
    }
    if (header.width() == 0 && !options.columns.isEmpty()) {
      throw new IllegalArgumentException(
          "its format does not say how many columns it has: leave out --columns.");
    }
    // Rows that do not say how wide they are have as many columns as the model.
    Header sized =
        header.width() > 0 ? header : new Header(wanted.width(), List.of(), header.texts());
    columns = new ColumnRoles(sized, classes, options, wanted);
    if (header.width() == 0 && options.isGap(0)) {
      throw new IllegalArgumentException(
          "its rows do not say how many zeros they have: use --zeros missing in place of --missing"
              + " 0.");
    }
  }

  /** Settles the header of a sparse file without names, of which only some columns may be used. */
  private Header withUsedColumns(Header found) {
    if (!found.names().isEmpty()
        || (found.width() > 0 && found.listing() == Header.Listing.CELLS)
        || !options.columns.isEmpty()
        || options.isGap(0)) {
      return found;
    }
    used = used == null ? UsedColumns.namedBy(wanted.schemaFor(List.of()).columnNames()) : used;
    if (used != null) {
      return used.header(found.texts());
    }
    if (wanted.width() == 0 && found.width() > UsedColumns.WIDEST_KEPT) {
      widest = found.width();
      return new Header(0, List.of(), found.texts());
    }
    return found;
  }

  @Override
  public Ready prepare(long line, double weight, Row values, Cells cells) {
    List<@Nullable String> texts = new ArrayList<>();
    columns.passed().keySet().forEach(column -> texts.add(cells.text(column)));
    int unknown = used == null ? 0 : used.renumber(values);
    int extent = values.count() == 0 ? 0 : values.column(values.count() - 1) + 1;
    if (hasNumberMarks) {
      markGaps(values);
    }
    columns.store(values, cells);
    ByteBuffer bytes = RowBytes.of(line, weight, values, texts);
    return () -> {
      Iterator<@Nullable String> cell = texts.iterator();
      columns.passed().values().forEach(column -> column.note(cell.next()));
      unknownValues += unknown;

      entries += RowBytes.count(bytes, 0);
      spool.room(bytes.remaining()).put(bytes);
      widest = Math.max(widest, extent);
      rows++;
    };
  }

  /**
   * A mark such as -999 counts by its value, however it is spelt; 0 also marks what is not listed.
   */
  private void markGaps(Row row) {
    if (!row.isDense() && options.isGap(0)) {
      row.makeDense(header.width());
    }
    double[] values = row.values();
    for (int t = 0; t < row.count(); t++) {
      values[t] = options.isGap(values[t]) ? Double.NaN : values[t];
    }
  }

  /** Whether rows of this extent may have too many columns to hold a number for each. */
  private boolean isVeryWide(int extent) {
    return header.width() == 0 && wanted.width() == 0 && extent > UsedColumns.WIDEST_KEPT;
  }

  /** The columns for which some stored row lists a value. */
  private Set<Integer> filledColumns() throws IOException {
    Set<Integer> filled = new HashSet<>();
    Row row = new Row();
    spool.readAll(
        in -> {
          RowBytes.read(in, in.position(), row);
          IntStream.range(0, row.count()).forEach(t -> filled.add(row.column(t)));
          RowBytes.texts(in, columns.passed().size());
        });
    return filled;
  }

  /** Stores the rows again, with only the columns that they use. */
  private Cache narrowed(UsedColumns kept, String placeWord, Consumer<String> tell)
      throws IOException {
    try (spool) {
      CacheWriter narrow = new CacheWriter(spool.another(), options, wanted);
      narrow.used = kept;
      narrow.units = units;
      narrow.start(header);
      List<Integer> places = List.copyOf(columns.passed().keySet());
      Row row = new Row();
      spool.readAll(
          in -> {
            int at = in.position();
            RowBytes.read(in, at, row);
            List<@Nullable String> texts = RowBytes.texts(in, places.size());
            Cells cells = column -> texts.get(places.indexOf(column));
            narrow.accept(RowBytes.place(in, at), RowBytes.weight(in, at), row, cells);
          });
      tell.accept(
          "Most of the " + widest + " columns are empty, so only the others are attributes.");
      return narrow.finish(placeWord, tell);
    }
  }

  public Cache finish(String placeWord, Consumer<String> tell) throws IOException {
    if (isVeryWide(widest)) {
      Set<Integer> filled = filledColumns();
      if (!filled.isEmpty() && 2L * filled.size() < widest) {
        return narrowed(new UsedColumns(filled), placeWord, tell);
      }
      Header.requireWidth(widest);
    }
    boolean sized = header.width() > 0 || wanted.width() > 0;

    ColumnRoles.Settled coding =
        sized
            ? columns.settle(rows, zeros != Zeros.MISSING)
            : new ColumnRoles.Settled(
                new Matching(MathArrays.natural(widest), widest), Set.of(), Set.of(), List.of());
    guesses.addAll(coding.guesses());
    if (wanted.width() > 0) {
      tellOfMatching(tell);
    } else if (wanted.nominal() == null && coding.labelled().isEmpty() && passesLabels()) {
      tell.accept(
          "Labels are not coded: to code them, give --nominal code, and any class with --class.");
    }
    if (!columns.setAside().isEmpty()) {
      String line =
          "not coded, for holding %s: %s"
              .formatted(header.aside().content(), Reading.some(columns.setAside()));
      guesses.add(line);
      if (wanted.width() > 0) {
        tell.accept(StringUtils.capitalize(line) + ".");
      }
    }
    return new Cache(
        spool,
        new KeptCodes(),
        coding.matching(),
        coding.labelled(),
        List.copyOf(Cache.without(coding.unused(), List.copyOf(columns.passed().values()))),
        header.names(),
        coding.unused(),
        rows,
        entries,
        placeWord,
        List.copyOf(guesses),
        header.listing() == Header.Listing.ENTRIES_ALONE,
        zeros,
        units,
        pixels);
  }

  private void tellOfMatching(Consumer<String> tell) {
    if (unknownValues > 0) {
      tell.accept(
          "Warning: "
              + unknownValues
              + " values are left out, since the model does not know their indices.");
    }
    if (header.width() == 0 && widest > wanted.width()) {
      tell.accept(
          "Warning: indices above "
              + wanted.width()
              + " are left out, since the model does not know them.");
    }
    boolean byName = wanted.schemas().get(0).hasNames();
    if (header.names().isEmpty() == byName) {
      tell.accept("Warning: " + Matching.BY_POSITION);
    }
    if (header.width() == 0 && widest < wanted.width() && !options.zeroBased) {
      tell.accept("Index 1 is taken for the model's first attribute, as in LibSVM.");
    }
    long unknown = columns.unknown();
    if (byName && header.listing() != Header.Listing.CELLS && unknown > 0) {
      tell.accept(
          "Warning: " + unknown + " attributes are left out, since the model does not know them.");
    }
  }

  /** Whether a table has a nominal column that is neither a class nor one of names. */
  private boolean passesLabels() {
    return header.listing() == Header.Listing.CELLS
        && !header.names().isEmpty()
        && header.texts().tailMap(0).values().stream()
            .map(PassedColumn::attribute)
            .filter(text -> text.isNominal() && !classes.contains(text.name()))
            .anyMatch(text -> wanted.ids().judge(text.name(), text.numValues(), rows).isEmpty());
  }
}
