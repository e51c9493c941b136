package cnsc.internal.files;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.spi.Bookkeeping;
import cnsc.spi.Roles;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weka.core.Instance;

/** Asks {@link Roles} which numeric columns hold ids, from the first rows of a file. */
final class IdColumns {
  /** What heads the first column of a table whose lines are attributes. */
  private static final Pattern ATTRIBUTE_WORD =
      Pattern.compile(
          "(?i)(gene|entrez|probe|otu|feature|wavelength|wavenumber|m/?z)s?([ _.(].*)?");

  /**
   * The fewest values that show a column to be ordered: so many do not all rise, or all fall, by
   * chance.
   */
  private static final int FEWEST_ORDERED = 20;

  private IdColumns() {}

  /** A file's first rows, with NaN for every cell that is no number. */
  private record FirstRows(int width, List<Instance> rows) implements Table {
    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public void read(int index, Row row) {
      Numbers.setDense(rows.get(index).toDoubleArray(), row);
    }
  }

  /**
   * The header with its columns of ids set aside.
   *
   * @param turned whether the lines are attributes, which an axis such as wavelength may also name
   */
  static Header setAside(Header header, List<Instance> rows, boolean turned) {
    List<Attribute> offered = new ArrayList<>();
    for (String name : header.names()) {
      boolean text = header.texts().containsKey(offered.size());
      offered.add(text ? Attribute.nominal(name, List.of()) : Attribute.number(name));
    }
    Table cells = new FirstRows(header.width(), rows);
    Schema assigned = Roles.assign(Schema.of(offered), cells, c -> false).schema();
    Set<Integer> ids = new HashSet<>();
    for (int c = 0; c < header.width(); c++) {
      boolean id =
          assigned.attributes().get(c).role() == Schema.Role.ID
              || (turned && namesAttributes(header, c, rows));
      if (id && !header.texts().containsKey(c)) {
        ids.add(c);
      }
    }
    return header.with(new Header.Aside(ids, "ids"));
  }

  private static boolean namesAttributes(Header header, int column, List<Instance> rows) {
    String name = header.names().get(column);
    return Bookkeeping.isIdName(name)
        || (column == 0 && header.texts().isEmpty() && isAxis(name, rows));
  }

  private static boolean isAxis(String name, List<Instance> rows) {
    double[] values =
        rows.stream().mapToDouble(row -> row.value(0)).filter(Double::isFinite).toArray();
    return ATTRIBUTE_WORD.matcher(name).matches()
        || (values.length >= FEWEST_ORDERED
            && IntStream.range(1, values.length)
                .allMatch(i -> (values[i] - values[i - 1]) * (values[1] - values[0]) > 0));
  }
}
