package cnsc.internal.files;

import cnsc.spi.Bookkeeping;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the numeric columns of a table that hold ids, from its first rows. */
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
   * The columns of ids.
   *
   * @param values gives a column's first values
   * @param turned whether the lines are attributes, which an axis such as wavelength may also name
   */
  static Header.Aside of(Header header, IntFunction<double[]> values, boolean turned) {
    List<String> names = header.names();
    return new Header.Aside(
        IntStream.range(0, header.width())
            .filter(
                c ->
                    !header.texts().containsKey(c)
                        && (c == 0 || Bookkeeping.isIdName(names.get(c))))
            .filter(
                c -> {
                  double[] present =
                      Arrays.stream(values.apply(c)).filter(Double::isFinite).toArray();
                  return Bookkeeping.isId(names.get(c), c == 0, present)
                      || (turned
                          && (Bookkeeping.isIdName(names.get(c))
                              || (header.texts().isEmpty() && isAxis(names.get(c), present))));
                })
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
