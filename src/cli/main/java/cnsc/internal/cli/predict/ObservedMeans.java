package cnsc.internal.cli.predict;

import cnsc.internal.cli.cache.Cache;
import cnsc.spi.Choices.Zeros;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.io.IOException;
import java.util.Arrays;

/** The means of a file's observed values. A mean of no values is NaN. */
final class ObservedMeans {
  private final boolean zerosAreMissing;
  private final double[] sums;
  private final double[] counts;
  private final double overall;

  ObservedMeans(Cache cache) throws IOException {
    zerosAreMissing = cache.zeros() == Zeros.MISSING;
    sums = new double[cache.width()];
    counts = new double[cache.width()];
    // Where zeros are values, a row counts in every column that it does not list as a gap.
    int unlisted = zerosAreMissing ? 0 : 1;
    Arrays.fill(counts, (double) unlisted * cache.rows());
    Row row = new Row();
    cache.forEachBlock(
        block -> {
          for (int i = 0; i < block.size(); i++) {
            block.read(i, row);
            for (int t = 0; t < row.count(); t++) {
              boolean observed = isObserved(row.value(t));
              sums[row.column(t)] += observed ? row.value(t) : 0;
              counts[row.column(t)] += (observed ? 1 : 0) - unlisted;
            }
          }
        });
    overall = Arrays.stream(sums).sum() / Arrays.stream(counts).sum();
  }

  double ofAttribute(int attribute) {
    return sums[attribute] / counts[attribute];
  }

  double ofRow(Table block, int index) {
    return Arrays.stream(block.values(index)).filter(this::isObserved).average().orElse(Double.NaN);
  }

  double overall() {
    return overall;
  }

  private boolean isObserved(double value) {
    return !Double.isNaN(value) && !(zerosAreMissing && Double.compare(value, 0) == 0);
  }
}
