package cnsc.internal.task.sweep;

import cnsc.internal.prepare.Preparation;
import cnsc.internal.report.Note;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The few rows that are far longer than all others, or have a far larger value. One such row would
 * take an atom for itself, and a fit of as many atoms as there are parts has none to spare. Rows
 * are judged as the preparation leaves them, since most scales make a stray one harmless. The loss
 * KL and a scale that was given leave it as it is.
 */
public final class StrayRows {
  /** More rows than this that reach a size are a part of the data. */
  private static final int MOST = 3;

  /** A row keeps its weight up to this multiple of the other rows' largest size. */
  private static final double FAR = 2;

  /** A prepared row's length, and its largest absolute value. */
  private record Size(double length, double peak) {}

  private final Preparation preparation;
  private final Size limit;

  /** Takes the limits from a table that repeats no row. */
  StrayRows(Table table, Preparation preparation) {
    this.preparation = preparation;
    List<Size> sizes = sizes(table);
    limit = new Size(limit(sizes, Size::length), limit(sizes, Size::peak));
  }

  /**
   * A table with less weight on its strays. The weight falls with the fourth power of the excess,
   * so that a stray's weighted square falls as fast as it would have grown.
   */
  public Table weighedDown(Table table) {
    double[] excesses = excesses(table);
    return new TableView(table) {
      @Override
      public double weight(int index) {
        return table.weight(index) / Math.pow(Math.max(1, excesses[index]), 4);
      }

      @Override
      public double outputBytes() {
        return table.outputBytes();
      }
    };
  }

  /** A note that names a table's first strays, if it has any. */
  public List<Note> notes(Table table) {
    double[] excesses = excesses(table);
    String rows =
        IntStream.range(0, excesses.length)
            .filter(i -> excesses[i] > 1)
            .limit(MOST)
            .mapToObj(table::describeRow)
            .collect(Collectors.joining(", "));
    return rows.isEmpty() ? List.of() : List.of(Note.Topic.STRAY_ROWS.of(rows));
  }

  /** Each row's size, as a multiple of the limit that it comes nearest to. */
  private double[] excesses(Table table) {
    return sizes(table).stream()
        .mapToDouble(size -> Math.max(size.length() / limit.length(), size.peak() / limit.peak()))
        .toArray();
  }

  private static double limit(List<Size> sizes, ToDoubleFunction<Size> measure) {
    double[] sorted = sizes.stream().mapToDouble(measure).filter(x -> x > 0).sorted().toArray();
    int strays = Math.min(MOST, sorted.length / HoldOut.FOLDS);
    return sorted.length == 0 ? Double.POSITIVE_INFINITY : FAR * sorted[sorted.length - 1 - strays];
  }

  private List<Size> sizes(Table table) {
    List<Size> sizes = new ArrayList<>();
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      table.read(i, row);
      preparation.apply(row);
      sizes.add(new Size(row.length(), row.peak()));
    }
    return sizes;
  }
}
