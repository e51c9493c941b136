package cnsc.internal.cli.read;

import cnsc.internal.host.Matching;
import cnsc.internal.host.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks each row, and writes its coded values and its passed cells to a spool. */
final class CacheWriter implements RowSink {
  private static final int FEWEST_SUMMED = 3;
  private static final double ROUNDED = 1e-4;

  private final Spool spool;
  private final Reading options;
  private final Wanted wanted;
  private final Set<String> classes;
  private final boolean hasNumberMarks;
  private Header header = new Header(0, List.of(), new TreeMap<>());
  private ColumnRoles columns = new ColumnRoles(List.of(), null, new TreeMap<>());
  private int widest;
  private long rows;
  private double sumOfLast;
  private double sumOfEarlier;

  CacheWriter(Spool spool, Reading options, Wanted wanted) {
    this.spool = spool;
    this.options = options;
    this.wanted = wanted;
    classes = new HashSet<>(options.classes);
    hasNumberMarks = options.missing.stream().anyMatch(Numbers::isPlain);
  }

  /** Says that --class may name these columns, which the rows no longer have. */
  void excuse(List<String> names) {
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
    double sum = observedSum(values);
    return () -> {
      Iterator<@Nullable String> cell = texts.iterator();
      columns.passed().values().forEach(column -> column.note(cell.next()));
      spool.room(bytes.remaining()).put(bytes);
      widest = Math.max(widest, extent);
      rows++;
      sumOfEarlier += sumOfLast;
      sumOfLast = sum;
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

  private static double observedSum(Row row) {
    double sum = 0;
    for (int t = 0; t < row.count(); t++) {
      sum += Double.isNaN(row.value(t)) ? 0 : row.value(t);
    }
    return sum;
  }

  Cache finish(String placeWord, Consumer<String> tell) {
    if (columns.names().isEmpty() && widest > width()) {
      tell.accept(
          "Warning: indices above "
              + width()
              + " are left out, since the model does not know them.");
    }
    if (wanted.width() > 0 && header.width() == 0 && !options.zeroBased) {
      tell.accept(
          "Warning: attributes are matched by position, and index 1 is the first: set --zero-based"
              + " if the file counts from 0, as scikit-learn's do.");
    } else if (wanted.width() > 0 && columns.names().isEmpty() != wanted.names().isEmpty()) {
      tell.accept("Warning: " + Matching.BY_POSITION);
    }
    long unknown =
        header.listing() == Header.Listing.CELLS || wanted.names().isEmpty()
            ? 0
            : header.names().stream()
                .filter(Predicate.not(new HashSet<>(wanted.names())::contains))
                .count();
    if (unknown > 0) {
      tell.accept(
          "Warning: " + unknown + " attributes are left out, since the model does not know them.");
    }
    if (rows > FEWEST_SUMMED && Math.abs(sumOfLast / sumOfEarlier - 1) < ROUNDED) {
      tell.accept("Warning: the last row adds up to all the others: remove it if it holds totals.");
    }
    return new Cache(
        spool, width(), columns.names(), List.copyOf(columns.passed().values()), rows, placeWord);
  }

  private int width() {
    return columns.matching() == null ? widest : columns.matching().width();
  }
}
