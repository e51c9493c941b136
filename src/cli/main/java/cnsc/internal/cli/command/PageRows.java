package cnsc.internal.cli.command;

import cnsc.Rows;
import cnsc.Schema;
import cnsc.internal.cli.cache.Block;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.page.PageData;
import cnsc.spi.TableView;
import cnsc.spi.guess.IdRule;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Offers a file's rows to a web page or a chart. */
final class PageRows {
  private PageRows() {}

  /**
   * {@code learned} is the schema of the model or classifier, which knows the ids and the class.
   */
  static PageData of(Cache cache, Path file, Schema learned, boolean showsNames) {
    int[] columns =
        IntStream.range(0, cache.passed().size())
            .filter(c -> !cache.labelled().contains(c) && isLabel(cache.passed().get(c), learned))
            .toArray();
    return new PageData(
        String.valueOf(file.getFileName()),
        cache.rows(),
        IntStream.of(columns).mapToObj(c -> cache.passed().get(c).name()).toList(),
        showsNames,
        reader(cache, columns));
  }

  /** Reads chosen rows, with their texts in some of the passed columns. */
  static PageData.Reader reader(Cache cache, int[] columns) {
    return (wanted, receiver) ->
        cache.forEachBlock(
            block -> {
              int[] rows = block.indices(wanted);
              if (rows.length > 0) {
                receiver.accept(batch(block, rows, columns));
              }
            });
  }

  /** Whether a column may hold the rows' names or classes. */
  private static boolean isLabel(PassedColumn column, Schema learned) {
    return !column.attribute().isNumeric()
        || IdRule.isIdName(column.name())
        || learned.attributes().stream()
            .filter(attribute -> attribute.name().equals(column.name()))
            .anyMatch(a -> a.role() == Schema.Role.ID || a.role() == Schema.Role.CLASS);
  }

  private static PageData.Batch batch(Block block, int[] rows, int[] columns) {
    return new PageData.Batch(
        IntStream.of(rows).mapToLong(i -> block.rowsBefore() + i).toArray(),
        Rows.fromHost(TableView.chosen(block, rows)),
        IntStream.of(rows).mapToObj(i -> texts(block, i, columns)).toList());
  }

  private static List<String> texts(Block block, int row, int[] columns) {
    return IntStream.of(columns)
        .mapToObj(c -> Objects.toString(block.cells().get(row).get(c), ""))
        .toList();
  }
}
