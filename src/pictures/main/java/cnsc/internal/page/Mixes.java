package cnsc.internal.page;

import static cnsc.internal.page.PageText.count;
import static cnsc.internal.page.PageText.percent;

import cnsc.internal.page.RowSample.CodedRow;
import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The page's bars of the mean shares in each class. Data without classes is grouped by the part
 * that leads a row.
 *
 * @param others the number of smaller groups that have no bar, in words; empty if all have one
 */
record Mixes(boolean byClass, List<Mix> bars, String others) {
  /** So many bars fill three screens. */
  private static final int MOST_BARS = 52;

  /** A smaller share would be a pixel or two wide. */
  private static final double LEAST_DRAWN = 0.002;

  /** So many names fit on a line. */
  private static final int NAMED = 3;

  /**
   * One group of rows.
   *
   * @param segments in the parts' order
   * @param leading the largest segments, the largest first
   */
  record Mix(
      String name, String size, double[] means, List<Segment> segments, List<Segment> leading) {}

  record Segment(Part part, double share) {
    String width() {
      return PageText.number(100 * share, 1);
    }

    String text() {
      return percent(share);
    }
  }

  static Mixes of(RowSample sample, List<Part> parts) {
    boolean byClass = sample.labels().classes().isPresent();
    List<String> names = parts.stream().map(Part::name).toList();
    Function<CodedRow, String> group =
        byClass
            ? row -> sample.labels().label(row.cells())
            : row -> RowMap.leader(row, parts).map(Part::name).orElse("");
    Map<String, List<CodedRow>> groups =
        sample.spread().stream().collect(Collectors.groupingBy(group));
    groups.remove("");
    Comparator<String> order = byClass ? PageText.NATURAL : Comparator.comparingInt(names::indexOf);
    List<Mix> bars =
        groups.entrySet().stream()
            .sorted(Map.Entry.comparingByKey(order))
            .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
            .limit(MOST_BARS)
            .sorted(Map.Entry.comparingByKey(order))
            .map(entry -> mix(entry.getKey(), entry.getValue(), sample, parts))
            .toList();
    int others = groups.size() - bars.size();
    return new Mixes(byClass, bars, others == 0 ? "" : count(others, "smaller group"));
  }

  private static Mix mix(String name, List<CodedRow> rows, RowSample sample, List<Part> parts) {
    double[] means = new double[rows.get(0).shares().length];
    rows.forEach(row -> Arrays.setAll(means, j -> means[j] + row.shares()[j] / rows.size()));
    List<Segment> segments =
        parts.stream()
            .map(part -> new Segment(part, means[part.index()]))
            .filter(segment -> segment.share() >= LEAST_DRAWN)
            .toList();
    double[] shares = segments.stream().mapToDouble(Segment::share).toArray();
    return new Mix(
        name,
        sample.spread().size() == sample.total()
            ? count(rows.size(), "row")
            : percent((double) rows.size() / sample.spread().size()) + " of the rows",
        means,
        segments,
        IntStream.of(Naming.strongest(shares, NAMED)).mapToObj(segments::get).toList());
  }

  /**
   * The classes in which a part is strongest, with its mean share in each. A class with under half
   * of the first one's share is left out. Empty if the data has no classes.
   */
  String classesOf(int part) {
    double[] means = bars.stream().mapToDouble(bar -> byClass ? bar.means()[part] : 0).toArray();
    int[] order = Naming.strongest(means, means.length);
    int[] strong = IntStream.of(order).filter(c -> 2 * means[c] >= means[order[0]]).toArray();
    return IntStream.of(strong)
            .limit(NAMED)
            .mapToObj(c -> bars.get(c).name() + " (" + percent(means[c]) + ")")
            .collect(Collectors.joining(", "))
        + (strong.length > NAMED ? " and " + (strong.length - NAMED) + " more" : "");
  }
}
