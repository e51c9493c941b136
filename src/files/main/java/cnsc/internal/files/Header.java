package cnsc.internal.files;

import cnsc.spi.Naming;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a file says of its columns.
 *
 * @param width the number of columns, or 0 if only the rows will tell
 * @param names one for each column, or none
 * @param texts the columns that are not numeric, by position; a label outside the columns has a
 *     negative one
 * @param aside the numeric columns that are coded only if --columns or a model asks for them
 */
public record Header(
    int width,
    List<String> names,
    SortedMap<Integer, PassedColumn> texts,
    Listing listing,
    Aside aside) {
  /**
   * Numeric columns that are no measurements like the others.
   *
   * @param content what they hold, in a few words
   * @param sure false for columns that are measurements after all, unless their values prove ids
   */
  public record Aside(Set<Integer> columns, String content, boolean sure) {
    public static final Aside NONE = new Aside(Set.of(), "");

    public Aside(Set<Integer> columns, String content) {
      this(columns, content, true);
    }

    /** Columns that are set aside if they turn out to hold ids. */
    static Aside ifIds(Set<Integer> columns) {
      return new Aside(columns, "ids", false);
    }
  }

  /** How a format lists its values. */
  public enum Listing {
    /** A table, any of whose columns can pass through. */
    CELLS,
    /** Nonzero entries, of all attributes that it names. */
    ENTRIES,
    /** Nonzero entries, which alone name the attributes. One that has none is all zero. */
    ENTRIES_ALONE
  }

  public static final int MOST_COLUMNS = 10_000_000;

  public Header {
    requireWidth(width);
  }

  public Header(int width, List<String> names, SortedMap<Integer, PassedColumn> texts) {
    this(width, names, texts, Listing.CELLS, Aside.NONE);
  }

  /** Returns a copy of this header in which the given columns are set aside. */
  public Header with(Aside columns) {
    return new Header(width, names, texts, listing, columns);
  }

  /**
   * Makes the header of a list of entries whose row names go into a column called {@code rowNames}.
   */
  public static Header ofEntries(List<String> names, String rowNames, Listing listing) {
    return new Header(
        names.size(),
        names,
        new TreeMap<>(Map.of(-1, new PassedColumn(Naming.unique(rowNames, new HashSet<>(names))))),
        listing,
        Aside.NONE);
  }

  public static int requireWidth(long width) {
    if (width > MOST_COLUMNS) {
      throw new IllegalArgumentException(
          "it has " + width + " columns, over the limit of 10,000,000: use fewer.");
    }
    return (int) width;
  }
}
