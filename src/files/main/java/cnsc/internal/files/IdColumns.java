package cnsc.internal.files;

import cnsc.spi.guess.IdNumbers;
import cnsc.spi.guess.IdRule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weka.core.Instance;

/** Sets aside the numeric columns that may hold ids, as far as the first rows of a file show. */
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

  /**
   * The header with those columns set aside. Only all rows can tell whether they do hold ids.
   *
   * @param rows with NaN for every cell that is no number
   * @param turned whether the lines are attributes, which an axis such as wavelength may also name
   */
  static Header setAside(Header header, List<Instance> rows, boolean turned) {
    Set<Integer> columns = new HashSet<>();
    for (int c = 0; c < header.width(); c++) {
      if (!header.texts().containsKey(c)
          && (IdRule.isIdName(header.names().get(c))
              || (c == 0 && mayNameLines(header, rows, turned)))) {
        columns.add(c);
      }
    }
    return header.with(Header.Aside.ifIds(columns));
  }

  /** Whether a first column may name the lines, whatever it is called. */
  private static boolean mayNameLines(Header header, List<Instance> rows, boolean turned) {
    IdNumbers numbers = new IdNumbers();
    rows.forEach(row -> numbers.add(row.value(0)));
    String name = header.names().get(0);
    return turned
        ? IdRule.BY_NAME_OR_VALUES.judge(name, 0, numbers).isPresent()
            || (header.texts().isEmpty() && isAxis(name, rows))
        : numbers.mayNumberRows();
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
