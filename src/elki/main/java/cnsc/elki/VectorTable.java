package cnsc.elki;

import cnsc.Model;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import elki.data.NumberVector;
import elki.data.SparseNumberVector;
import java.util.List;
import java.util.Set;

/** ELKI's vectors as the core reads them. Several columns, as ARFF can give, are joined. */
final class VectorTable implements Table {
  private final List<VectorColumn> columns;
  private final int[] offsets;
  private final int width;
  private final List<String> names;
  private final int extent;

  /**
   * Sparse text does not state its width, so it is cut or padded to {@code modelWidth}, unless that
   * is 0.
   */
  VectorTable(List<VectorColumn> columns, boolean zeroBased, int modelWidth) {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException(
          "There is no column of numeric vectors to code: check the parser and earlier filters.");
    }
    this.columns = columns;
    boolean sparseText = columns.size() == 1 && columns.get(0).isSparseText();
    offsets = new int[columns.size()];
    int end = sparseText && !zeroBased ? -1 : 0;
    for (int c = 0; c < offsets.length; c++) {
      offsets[c] = end;
      end += columns.get(c).dimensions();
    }
    extent = end;
    width = sparseText && modelWidth > 0 ? modelWidth : end;
    List<String> known =
        Launch.mended(columns.stream().flatMap(column -> column.names().stream()).toList());
    names = Set.copyOf(known).size() == width ? known : List.of();
  }

  /** How many of the attributes a model leaves out. */
  int unknownTo(Model model) {
    return extent - model.attributes();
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
        readSparse(sparse, offsets[c], index, row);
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

  private void readSparse(SparseNumberVector vector, int offset, int index, Row row) {
    for (int entry = vector.iter(); vector.iterValid(entry); entry = vector.iterAdvance(entry)) {
      if (offset + vector.iterDim(entry) < 0) {
        throw new IllegalArgumentException(
            "There is an index 0 in "
                + describeRow(index)
                + ", and LibSVM counts from 1: set the option zero-based.");
      }
      if (offset + vector.iterDim(entry) < width) {
        row.add(offset + vector.iterDim(entry), vector.iterDoubleValue(entry));
      }
    }
  }
}
