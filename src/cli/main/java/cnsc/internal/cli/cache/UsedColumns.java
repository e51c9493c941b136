package cnsc.internal.cli.cache;

import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The columns that have values, in a sparse file whose indices lie far apart, as hashed ones do.
 * Only these become attributes, so the cost follows the nonzeros. Each is named by its index, such
 * as index9999999, and so a model finds it again in later files.
 */
public final class UsedColumns {
  /**
   * Up to this width, every column stays an attribute, so that models match by position. Atoms then
   * take at most 8 MB each.
   */
  static final int WIDEST_KEPT = 1 << 20;

  private static final String PREFIX = "index";
  private static final Pattern NAME = Pattern.compile(PREFIX + "[1-9]\\d{0,9}");

  /** The columns, in ascending order. */
  private final int[] columns;

  UsedColumns(Collection<Integer> columns) {
    this.columns = columns.stream().mapToInt(Integer::intValue).sorted().toArray();
  }

  /** The columns of a model that was fitted to such a file, or null for any other. */
  public static @Nullable UsedColumns namedBy(List<String> names) {
    return names.isEmpty() || !names.stream().allMatch(NAME.asMatchPredicate())
        ? null
        : new UsedColumns(
            names.stream()
                .map(name -> (int) Long.parseLong(name.substring(PREFIX.length())) - 1)
                .toList());
  }

  /** The index that a file gives to an attribute, counted from 1. */
  public int index(int attribute) {
    return columns[attribute] + 1;
  }

  /** The header of the renumbered rows, with these columns of text. */
  Header header(SortedMap<Integer, PassedColumn> texts) {
    List<String> names = Arrays.stream(columns).mapToObj(column -> PREFIX + (column + 1)).toList();
    return new Header(names.size(), names, texts, Header.Listing.ENTRIES, Header.Aside.NONE);
  }

  /** Renumbers a sparse row in place, and returns how many values of other columns it drops. */
  int renumber(Row row) {
    int listed = row.count();
    int kept = 0;
    for (int t = 0; t < listed; t++) {
      int place = Arrays.binarySearch(columns, row.column(t));
      if (place >= 0) {
        row.columns()[kept] = place;
        row.values()[kept++] = row.value(t);
      }
    }
    row.startSparse(kept);
    return listed - kept;
  }
}
