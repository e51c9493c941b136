package cnsc.internal.cli.cache;

import cnsc.Units;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Header;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.RowSink;
import cnsc.spi.Choices.Zeros;
import cnsc.spi.Matching;
import cnsc.spi.Row;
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
import org.jspecify.annotations.Nullable;

/** Checks each row, and writes its coded values and its passed cells to a spool. */
public final class CacheWriter implements RowSink {
  private final Spool spool;
  private final Reading options;
  private final Wanted wanted;
  private final Set<String> classes;
  private final boolean hasNumberMarks;
  private Header header = new Header(0, List.of(), new TreeMap<>());
  private ColumnRoles columns = new ColumnRoles(List.of(), null, new TreeMap<>(), List.of());
  private int widest;
  private long rows;
  private long entries;
  private final ColumnSums sums = new ColumnSums();
  private Zeros zeros;
  private @Nullable Units units;
  private @Nullable Pixels pixels;

  public CacheWriter(Spool spool, Reading options, Wanted wanted) {
    this.spool = spool;
    this.options = options;
    this.wanted = wanted;
    zeros = Objects.requireNonNullElse(wanted.zeros(), Zeros.OBSERVED);
    classes = new HashSet<>(options.classes);
    hasNumberMarks = options.missing.stream().anyMatch(Numbers::isPlain);
  }

  public Wanted wanted() {
    return wanted;
  }

  /** Says what the cells are that the file does not list. */
  public void noteZeros(Zeros meaning) {
    zeros = meaning;
  }

  /** Says what the file's comment calls the units of its codes. */
  public void noteUnits(@Nullable Units stated) {
    units = stated;
  }

  /** Says that the rows are pictures, of which none holds totals. */
  public void notePixels(Pixels shape) {
    pixels = shape;
  }

  /** Says that --class may name these columns, which the rows no longer have. */
  public void excuse(List<String> names) {
    classes.removeAll(new HashSet<>(names));
  }

  @Override
  public void start(Header found) {
    header = found;
    columns = ColumnRoles.of(header, classes, options, wanted);
    if (header.width() == 0 && options.isGap(0)) {
      throw new IllegalArgumentException(
          "its rows do not say how many zeros they have: use --zeros missing in place of --missing"
              + " 0.");
    }
  }

  @Override
  public Ready prepare(long line, double weight, Row values, Cells cells) {
    List<@Nullable String> texts = new ArrayList<>();
    columns.passed().keySet().forEach(column -> texts.add(cells.text(column)));
    int extent = values.count() == 0 ? 0 : values.column(values.count() - 1) + 1;
    if (hasNumberMarks) {
      markGaps(values);
    }
    Matching matching = columns.matching();
    if (matching != null) {
      matching.apply(values);
    }
    // Until the file's width is known, a row must list its columns.
    values.compact(matching == null ? Integer.MAX_VALUE : matching.width());
    ByteBuffer bytes = RowBytes.of(line, weight, values, texts);
    return () -> {
      Iterator<@Nullable String> cell = texts.iterator();
      columns.passed().values().forEach(column -> column.note(cell.next()));
      if (pixels == null) {
        RowBytes.read(bytes, 0, sums.next());
      }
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

  public Cache finish(String placeWord, Consumer<String> tell) {
    if (columns.names().isEmpty() && widest > width()) {
      tell.accept(
          "Warning: indices above "
              + width()
              + " are left out, since the model does not know them.");
    }
    boolean byName = !wanted.spellings().isEmpty();
    if (wanted.width() > 0 && columns.names().isEmpty() == byName) {
      tell.accept("Warning: " + Matching.BY_POSITION);
    }
    if (header.width() == 0 && widest < wanted.width() && !options.zeroBased) {
      tell.accept("Index 1 is taken for the model's first attribute, as in LibSVM.");
    }
    Set<String> known = new HashSet<>(columns.names());
    long unknown =
        IntStream.range(
                0, byName && header.listing() != Header.Listing.CELLS ? header.names().size() : 0)
            .filter(
                c ->
                    !known.contains(header.names().get(c)) && !header.aside().columns().contains(c))
            .count();
    if (unknown > 0) {
      tell.accept(
          "Warning: " + unknown + " attributes are left out, since the model does not know them.");
    }
    if (!columns.setAside().isEmpty()) {
      tell.accept(
          "Not coded, for holding "
              + header.aside().content()
              + ": "
              + Reading.some(columns.setAside())
              + ".");
    }
    return new Cache(
        spool,
        new Cache.Contents(
            width(),
            columns.names(),
            List.copyOf(columns.passed().values()),
            rows,
            entries,
            placeWord,
            pixels == null && sums.endInTotals(),
            header.listing() == Header.Listing.ENTRIES_ALONE,
            zeros,
            units,
            pixels));
  }

  private int width() {
    return columns.matching() == null ? widest : columns.matching().width();
  }
}
