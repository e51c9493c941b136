package cnsc.internal.cli.predict;

import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.UsedColumns;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Refusal;
import cnsc.spi.guess.IdRule;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * How a user refers to a file's rows: by their ids, or by their numbers where no number can be an
 * id.
 *
 * @param column the passed column that holds the ids, or −1 if rows go by number
 */
record RowIds(int column) {
  private static final RowIds NUMBERS = new RowIds(-1);

  /** Finds what the references mean. One that fits several rows is refused. */
  static RowIds of(Cache cache, Set<String> references) throws IOException {
    // What passes through a file without names is LibSVM's label.
    if (cache.passed().isEmpty()
        || cache.names().isEmpty()
        || UsedColumns.namedBy(cache.names()) != null) {
      return NUMBERS;
    }
    List<String> names = cache.passed().stream().map(PassedColumn::name).toList();
    int named = names.stream().filter(IdRule::isIdName).findFirst().map(names::indexOf).orElse(-1);
    int column = Math.max(0, named);
    Map<String, Integer> counts = new HashMap<>();
    AtomicBoolean hasNumbers = new AtomicBoolean();
    cache.forEachPassed(
        cells -> {
          String id = String.valueOf(cells.get(column));
          if (references.contains(id)) {
            counts.merge(id, 1, Integer::sum);
          }
          hasNumbers.set(hasNumbers.get() || Numbers.isPlain(id));
        });
    boolean numbersAreIds =
        cache.hasIds() || (hasNumbers.get() && (named >= 0 || isDistinct(cache, column)));
    if (!numbersAreIds && references.stream().allMatch(Numbers::isPlain)) {
      return NUMBERS;
    }
    for (String id : references) {
      if (counts.getOrDefault(id, 0) > 1) {
        throw Refusal.format(
            "Several rows have '%s' in the column '%s': give each row an id of its own.",
            id, names.get(column));
      }
    }
    return new RowIds(column);
  }

  /** Whether no id repeats. This holds the whole column in the heap, so it is asked last. */
  private static boolean isDistinct(Cache cache, int column) throws IOException {
    Set<String> ids = new HashSet<>();
    cache.forEachPassed(cells -> ids.add(String.valueOf(cells.get(column))));
    return ids.size() == cache.rows();
  }

  /** What a row is called, given its number from 1 and its passed cells. */
  String nameOf(long number, List<@Nullable String> cells) {
    return column < 0 ? String.valueOf(number) : String.valueOf(cells.get(column));
  }
}
