package cnsc.internal.task.classify;

import cnsc.Schema;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** Finds the attributes whose being missing tells something about the target. */
final class TellingGaps {
  /** Gaps that fall by chance pass this test for one attribute in a hundred. */
  private static final double LEVEL = 0.01;

  private TellingGaps() {}

  /** The first column of each such attribute. A nominal attribute's gap is in all its columns. */
  static int[] in(Table table, Targets targets) {
    double[] means = targets.means();
    double[][] centred = targets.centred(means);
    double[] gaps = new double[table.width()];
    double[][] sums = new double[table.width()][];
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      table.read(i, row);
      for (int t = 0; t < row.count(); t++) {
        if (Double.isNaN(row.value(t))) {
          int column = row.column(t);
          gaps[column] += targets.weights()[i];
          sums[column] = sums[column] == null ? new double[means.length] : sums[column];
          for (int c = 0; c < means.length; c++) {
            sums[column][c] += targets.weights()[i] * centred[c][i];
          }
        }
      }
    }
    double[] variances =
        targets.isNumeric() ? new double[] {StatUtils.variance(centred[0])} : means;
    long present = Arrays.stream(variances).filter(variance -> variance > 0).count();
    double limit =
        new ChiSquaredDistribution(null, (double) Math.max(1, present - 1))
            .inverseCumulativeProbability(1 - LEVEL);
    return firstColumns(table.schema())
        .filter(a -> gaps[a] > 0 && chiSquare(sums[a], variances, gaps[a], table.size()) > limit)
        .toArray();
  }

  /** Pearson's statistic for classes, and for a number n times its squared correlation. */
  private static double chiSquare(double[] sums, double[] variances, double gaps, int rows) {
    double spread = gaps * (1 - gaps / rows);
    return IntStream.range(0, sums.length)
        .filter(c -> variances[c] > 0 && spread > 1e-6)
        .mapToDouble(c -> sums[c] * sums[c] / (variances[c] * spread))
        .sum();
  }

  private static IntStream firstColumns(Schema schema) {
    int[] owners = schema.attributeOfColumns();
    return IntStream.range(0, owners.length).filter(c -> c == 0 || owners[c] != owners[c - 1]);
  }
}
