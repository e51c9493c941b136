package cnsc.spi;

import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns the cells of one attribute into the indicator columns that a model has for it. */
final class Indicators implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] columns;

  /** The column of each cell that stands for a known label. */
  private final HashMap<Double, Integer> columnOfCell = new HashMap<>();

  /** Whether another label is a 0, as beside the one column that stands for two labels. */
  private final boolean othersAreZero;

  /**
   * Matches an attribute's labels with those of a model. A numeric attribute has the labels that
   * read as its numbers.
   *
   * @param columns the column of each of the model's {@code labels}
   */
  Indicators(Attribute present, List<String> labels, int[] columns, boolean othersAreZero) {
    this.columns = columns;
    this.othersAreZero = othersAreZero;
    Map<String, Integer> columnOfLabel = new HashMap<>();
    IntStream.range(0, labels.size()).forEach(t -> columnOfLabel.put(labels.get(t), columns[t]));
    if (present.kind() == Kind.NUMBER) {
      labels.forEach(label -> putNumber(label, columnOfLabel.getOrDefault(label, -1)));
    }
    List<String> spelt = Spellings.labelsLike(present.labels(), labels);
    for (int label = 0; label < spelt.size(); label++) {
      columnOfCell.put((double) label, columnOfLabel.getOrDefault(spelt.get(label), -1));
    }
    columnOfCell.values().removeIf(column -> column < 0);
  }

  /** A number that two labels stand for, as 1.1 and 1.10, stands for neither. */
  private void putNumber(String label, int column) {
    try {
      columnOfCell.merge(Double.parseDouble(label) + 0.0, column, (first, second) -> -1);
    } catch (NumberFormatException text) {
      // No number stands for this label.
    }
  }

  /** Whether no cell stands for any of the model's labels. */
  boolean isEmpty() {
    return columnOfCell.isEmpty();
  }

  /** Adds a cell's indicators to a row. A missing label is a gap, as is one with no column. */
  void append(double cell, Row row) {
    // Adding 0 turns a listed zero, which is −0, into 0.
    Integer column = Double.isNaN(cell) ? null : columnOfCell.get(cell + 0.0);
    if (column != null) {
      row.append(column, 1);
    } else if (Double.isNaN(cell) || !othersAreZero) {
      Arrays.stream(columns).forEach(gap -> row.append(gap, Double.NaN));
    }
  }

  /** The cell with the largest indicator in a row, the first among equals; NaN if there is none. */
  double likeliest(double[] row) {
    return columnOfCell.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .filter(entry -> !Double.isNaN(row[entry.getValue()]))
        .reduce((best, next) -> row[next.getValue()] > row[best.getValue()] ? next : best)
        .map(Map.Entry::getKey)
        .orElse(Double.NaN);
  }
}
