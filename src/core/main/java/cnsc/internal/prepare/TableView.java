package cnsc.internal.prepare;

import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.support.Matching;
import java.util.List;
import java.util.function.ObjIntConsumer;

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

  /** A table with its columns moved to those of these names, if any. */
  public static Table matched(Table table, Matching matching, List<String> names) {
    return new TableView(table) {
      @Override
      public int width() {
        return matching.width();
      }

      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        matching.apply(row);
      }

      @Override
      public List<String> names() {
        return names;
      }

      @Override
      public boolean isIndicator(int column) {
        return false;
      }
    };
  }

  /** The square roots of a table's values, which keep their signs. */
  public static Table rooted(Table table) {
    return new TableView(table) {
      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        double[] values = row.values();
        for (int t = 0; t < row.count(); t++) {
          values[t] = Math.copySign(Math.sqrt(Math.abs(values[t])), values[t]);
        }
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

  @Override
  public boolean isIndicator(int column) {
    return table.isIndicator(column);
  }

  @Override
  public String describeRow(int index) {
    return table.describeRow(place(index));
  }

  /** A table's prepared rows, each of which {@code finish} may change, given its index. */
  public static Table prepared(Table table, Preparation preparation, ObjIntConsumer<Row> finish) {
    return new TableView(table) {
      @Override
      public int width() {
        return preparation.width();
      }

      @Override
      public List<String> names() {
        return List.of();
      }

      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        row.requireFinite(table, index);
        preparation.apply(row);
        finish.accept(row, index);
      }
    };
  }
}
