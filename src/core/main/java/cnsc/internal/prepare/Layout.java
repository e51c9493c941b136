package cnsc.internal.prepare;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;

/**
 * How prepared rows are held. It fixes the order in which a row's products with the atoms are
 * summed, so a model keeps the layout of its training data for every later row.
 */
public enum Layout {
  DENSE,
  SPARSE;

  /**
   * A dot product is summed in blocks of this many terms (blocked summation), which keeps the
   * rounding error near that of a single term.
   */
  static final int RUN = 256;

  /** The share of nonzero values from which dense products are the faster. */
  private static final double DENSE_SHARE = 0.2;

  public static Layout suiting(Table table) {
    return suiting(table.width(), nonzerosPerRow(table));
  }

  public static Layout suiting(int width, double nonzerosPerRow) {
    return nonzerosPerRow >= DENSE_SHARE * width ? DENSE : SPARSE;
  }

  /** About what a row takes in this layout. */
  public double bytesPerRow(int width, double nonzeros) {
    return this == DENSE ? 4.0 * width : 8 * nonzeros + 64;
  }

  /** Estimated from evenly spread rows, by their values and not by how the host stores them. */
  public static double nonzerosPerRow(Table table) {
    int probes = Math.min(table.size(), 61);
    Row row = new Row();
    double nonzeros = 0;
    for (int p = 0; p < probes; p++) {
      table.read((int) ((long) p * table.size() / probes), row);
      nonzeros += row.nonzeros();
    }
    return nonzeros / probes;
  }

  /** Prepares and converts all rows of a table. */
  public Block load(Table table, Preparation preparation, float[] weights, Workers workers) {
    return this == DENSE
        ? DenseBlock.load(table, preparation, weights, workers)
        : SparseBlock.load(table, preparation, weights, workers);
  }

  /**
   * Sets {@code out} to one row's products with the atoms, with the same bits as {@link
   * Block#correlate} gives. A run is so many columns in the dense layout, so many nonzeros in the
   * sparse one.
   */
  public void correlate(
      SparseVector row, float[][] atomsByColumn, float[] out, int atoms, Scratch scratch) {
    int[] columns = row.columns();
    Arrays.fill(out, 0, atoms, 0);
    int first = 0;
    while (first < columns.length) {
      int end = Math.min(columns.length, first + RUN);
      if (this == DENSE) {
        int found = Arrays.binarySearch(columns, first, end, (columns[first] / RUN + 1) * RUN);
        end = found >= 0 ? found : -found - 1;
      }
      float[] run = first == 0 ? out : scratch.zeroSums(1, atoms)[0];
      Kernel.gather(row.values(), columns, first, end, atomsByColumn, run, 0, atoms);
      if (first > 0) {
        Vectors.add(run, out, atoms);
      }
      first = end;
    }
  }
}
