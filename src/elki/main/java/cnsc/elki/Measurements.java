package cnsc.elki;

import cnsc.Model;
import cnsc.spi.Bookkeeping;
import cnsc.spi.Matching;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table without its columns of ids, in which a last row of totals has no weight. */
final class Measurements implements Table {
  /** Ids are told by so many of the first rows. */
  private static final int ROWS_JUDGED = 1000;

  private final Table table;
  private final List<Integer> ids;
  private final Matching matching;
  private final List<String> names;
  private final boolean endsInTotals;

  private Measurements(Table table, List<Integer> ids, boolean endsInTotals) {
    this.table = table;
    this.ids = ids;
    this.endsInTotals = endsInTotals;
    int[] kept = IntStream.range(0, table.width()).filter(c -> !ids.contains(c)).toArray();
    matching =
        new Matching(IntStream.range(0, kept.length).toArray(), kept.length)
            .from(kept, table.width());
    names =
        table.names().isEmpty()
            ? List.of()
            : IntStream.of(kept).mapToObj(table.names()::get).toList();
  }

  static Measurements toFit(Table table) {
    List<Integer> ids = findIds(table);
    return new Measurements(
        table, ids, Bookkeeping.endsInTotals(new Measurements(table, ids, false)));
  }

  /** A column that the model codes stays, whatever it holds. */
  static Measurements toEncode(Table table, Model model) {
    boolean byName = model.hasNames() && !table.names().isEmpty();
    return new Measurements(
        table,
        findIds(table).stream()
            .filter(
                c ->
                    byName
                        ? !model.attributeNames().contains(name(table, c))
                        : table.width() > model.attributes())
            .toList(),
        false);
  }

  /** For each column of ids, each row's id as text. */
  List<List<String>> ids() {
    return ids.stream()
        .map(c -> IntStream.range(0, size()).mapToObj(i -> text(table.values(i)[c])).toList())
        .toList();
  }

  /** What was left out, in words. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    ids.forEach(c -> notes.add("Attribute " + (c + 1) + " holds ids, and is not coded."));
    if (endsInTotals) {
      notes.add("The last row holds the totals of the others, and is left out of the fit.");
    }
    return notes;
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public int width() {
    return matching.width();
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public double weight(int index) {
    return endsInTotals && index == size() - 1 ? 0 : 1;
  }

  @Override
  public void read(int index, Row row) {
    table.read(index, row);
    matching.apply(row);
  }

  /** Finds the columns that hold ids. If all columns look like ids, none is taken for one. */
  private static List<Integer> findIds(Table table) {
    List<Integer> ids =
        IntStream.range(0, table.width())
            .filter(c -> c == 0 || Bookkeeping.isIdName(name(table, c)))
            .filter(c -> Bookkeeping.isId(name(table, c), c == 0, firstValues(table, c)))
            .boxed()
            .toList();
    return ids.size() < table.width() ? ids : List.of();
  }

  /** The last row is not among them, as a row of totals has no id. */
  private static double[] firstValues(Table table, int column) {
    return IntStream.range(0, Math.min(ROWS_JUDGED, table.size() - 1))
        .mapToDouble(i -> table.values(i)[column])
        .toArray();
  }

  private static String name(Table table, int column) {
    return table.names().isEmpty() ? "attribute" + (column + 1) : table.names().get(column);
  }

  private static String text(double id) {
    return Double.isFinite(id) ? BigDecimal.valueOf(id).stripTrailingZeros().toPlainString() : "";
  }
}
