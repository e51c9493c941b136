package cnsc.internal.prepare;

import cnsc.internal.linalg.Workers;
import cnsc.spi.Row;
import cnsc.spi.Table;

/** The weighted mean of each prepared column's observed values; 0 where there are none. */
public final class Means {
  private Means() {}

  public static double[] of(Table table, Preparation preparation) {
    double[] sums = new double[preparation.width()];
    double[] missingWeight = new double[sums.length];
    double[] listedWeight = new double[sums.length];
    double total = 0;
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      double weight = table.weight(i);
      Block.read(table, i, (float) Math.signum(weight), preparation, row);
      total += weight;
      for (int t = 0; t < row.count(); t++) {
        int c = row.column(t);
        boolean gap = Double.isNaN(row.value(t));
        missingWeight[c] += gap ? weight : 0;
        listedWeight[c] += weight;
        sums[c] += gap ? 0 : weight * row.value(t);
      }
    }
    for (int c = 0; c < sums.length; c++) {
      double observed = preparation.zerosAreMissing() ? listedWeight[c] : total - missingWeight[c];
      sums[c] = sums[c] == 0 ? 0 : sums[c] / observed;
    }
    return sums;
  }
}
