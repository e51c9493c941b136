package cnsc.internal.cli.read;

import java.util.List;
import java.util.SortedMap;

/**
 * What a file says of its columns.
 *
 * @param width the number of columns, or 0 if only the rows will tell
 * @param names one for each column, or none
 * @param texts the columns that are not numeric, by position; a label outside the columns has −1
 */
record Header(int width, List<String> names, SortedMap<Integer, PassedColumn> texts) {
  static final int MOST_COLUMNS = 10_000_000;

  Header {
    requireWidth(width);
  }

  static int requireWidth(long width) {
    if (width > MOST_COLUMNS) {
      throw new IllegalArgumentException(
          "it has " + width + " columns, over the limit of 10,000,000: use fewer.");
    }
    return (int) width;
  }
}
