package cnsc.internal.data;

/** Another table's rows as they are factorised. */
public record PreparedTable(Table rows, Preparation preparation) implements Table {
  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int width() {
    return preparation.width();
  }

  @Override
  public void read(int index, Row row) {
    rows.read(index, row);
    preparation.apply(row);
  }

  @Override
  public double weight(int index) {
    return rows.weight(index);
  }
}
