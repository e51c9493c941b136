package cnsc.internal.data;

import java.util.List;

/** Some rows of a table, which messages name by their places in it. */
public record ChosenRows(Table table, int[] rows) implements Table {
  @Override
  public int size() {
    return rows.length;
  }

  @Override
  public int width() {
    return table.width();
  }

  @Override
  public void read(int index, Row row) {
    table.read(rows[index], row);
  }

  @Override
  public double weight(int index) {
    return table.weight(rows[index]);
  }

  @Override
  public List<String> names() {
    return table.names();
  }

  @Override
  public String describeRow(int index) {
    return table.describeRow(rows[index]);
  }
}
