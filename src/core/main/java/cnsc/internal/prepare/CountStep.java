package cnsc.internal.prepare;

import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** What one count adds to a row's values: 1, or the factor that the row was multiplied by. */
public final class CountStep {
  /**
   * In Pearson's form a mean is at least this share of one count, or of the mean value, so that no
   * value is certain.
   */
  public static final double LEAST_MEAN = 0.05;

  /** Counts that were multiplied and printed with six digits are multiples within this share. */
  private static final double ROUNDING = 1e-3;

  /** One odd value makes two odd differences, so the step is among the three smallest. */
  private static final int CANDIDATES = 3;

  private CountStep() {}

  /** The step of which the bulk of the positive values are multiples, or 0 if there is none. */
  public static double of(double[] values) {
    if (areMultiples(values, 1)) {
      return 1;
    }
    double[] levels =
        DoubleStream.concat(DoubleStream.of(0), Arrays.stream(values).filter(value -> value > 0))
            .sorted()
            .distinct()
            .toArray();
    return IntStream.range(1, levels.length)
        .mapToDouble(t -> levels[t] - levels[t - 1])
        .sorted()
        .limit(CANDIDATES)
        .filter(step -> areMultiples(values, step))
        .max()
        .orElse(0);
  }

  /** Whether a row has so few negative values that it can be one of counts with some errors. */
  public static boolean hasFewNegatives(double[] values) {
    return isBulk(
        Arrays.stream(values).filter(value -> value >= 0).count(),
        Arrays.stream(values).filter(value -> !Double.isNaN(value)).count());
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

  private static boolean areMultiples(double[] values, double step) {
    double[] steps = Arrays.stream(values).filter(value -> value > 0).map(v -> v / step).toArray();
    return isBulk(
        Arrays.stream(steps)
            .filter(n -> Math.abs(n - Math.max(1, Math.rint(n))) < ROUNDING)
            .count(),
        steps.length);
  }

  /**
   * Half of all counts are even and half of all noise is positive, so the bulk is midway to all.
   */
  private static boolean isBulk(long some, long all) {
    return 4 * some >= 3 * all;
  }
}
