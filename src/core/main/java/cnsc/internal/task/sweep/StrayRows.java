package cnsc.internal.task.sweep;

import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.report.Note;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The few rows that are far longer than all others. One such row would take an atom for itself, and
 * a fit of as many atoms as there are parts has none to spare. Rows are judged as the preparation
 * leaves them, since most scales make a stray one harmless. The loss KL and a scale that was given
 * leave it as it is.
 */
public final class StrayRows {
  private final Preparation preparation;

  /** The length that a row may have at its full weight. */
  private final double limit;

  /** Takes the limit from a table that repeats no row. */
  StrayRows(Table table, Preparation preparation) {
    this.preparation = preparation;
    double[] sorted = Arrays.stream(lengths(table)).filter(length -> length > 0).sorted().toArray();
    int usual = sorted.length - 1 - Math.min(Interval.MOST_STRAYS, sorted.length / HoldOut.FOLDS);
    limit = usual < 0 ? Double.POSITIVE_INFINITY : (1 + Interval.STRAY_GAP) * sorted[usual];
  }

  /**
   * A table with less weight on its strays. The weight falls with the fourth power of the excess,
   * so that a stray's weighted square falls as fast as it would have grown.
   */
  public Table weighedDown(Table table) {
    double[] lengths = lengths(table);
    return new TableView(table) {
      @Override
      public double weight(int index) {
        return table.weight(index) / Math.pow(Math.max(1, lengths[index] / limit), 4);
      }

      @Override
      public double outputBytes() {
        return table.outputBytes();
      }
    };
  }

  /** A note that names a table's first strays, if it has any. */
  public List<Note> notes(Table table) {
    double[] lengths = lengths(table);
    String rows =
        IntStream.range(0, lengths.length)
            .filter(i -> lengths[i] > limit)
            .limit(Interval.MOST_STRAYS)
            .mapToObj(table::describeRow)
            .collect(Collectors.joining(", "));
    return rows.isEmpty() ? List.of() : List.of(Note.Topic.STRAY_ROWS.of(rows));
  }

  private double[] lengths(Table table) {
    double[] lengths = new double[table.size()];
    Row row = new Row();
    for (int i = 0; i < lengths.length; i++) {
      table.read(i, row);
      preparation.apply(row);
      lengths[i] = row.length();
    }
    return lengths;
  }
}
