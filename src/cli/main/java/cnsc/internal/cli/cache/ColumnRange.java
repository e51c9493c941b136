package cnsc.internal.cli.cache;

import cnsc.internal.files.Numbers;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import weka.core.Range;

/** The option --columns. */
final class ColumnRange {
  private ColumnRange() {}

  /** Which of so many columns lie in a range. They have a name each, or none. */
  static IntPredicate parse(String range, List<String> names, int width) {
    if (range.isEmpty()) {
      return column -> true;
    }
    int colon = range.indexOf(':');
    if (colon < 0) {
      return byPosition(range, width);
    }
    // A name may hold a colon itself.
    for (int cut = colon; cut >= 0; cut = range.indexOf(':', cut + 1)) {
      int first = names.indexOf(range.substring(0, cut));
      int last = names.indexOf(range.substring(cut + 1));
      if (first >= 0 && last >= 0) {
        return column -> column >= Math.min(first, last) && column <= Math.max(first, last);
      }
    }
    List<String> ends = List.of(range.substring(0, colon), range.substring(colon + 1));
    if (!ends.stream().allMatch(Numbers::isPlain) || names.stream().noneMatch(Numbers::isPlain)) {
      throw new IllegalArgumentException(
          "it has no two columns that --columns " + range + " names: check them.");
    }
    DoubleSummaryStatistics bounds =
        ends.stream().mapToDouble(Double::parseDouble).summaryStatistics();
    return column ->
        Numbers.isPlain(names.get(column))
            && Double.parseDouble(names.get(column)) >= bounds.getMin()
            && Double.parseDouble(names.get(column)) <= bounds.getMax();
  }

  private static IntPredicate byPosition(String text, int width) {
    try {
      Range range = new Range(text);
      range.setUpper(width - 1);
      return range::isInRange;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--columns "
              + text
              + " does not suit "
              + width
              + " columns: write it like first-3,5 or FIRST:LAST.",
          e);
    }
  }
}
