package cnsc.internal.prepare;

import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/** What one count adds to a row's values: 1, or the factor that the row was multiplied by. */
public final class CountStep {
  /**
   * In Pearson's form a mean is at least this share of one count, or of the mean value, so that no
   * value is certain.
   */
  public static final double LEAST_MEAN = 0.05;

  /** The share of some values that speaks for them all. The other guesses use it too. */
  public static final double BULK = 0.9;

  /** A value within this share of a step is a multiple of it. One in ten is so by chance. */
  private static final double NEAR = 0.05;

  private CountStep() {}

  /** The step of which the bulk of the positive values are multiples, or 0 if there is none. */
  public static double of(double[] values) {
    double needed = BULK * Arrays.stream(values).filter(value -> value > 0).count();
    if (Arrays.stream(values).filter(value -> value > 0 && value == Math.rint(value)).count()
        >= needed) {
      return 1;
    }
    double step = leastDifference(values);
    return multiples(values, step) >= needed ? step : 0;
  }

  /** The least difference among the positive values and 0 that is more than rounding. */
  public static double leastDifference(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double step = Double.POSITIVE_INFINITY;
    double previous = 0;
    for (double value : sorted) {
      if ((float) value > (float) previous) {
        step = Math.min(step, value - previous);
        previous = value;
      }
    }
    return step;
  }

  /** How many of the values are positive multiples of a step. */
  public static long multiples(double[] values, double step) {
    long count = 0;
    for (double value : values) {
      double whole = Math.rint(value / step);
      count += whole >= 1 && Math.abs(value / step - whole) < NEAR ? 1 : 0;
    }
    return count;
  }

  /** Whether a row's negative values are errors among counts: one, or too few to touch the bulk. */
  public static boolean hasFewNegatives(double[] values) {
    return Arrays.stream(values).filter(value -> value < 0).count()
        <= Math.max(1, (1 - BULK) * values.length);
  }

  /** A table in which a row has 0 for its negative values, if those are few. */
  public static Table withoutFewNegatives(Table table) {
    return new TableView(table) {
      @Override
      public double outputBytes() {
        return table.outputBytes();
      }

      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        double[] values = row.values();
        if (StatUtils.min(values, 0, row.count()) < 0 && hasFewNegatives(row.toArray(width()))) {
          for (int t = 0; t < row.count(); t++) {
            values[t] = values[t] < 0 && Double.isFinite(values[t]) ? 0 : values[t];
          }
        }
      }
    };
  }
}
