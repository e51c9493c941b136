package cnsc.internal.prepare;

import cnsc.Schema;
import cnsc.Schema.Usual;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Measures the usual values of the columns that a model learned from. */
public final class UsualValues {
  /**
   * Of more rows, so many evenly spaced ones are measured. A mean is then within a twentieth of its
   * column's deviation, at two standard errors: 2 / √1600.
   */
  private static final int AMPLE_ROWS = 1600;

  /** A table of up to this many values is measured whole, which takes some milliseconds. */
  private static final double FEW_VALUES = 2e6;

  private double weight;
  private double gapWeight;
  private double mean;
  private double squares;
  private double least = Double.POSITIVE_INFINITY;
  private double most = Double.NEGATIVE_INFINITY;

  private UsualValues() {}

  /** A table's schema, with the usual values of its rows. */
  public static Schema of(Table table, boolean zerosAreMissing) {
    int rows =
        (int)
            Math.min(table.size(), Math.max(AMPLE_ROWS, FEW_VALUES / Layout.nonzerosPerRow(table)));
    @Nullable UsualValues[] columns = new UsualValues[table.width()];
    Row row = new Row();
    double total = 0;
    for (int r = 0; r < rows; r++) {
      int index = (int) ((long) r * table.size() / rows);
      double rowWeight = table.weight(index);
      total += rowWeight;
      table.read(index, row);
      for (int t = 0; t < row.count() && rowWeight > 0; t++) {
        if (zerosAreMissing ? Row.isListed(row.value(t)) : row.value(t) != 0) {
          UsualValues column =
              Objects.requireNonNullElseGet(columns[row.column(t)], UsualValues::new);
          columns[row.column(t)] = column;
          column.add(row.value(t), rowWeight);
        }
      }
    }
    Usual unlisted = new UsualValues().finish(total, zerosAreMissing);
    Usual[] usual = new Usual[columns.length];
    for (int c = 0; c < usual.length; c++) {
      UsualValues column = columns[c];
      usual[c] = column == null ? unlisted : column.finish(total, zerosAreMissing);
    }
    return table.schema().with(Arrays.asList(usual), rows);
  }

  /** West's weighted form of Welford's update, which loses no digits to a large mean. */
  private void add(double value, double rowWeight) {
    if (Double.isNaN(value)) {
      gapWeight += rowWeight;
      return;
    }
    weight += rowWeight;
    double step = value - mean;
    mean += step * (rowWeight / weight);
    squares += rowWeight * step * (value - mean);
    least = Math.min(least, value);
    most = Math.max(most, value);
  }

  /** Adds the rows that did not list this column. */
  private Usual finish(double total, boolean zerosAreMissing) {
    double unlisted = total - weight - gapWeight;
    // The three sums round apart, by up to a unit in the last place for each row.
    if (unlisted > FEW_VALUES * Math.ulp(total)) {
      add(zerosAreMissing ? Double.NaN : 0, unlisted);
    }
    return weight == 0
        ? new Usual(Double.NaN, Double.NaN, Double.NaN, Double.NaN, 1)
        : new Usual(mean, Math.sqrt(squares / weight), least, most, gapWeight / total);
  }
}
