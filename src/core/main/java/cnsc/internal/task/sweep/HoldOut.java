package cnsc.internal.task.sweep;

import cnsc.Schema;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Workers;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a sweep holds out together. The draws follow from the seed, the values and the columns'
 * names, so the order of rows and columns does not change them.
 *
 * @param rows the table's different rows, shuffled. Each has the weight of all its copies, since a
 *     fit that has seen a copy of a row is not tested by that row
 * @param hidden the sets of columns that a held-out row must predict in turn. The indicators of an
 *     attribute stay together, since the others would give one of them away. A constant column is
 *     in no set
 */
record HoldOut(Table rows, List<BitSet> hidden) {
  /** One in so many rows is held out at a time, and one in so many of its attributes. */
  static final int FOLDS = 5;

  /** The copies of a row: the place of the first, and the weight of all. */
  private record Copies(int place, double weight) {}

  /** Refuses a table that has too little to hold out. */
  static HoldOut of(Table table, long seed) {
    List<String> names = table.names();
    long[] keys = new long[table.width()];
    Arrays.setAll(keys, c -> hash(seed, names.isEmpty() ? c : names.get(c).hashCode()));
    BitSet varying = varyingColumns(table);
    List<int[]> attributes =
        columnsByAttribute(table.schema()).stream()
            .map(columns -> Arrays.stream(columns).filter(varying::get).toArray())
            .filter(columns -> columns.length > 0)
            .sorted(Comparator.comparingLong(columns -> keys[columns[0]]))
            .toList();
    Table rows = distinctRows(table, keys, varying);
    if (rows.size() < FOLDS || attributes.size() < 2) {
      throw Refusal.format(
          "A sweep needs at least %s different rows and 2 attributes that vary: give more data, or"
              + " a number for %s.",
          FOLDS, Setting.ATOMS);
    }
    List<BitSet> folds =
        Stream.generate(BitSet::new).limit(Math.min(FOLDS, attributes.size())).toList();
    for (int a = 0; a < attributes.size(); a++) {
      Arrays.stream(attributes.get(a)).forEach(folds.get(a % FOLDS)::set);
    }
    return new HoldOut(rows, folds);
  }

  private static List<int[]> columnsByAttribute(Schema schema) {
    List<int[]> columns = new ArrayList<>();
    int next = 0;
    for (Schema.Attribute attribute : schema.attributes()) {
      int count = attribute.isCoded() ? attribute.columnNames().size() : 0;
      columns.add(IntStream.range(next, next + count).toArray());
      next += count;
    }
    return columns;
  }

  /** The columns in which some row differs from the first, or has a gap. */
  private static BitSet varyingColumns(Table table) {
    double[] first = table.values(0);
    int[] alike = new int[first.length];
    BitSet varying = new BitSet();
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      table.read(i, row);
      for (int t = 0; t < row.count(); t++) {
        if (row.value(t) == first[row.column(t)]) {
          alike[row.column(t)]++;
        } else {
          varying.set(row.column(t));
        }
      }
    }
    // A sparse row does not list the zeros by which it differs.
    IntStream.range(0, first.length)
        .filter(c -> first[c] != 0 && alike[c] < table.size())
        .forEach(varying::set);
    return varying;
  }

  /** Rows are told apart, and shuffled, by a hash of 64 bits. */
  private static Table distinctRows(Table table, long[] keys, BitSet varying) {
    SortedMap<Long, Copies> byHash = new TreeMap<>();
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      table.read(i, row);
      long sum = 0;
      for (int t = 0; t < row.count(); t++) {
        if (Row.isListed(row.value(t)) && varying.get(row.column(t))) {
          sum += hash(keys[row.column(t)], Double.doubleToLongBits(row.value(t)));
        }
      }
      byHash.merge(
          sum,
          new Copies(i, table.checkedWeight(i)),
          (seen, next) -> new Copies(seen.place(), seen.weight() + next.weight()));
    }
    List<Copies> distinct = byHash.values().stream().filter(own -> own.weight() > 0).toList();
    return TableView.weighted(
        TableView.chosen(table, distinct.stream().mapToInt(Copies::place).toArray()),
        distinct.stream().mapToDouble(Copies::weight).toArray());
  }

  private static long hash(long key, long value) {
    return Randomness.HOLD_OUT.generator(key, value).nextLong();
  }
}
