package cnsc.internal.page;

import cnsc.internal.page.RowSample.CodedRow;
import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The page's map. It has a dot for each row, in the colour of the part that leads the row, and a
 * letter in the middle of each class.
 *
 * @param shown how many of the rows have a dot, in words
 */
record RowMap(String shown, String radius, List<Dot> dots, List<Mark> marks) {
  /** The side of the square in which the dots lie, as the template's view box expects it. */
  private static final int SIDE = 1000;

  /** A dot holds its largest shares, as many as a line or two can list. */
  private static final int MOST_SHARES = 10;

  private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  /**
   * One row.
   *
   * @param leader the index of the part that leads it; empty if it has none
   * @param mark its class's letter, or empty
   * @param shares pairs of a part's index and its percentage, as in "3:62 0:30", the largest first
   */
  record Dot(long x, long y, String name, String leader, String mark, String shares) {}

  /** A class with its letter, and the dot on which that stands. */
  record Mark(String letter, String name, long x, long y) {}

  /** Takes at least one row. */
  static RowMap of(RowSample sample, List<Part> parts, Mixes mixes) {
    List<CodedRow> rows = sample.spread();
    double[][] places =
        NeighbourLayout.of(rows.stream().map(RowMap::roots).toArray(double[][]::new));
    List<String> classes =
        mixes.byClass() ? mixes.bars().stream().map(Mixes.Mix::name).toList() : List.of();
    List<Dot> dots = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      CodedRow row = rows.get(i);
      int label = classes.indexOf(sample.labels().label(row.cells()));
      dots.add(
          new Dot(
              Math.round(SIDE * places[i][0]),
              Math.round(SIDE * places[i][1]),
              sample.labels().name(row.index(), row.cells()),
              leader(row, parts).map(part -> String.valueOf(part.index())).orElse(""),
              label < 0 ? "" : letter(label),
              shares(row, parts)));
    }
    // Dots shrink as they get more, so that together they cover about a fifth of the map.
    double radius = Math.min(10, SIDE / 4.0 / Math.sqrt(rows.size()));
    return new RowMap(
        rows.size() == sample.total()
            ? "each of the " + PageText.count(rows.size(), "row")
            : "each of " + PageText.count(rows.size(), "sampled row"),
        PageText.number(radius, 1),
        dots,
        IntStream.range(0, classes.size())
            .mapToObj(c -> mark(letter(c), classes.get(c), dots))
            .toList());
  }

  /** The part that has the largest share of a row, if the row has any. */
  static Optional<Part> leader(CodedRow row, List<Part> parts) {
    return parts.stream()
        .filter(part -> row.shares()[part.index()] > 0)
        .max(Comparator.comparingDouble(part -> row.shares()[part.index()]));
  }

  private static String letter(int label) {
    return String.valueOf(LETTERS.charAt(label));
  }

  private static String shares(CodedRow row, List<Part> parts) {
    double[] percentages =
        parts.stream().mapToDouble(part -> Math.rint(100 * row.shares()[part.index()])).toArray();
    return IntStream.of(Naming.strongest(percentages, MOST_SHARES))
        .mapToObj(p -> parts.get(p).index() + ":" + (int) percentages[p])
        .collect(Collectors.joining(" "));
  }

  /** The letter stands on the dot nearest to the class's median, which may itself lie in a gap. */
  private static Mark mark(String letter, String name, List<Dot> dots) {
    List<Dot> own = dots.stream().filter(dot -> dot.mark().equals(letter)).toList();
    double x = StatUtils.percentile(own.stream().mapToDouble(Dot::x).toArray(), 50);
    double y = StatUtils.percentile(own.stream().mapToDouble(Dot::y).toArray(), 50);
    Dot middle =
        own.stream()
            .min(Comparator.comparingDouble(dot -> Math.hypot(dot.x() - x, dot.y() - y)))
            .orElseThrow();
    return new Mark(letter, name, middle.x(), middle.y());
  }

  /** Euclidean distances between the square roots of shares are Hellinger distances. */
  private static double[] roots(CodedRow row) {
    double[] code = row.code();
    double[] shares = RowSample.shares(code, code.length);
    Arrays.setAll(shares, at -> Math.copySign(Math.sqrt(shares[at]), code[at]));
    return shares;
  }
}
