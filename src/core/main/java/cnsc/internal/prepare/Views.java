package cnsc.internal.prepare;

import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Tables that change the rows of another as they are read. */
public final class Views {
  private Views() {}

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
