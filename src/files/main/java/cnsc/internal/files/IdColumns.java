package cnsc.internal.files;

import cnsc.Schema;
import cnsc.spi.Bookkeeping;
import cnsc.spi.Roles;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
   * The columns of ids.
   *
   * @param turned whether the lines are attributes, which an axis such as wavelength may also name
   */
  static Header.Aside of(Header header, List<Instance> rows, boolean turned) {
    List<String> names = header.names();
    Schema offered =
        Schema.of(
            IntStream.range(0, header.width())
                .mapToObj(
                    c ->
                        header.texts().containsKey(c)
                            ? Schema.Attribute.nominal(names.get(c), List.of())
                            : Schema.Attribute.number(names.get(c)))
                .toList());
    Schema assigned =
        Roles.assign(offered, new FirstRows(header.width(), rows), c -> false).schema();
    IntPredicate namesAttributes =
        c ->
            Bookkeeping.isIdName(names.get(c))
                || (c == 0
                    && header.texts().isEmpty()
                    && isAxis(
                        names.get(0),
                        rows.stream()
                            .mapToDouble(row -> row.value(0))
                            .filter(Double::isFinite)
                            .toArray()));
    return new Header.Aside(
        IntStream.range(0, header.width())
            .filter(c -> !header.texts().containsKey(c))
            .filter(
                c ->
                    assigned.attributes().get(c).role() == Schema.Role.ID
                        || (turned && namesAttributes.test(c)))
            .boxed()
            .collect(Collectors.toSet()),
        "ids");
  }

  private static boolean isAxis(String name, double[] values) {
    return ATTRIBUTE_WORD.matcher(name).matches()
        || (values.length >= FEWEST_ORDERED
            && IntStream.range(1, values.length)
                .allMatch(i -> (values[i] - values[i - 1]) * (values[1] - values[0]) > 0));
  }
}
