package cnsc.spi;

import cnsc.Schema;
import java.util.List;

/** Rows in memory, as a host holds them. Several threads may read at once. */
public interface Table {
  int size();

  int width();

  /** Copies a row into a buffer. NaN stands for a missing value. */
  void read(int index, Row row);

  /** A copy of a row, with all its zeros. */
  default double[] values(int index) {
    Row row = new Row();
    read(index, row);
    return row.toArray(width());
  }

  /** The heap that the host needs for its output after a fit, which the fit's own check counts. */
  default double outputBytes() {
    return 0;
  }

  default double weight(int index) {
    return 1;
  }

  /** The weight, or an error if it cannot be one. */
  default double checkedWeight(int index) {
    double weight = weight(index);
    if (!(weight >= 0 && weight < Double.POSITIVE_INFINITY)) {
      throw Refusal.format(
          "The weight of %s is %s: weights must be finite and not negative.",
          describeRow(index), weight);
    }
    return weight;
  }

  /** The attributes' names, or an empty list if they have none. */
  default List<String> names() {
    return List.of();
  }

  /** The attributes that the columns stand for. */
  default Schema schema() {
    return Schema.ofNumbers(width(), names());
  }

  /** Whether a column marks one label of a nominal attribute, with 1 or 0. */
  default boolean isIndicator(int column) {
    return false;
  }

  /** How a message refers to a row. */
  default String describeRow(int index) {
    return "row " + (index + 1);
  }

  /** How a message refers to a cell. */
  default String describeCell(int index, int column) {
    String attribute =
        names().isEmpty() ? String.valueOf(column + 1) : "'" + names().get(column) + "'";
    return describeRow(index) + ", attribute " + attribute;
  }
}
