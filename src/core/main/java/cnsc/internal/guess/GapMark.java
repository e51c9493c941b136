package cnsc.internal.guess;

import cnsc.Schema.Usual;
import cnsc.spi.Message;
import cnsc.spi.Remedy;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Notices a number such as −9999 that stands for gaps: an end of some columns that lies far from
 * their other values. It may be a true value, so the fit keeps it and warns.
 */
public final class GapMark {
  /** The marks that instruments and surveys use: nines, and the ends of 16 bits. */
  private static final Pattern CUSTOMARY =
      Pattern.compile("(-99|-?9{3,})(\\.9+)?|-?3276[78]|65535");

  private static final int ROWS_NAMED = 3;

  private GapMark() {}

  /** The warning for rows with these usual values, if they have such a mark. */
  public static Optional<Message> in(Table rows, List<Usual> columns) {
    Map<Double, Integer> ends = new TreeMap<>();
    for (Usual column : columns) {
      boolean outweighs = column.most() > 0 && -column.least() > 2 * column.most();
      if (outweighs || (liesAtItsEnds(column) && isCustomary(column.least()))) {
        ends.merge(column.least(), 1, Integer::sum);
      }
      if (liesAtItsEnds(column) && isCustomary(column.most())) {
        ends.merge(column.most(), 1, Integer::sum);
      }
    }
    return ends.entrySet().stream()
        .filter(end -> isCustomary(end.getKey()) || 2 * end.getValue() > columns.size() + 1)
        .max(Map.Entry.comparingByValue())
        .map(end -> warning(rows, end.getKey()));
  }

  /**
   * The variance is at most (mean − least)(most − mean), which only values at the two ends reach
   * (Bhatia and Davis, 2000). Evenly spread values reach a third of that.
   */
  private static boolean liesAtItsEnds(Usual column) {
    double bound = (column.mean() - column.least()) * (column.most() - column.mean());
    return 2 * column.deviation() * column.deviation() > bound && column.least() < column.most();
  }

  private static boolean isCustomary(double value) {
    return Math.abs(value) >= 99 && CUSTOMARY.matcher(text(value)).matches();
  }

  private static String text(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private static Message warning(Table rows, double mark) {
    Row row = new Row();
    String first =
        IntStream.range(0, rows.size())
            .filter(
                i -> {
                  rows.read(i, row);
                  return IntStream.range(0, row.count()).anyMatch(t -> row.value(t) == mark);
                })
            .limit(ROWS_NAMED)
            .mapToObj(rows::describeRow)
            .collect(Collectors.joining(", "));
    return Message.format(
        "The value %s lies far from all others and distorts the fit, as in %s. If it marks gaps,"
            + " make it a missing value with %s.",
        text(mark), first, Remedy.MISSING);
  }
}
