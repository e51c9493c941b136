package cnsc.internal.prepare;

import cnsc.internal.linalg.Vectors;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.stream.IntStream;

/**
 * A sample in which all rows count alike, whatever their size. It depends neither on the order of
 * the rows nor on their unit.
 */
public final class EvenSample {
  /** If nine rows in ten are of one kind, the majority of so many errs less than once in 10⁸. */
  public static final int FOR_A_VOTE = 31;

  private EvenSample() {}

  /**
   * The places of at most so many rows that have a weight and a nonzero value, ascending. They are
   * taken at even steps in the order of the rows' products with one fixed vector.
   */
  public static int[] of(Table table, int most) {
    double[] direction = IntStream.rangeClosed(1, table.width()).mapToDouble(Math::sin).toArray();
    double[] products = new double[table.size()];
    IntStream.Builder places = IntStream.builder();
    Row row = new Row();
    for (int i = 0; i < products.length; i++) {
      table.read(i, row);
      row.dropZerosAndGaps();
      for (int t = 0; t < row.count(); t++) {
        products[i] += row.value(t) * direction[row.column(t)];
      }
      if (row.count() > 0 && table.weight(i) > 0 && Double.isFinite(products[i])) {
        places.add(i);
      }
    }
    int[] filled = places.build().toArray();
    int[] order = Vectors.descendingOrder(Vectors.picked(products, filled));
    int count = Math.min(most, filled.length);
    return IntStream.range(0, count)
        .map(t -> filled[order[(int) ((t + 0.5) * filled.length / count)]])
        .sorted()
        .toArray();
  }
}
