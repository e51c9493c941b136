package cnsc.internal.data;

/** Another table's rows under new weights. */
public record WeightedTable(Table rows, double[] weights) implements Table {
  public WeightedTable {
    if (weights.length != rows.size()) {
      throw new IllegalArgumentException(
          "There are "
              + weights.length
              + " weights for "
              + rows.size()
              + " rows: give one for each row.");
    }
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int width() {
    return rows.width();
  }

  @Override
  public void read(int index, Row row) {
    rows.read(index, row);
  }

  @Override
  public double weight(int index) {
    return weights[index];
  }
}
