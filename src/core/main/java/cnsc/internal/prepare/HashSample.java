package cnsc.internal.prepare;

import cnsc.spi.HeldRows;
import cnsc.spi.HeldRows.Held;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The distinct rows with the lowest hash values (a bottom-k sketch). This sample does not depend on
 * the order of the rows, on their repetition, or on their cut into parts.
 */
public final class HashSample implements Serializable {
  private static final long serialVersionUID = 1;

  /** A share of so many rows has a standard error of 3% at most. */
  public static final int MOST_ROWS = 256;

  /** If nine rows in ten are of one kind, the majority of so many errs less than once in 10⁸. */
  public static final int FOR_A_VOTE = 31;

  /** Wide rows are kept up to this many values, which is 4 to 6 MB, but never fewer than 8. */
  private static final int MOST_VALUES = 1 << 19;

  private static final int FEWEST_ROWS = 8;

  /** 2⁶⁴ divided by the golden ratio, whose multiples spread evenly. */
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private final int width;
  private final TreeMap<Long, Held> byHash = new TreeMap<>();
  private long values;

  /** The lowest hash value of a row that had no room. */
  private long bound = Long.MAX_VALUE;

  HashSample(int width) {
    this.width = width;
  }

  /** At most so many of a table's rows that have a weight and a nonzero value. */
  public static Table of(Table table, int most) {
    return TableView.chosen(table, places(table, most));
  }

  /**
   * The places of those rows, ascending. A row with an infinite value is left for the fit to
   * refuse.
   */
  public static int[] places(Table table, int most) {
    TreeMap<Long, Integer> lowest = new TreeMap<>();
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      table.read(i, row);
      row.dropZeros();
      double peak = row.peak();
      if (table.weight(i) > 0 && peak > 0 && Double.isFinite(peak)) {
        lowest.putIfAbsent(hash(row), i);
      }
      if (lowest.size() > most) {
        lowest.pollLastEntry();
      }
    }
    return lowest.values().stream().mapToInt(place -> place).sorted().toArray();
  }

  /** The hash value of a sparse row's nonzero entries. */
  static long hash(Row row) {
    long sum = 0;
    for (int t = 0; t < row.count(); t++) {
      long bits = Double.doubleToLongBits(row.value(t));
      long mixed = (Long.rotateRight(bits, 32) + row.columns()[t]) * GOLDEN;
      sum += row.value(t) == 0 ? 0 : mixed ^ (mixed >>> 29);
    }
    return new SplittableRandom(sum).nextLong();
  }

  /** Adds a table whose rows have these hash values, and reads only the rows that it keeps. */
  void add(Table table, long[] hashes) {
    Row row = new Row();
    for (int i = 0; i < hashes.length; i++) {
      if (admits(hashes[i]) && table.weight(i) > 0) {
        table.read(i, row);
        keep(hashes[i], HeldRows.hold(row, width, 0, 1));
      }
    }
  }

  void merge(HashSample other) {
    bound = Math.min(bound, other.bound);
    other.byHash.forEach(
        (hash, row) -> {
          if (admits(hash)) {
            keep(hash, row);
          }
        });
    trim();
  }

  private boolean admits(long hash) {
    return hash < bound && !byHash.containsKey(hash);
  }

  private void keep(long hash, Held row) {
    byHash.put(hash, row);
    values += row.values().length;
    trim();
  }

  private void trim() {
    while (byHash.size() > (values > MOST_VALUES ? FEWEST_ROWS : MOST_ROWS)
        || (!byHash.isEmpty() && byHash.lastKey() >= bound)) {
      Map.Entry<Long, Held> last = byHash.pollLastEntry();
      values -= last.getValue().values().length;
      bound = Math.min(bound, last.getKey());
    }
  }

  /**
   * Sparse copies of the rows, with only some of their columns, which are numbered anew. Each is
   * made when it is asked for, as wide rows take much room.
   *
   * @param columns ascending
   */
  public List<Row> rows(int[] columns) {
    int[] placeFromOne = new int[width];
    for (int p = 0; p < columns.length; p++) {
      placeFromOne[columns[p]] = p + 1;
    }
    List<Held> held = List.copyOf(byHash.values());
    return new AbstractList<>() {
      @Override
      public int size() {
        return held.size();
      }

      @Override
      public Row get(int index) {
        return renumbered(held.get(index), placeFromOne);
      }
    };
  }

  private static Row renumbered(Held held, int[] placeFromOne) {
    int[] listed = held.columns();
    Row row = new Row();
    row.startSparse();
    for (int t = 0; t < held.values().length; t++) {
      int place = placeFromOne[listed == null ? t : listed[t]] - 1;
      if (place >= 0 && held.values()[t] != 0) {
        row.add(place, held.values()[t]);
      }
    }
    return row;
  }
}
