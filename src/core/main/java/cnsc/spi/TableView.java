package cnsc.spi;

import cnsc.Schema;
import java.util.List;

/** Another table, of which a subclass changes some part. */
public class TableView implements Table {
  private final Table table;

  public TableView(Table table) {
    this.table = table;
  }

  /** Some rows of a table, which messages name by their places in it. */
  public static Table chosen(Table table, int[] rows) {
    return new TableView(table) {
      @Override
      public int size() {
        return rows.length;
      }

      @Override
      protected int place(int index) {
        return rows[index];
      }
    };
  }

  /** The rows of a table, with these weights in place of their own. */
  public static Table weighted(Table table, double[] weights) {
    return new TableView(table) {
      @Override
      public double weight(int index) {
        return weights[index];
      }
    };
  }

  /** Where a row stands in the other table. */
  protected int place(int index) {
    return index;
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public int width() {
    return table.width();
  }

  @Override
  public void read(int index, Row row) {
    table.read(place(index), row);
  }

  @Override
  public double weight(int index) {
    return table.weight(place(index));
  }

  @Override
  public List<String> names() {
    return table.names();
  }

  /** The other table's schema, unless the subclass has other columns. */
  @Override
  public Schema schema() {
    boolean sameColumns = width() == table.width() && names().equals(table.names());
    return sameColumns ? table.schema() : Table.super.schema();
  }

  @Override
  public boolean isIndicator(int column) {
    return table.isIndicator(column);
  }

  @Override
  public String describeRow(int index) {
    return table.describeRow(place(index));
  }
}
