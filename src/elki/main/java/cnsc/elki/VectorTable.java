package cnsc.elki;

import cnsc.spi.Row;
import cnsc.spi.Table;
import elki.data.NumberVector;
import elki.data.SparseNumberVector;
import java.util.List;

/** ELKI's vectors as the core reads them. Several columns, as ARFF can give, are joined. */
final class VectorTable implements Table {
  private final List<VectorColumn> columns;
  private final int[] offsets;
  private final int width;
  private final List<String> names;
  private final int extent;

  /**
   * Sparse text counts from 1 unless it lists a 0. It does not state its width, so it is cut or
   * padded to {@code modelWidth}, unless that is 0.
   */
  VectorTable(Data data, List<String> names, boolean zeroBased, int modelWidth) {
    columns = data.columns();
    this.names = names;
    boolean sparseText = data.isSparseText();
    offsets = new int[columns.size()];
    int end = sparseText && !zeroBased && !columns.get(0).listsIndexZero() ? -1 : 0;
    for (int c = 0; c < offsets.length; c++) {
      offsets[c] = end;
      end += columns.get(c).dimensions();
    }
    extent = end;
    width = sparseText && modelWidth > 0 ? modelWidth : end;
  }

  /** How many attributes of sparse text lie beyond the model's width. */
  int cutOff() {
    return Math.max(0, extent - width);
  }

  @Override
  public int size() {
    return columns.get(0).vectors().size();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public void read(int index, Row row) {
    row.startSparse();
    for (int c = 0; c < offsets.length; c++) {
      VectorColumn column = columns.get(c);
      NumberVector vector = column.vectors().get(index);
      if (vector instanceof SparseNumberVector sparse) {
        readSparse(sparse, offsets[c], row);
        continue;
      }
      if (vector.getDimensionality() != column.vectors().get(0).getDimensionality()) {
        throw new IllegalArgumentException(
            "The length of "
                + describeRow(index)
                + " is not that of row 1: write missing values as NaN.");
      }
      for (int d = 0; d < vector.getDimensionality(); d++) {
        row.add(offsets[c] + d, vector.doubleValue(d));
      }
    }
  }

  private void readSparse(SparseNumberVector vector, int offset, Row row) {
    for (int entry = vector.iter(); vector.iterValid(entry); entry = vector.iterAdvance(entry)) {
      double value = vector.iterDoubleValue(entry);
      if (offset + vector.iterDim(entry) < width) {
        row.add(offset + vector.iterDim(entry), value == 0 ? Row.LISTED_ZERO : value);
      }
    }
  }
}
