package cnsc.internal.cli.write;

import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fills the columns named attribute=label, as which Weka's classifier reads a nominal attribute,
 * from the cells that pass through.
 */
final class Indicators {
  /** For each passed column that has indicators, the column of each label. */
  private final Map<Integer, Map<String, Integer>> labelsOfPassed = new HashMap<>();

  Indicators(Cache cache) {
    for (int p = 0; p < cache.passed().size(); p++) {
      String prefix = cache.passed().get(p).name() + "=";
      for (int c = 0; c < cache.names().size(); c++) {
        String name = cache.names().get(c);
        if (name.startsWith(prefix)) {
          labelsOfPassed
              .computeIfAbsent(p, unused -> new HashMap<>())
              .put(name.substring(prefix.length()), c);
        }
      }
    }
  }

  /** Returns a block's rows with their indicators. */
  Rows filled(Table block, List<List<@Nullable String>> cells) {
    return Rows.fromHost(
        labelsOfPassed.isEmpty()
            ? block
            : new TableView(block) {
              @Override
              public void read(int index, Row row) {
                block.read(index, row);
                row.makeDense(block.width());
                labelsOfPassed.forEach(
                    (passed, columns) -> fill(row.values(), columns, cells.get(index).get(passed)));
              }
            });
  }

  /** A missing or unknown label is a gap, but beside a lone indicator another label is its 0. */
  private static void fill(double[] values, Map<String, Integer> columns, @Nullable String label) {
    Integer own = columns.get(label);
    if (own != null) {
      values[own] = 1;
    } else if (label == null || columns.size() > 1) {
      columns.values().forEach(column -> values[column] = Double.NaN);
    }
  }
}
