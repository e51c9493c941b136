package cnsc.elki;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Table;
import elki.data.NumberVector;
import elki.data.SparseNumberVector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * ELKI's vectors, and behind them its labels, as rows of cells. Several columns of vectors, as ARFF
 * can give, are joined.
 */
final class VectorTable implements Table {
  private final List<VectorColumn> columns;
  private final int[] offsets;
  private final int size;
  private final int numbers;
  private final List<double[]> labelCells = new ArrayList<>();
  private final Schema attributes;
  private final int extent;

  /**
   * Sparse text with indices counts from 1 unless it lists a 0. It does not state its width, so it
   * is cut or padded to {@code modelWidth}, unless that is 0.
   */
  VectorTable(
      Data data,
      List<String> names,
      Map<String, List<String>> labels,
      boolean zeroBased,
      int modelWidth) {
    columns = data.columns();
    size = data.size();
    boolean sparseText = data.isSparseText() && !data.isTerms();
    offsets = new int[columns.size()];
    int end = sparseText && !zeroBased && !columns.get(0).listsIndexZero() ? -1 : 0;
    for (int c = 0; c < offsets.length; c++) {
      offsets[c] = end;
      end += columns.get(c).dimensions();
    }
    extent = end;
    numbers = sparseText && modelWidth > 0 ? modelWidth : end;
    List<Attribute> all = new ArrayList<>(Schema.ofNumbers(numbers, names).attributes());
    labels.forEach(
        (name, column) -> {
          Map<String, Integer> indices = new LinkedHashMap<>();
          labelCells.add(
              column.stream()
                  .mapToDouble(
                      label ->
                          label.isEmpty() || label.equals("?")
                              ? Double.NaN
                              : indices.computeIfAbsent(label, any -> indices.size()))
                  .toArray());
          all.add(Attribute.nominal(name, List.copyOf(indices.keySet())));
        });
    attributes = Schema.of(all);
  }

  Schema attributes() {
    return attributes;
  }

  /** A dimension of one of ELKI's columns, and the attribute that it is, or −1 if it is none. */
  record Dimension(VectorColumn column, int index, int attribute) {
    double value(int row) {
      return column.vectors().get(row).doubleValue(index);
    }

    /** The mean of some rows, without their gaps. */
    double mean(List<Integer> rows) {
      return rows.stream()
          .mapToDouble(this::value)
          .filter(Double::isFinite)
          .average()
          .orElse(Double.NaN);
    }
  }

  /** The dimensions of each of ELKI's columns, with those to which sparse text is padded. */
  List<List<Dimension>> dimensions() {
    return IntStream.range(0, offsets.length).mapToObj(this::dimensions).toList();
  }

  private List<Dimension> dimensions(int c) {
    return IntStream.range(
            offsets[c], c + 1 < offsets.length ? offsets[c + 1] : Math.max(extent, numbers))
        .mapToObj(a -> new Dimension(columns.get(c), a - offsets[c], a < numbers ? a : -1))
        .toList();
  }

  /** How many attributes of sparse text lie beyond the model's width. */
  int cutOff() {
    return Math.max(0, extent - numbers);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int width() {
    return numbers + labelCells.size();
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
        throw Refusal.format(
            "The length of %s is not that of row 1: write missing values as NaN.",
            describeRow(index));
      }
      for (int d = 0; d < vector.getDimensionality(); d++) {
        row.add(offsets[c] + d, vector.doubleValue(d));
      }
    }
    for (int t = 0; t < labelCells.size(); t++) {
      row.add(numbers + t, labelCells.get(t)[index]);
    }
  }

  private void readSparse(SparseNumberVector vector, int offset, Row row) {
    for (int entry = vector.iter(); vector.iterValid(entry); entry = vector.iterAdvance(entry)) {
      double value = vector.iterDoubleValue(entry);
      if (offset + vector.iterDim(entry) < numbers) {
        row.add(offset + vector.iterDim(entry), Row.listed(value));
      }
    }
  }
}
