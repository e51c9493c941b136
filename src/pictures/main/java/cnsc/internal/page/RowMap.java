package cnsc.internal.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import cnsc.internal.page.RowSample.Row;
import cnsc.internal.picture.Charts;
import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The page's map: a dot for each row, coloured by its class or else by its leading atom. */
final class RowMap {
  /** The smaller groups beyond this many share one grey. */
  private static final int MOST_GROUPS = 24;

  /** The side of the square in which the dots lie. */
  private static final int SIDE = 1000;

  private static final int NAMED_ATOMS = 3;

  private final List<Row> rows;
  private final List<String> atoms;
  private final double[][] places;

  private RowMap(RowSample sample) {
    rows = sample.rows();
    atoms = sample.model().atomNames().stream().map(Html::brief).toList();
    // Euclidean distances between the square roots of shares are Hellinger distances.
    places =
        NeighbourLayout.of(
            rows.stream()
                .map(
                    row ->
                        Arrays.stream(row.code())
                            .map(x -> Math.copySign(Math.sqrt(Math.abs(x)), x))
                            .toArray())
                .toArray(double[][]::new));
  }

  static void add(Html html, RowSample sample) {
    boolean classes = sample.hasClasses();
    html.add(
        "<p class=\"note\">The map has %,d of %,d rows, coloured by %s. Rows with like shares lie"
            + " together; the gaps between groups mean little. Choose a colour to pick it out, or"
            + " point at a dot for its shares.</p>",
        sample.rows().size(), sample.total(), classes ? "class" : "leading atom");
    new RowMap(sample).addGroups(html, classes);
  }

  private void addGroups(Html html, boolean classes) {
    Map<String, List<Integer>> groups =
        IntStream.range(0, rows.size())
            .boxed()
            .collect(
                groupingBy(
                    i -> classes ? rows.get(i).label() : leader(rows.get(i)),
                    TreeMap::new,
                    toList()));
    List<String> named =
        groups.entrySet().stream()
            .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
            .limit(MOST_GROUPS)
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    html.add(
            "<div class=\"map\"><svg viewBox=\"-20 -20 %d %d\" role=\"img\" aria-label=\"A map of"
                + " the rows\">",
            SIDE + 40, SIDE + 40)
        .add("<g fill=\"#ccc\">");
    groups.entrySet().stream()
        .filter(group -> !named.contains(group.getKey()))
        .forEach(group -> addDots(html, group.getValue()));
    for (int g = 0; g < named.size(); g++) {
      html.add("</g><g class=\"g%d\" fill=\"%s\">", g, colour(g));
      addDots(html, groups.getOrDefault(named.get(g), List.of()));
    }
    html.add("</g></svg><form><label><input type=\"radio\" name=\"group\" checked>all</label>");
    for (int g = 0; g < named.size(); g++) {
      html.add(
          "<label><input type=\"radio\" name=\"group\" id=\"g%d\"><i"
              + " style=\"background:%s\"></i>%s</label>\n",
          g, colour(g), named.get(g).isEmpty() ? "?" : named.get(g));
    }
    if (named.size() < groups.size()) {
      html.add(
          "<label><i style=\"background:#ccc\"></i>%d others</label>",
          groups.size() - named.size());
    }
    html.add("</form></div><style>");
    for (int g = 0; g < named.size(); g++) {
      html.add(".map:has(#g%d:checked) g:not(.g%d){opacity:.08}", g, g);
    }
    html.add("</style>\n");
  }

  private void addDots(Html html, List<Integer> members) {
    // Dots shrink as they get more, so that together they cover about a fifth of the map.
    double radius = Math.min(9, SIDE / 4.0 / Math.sqrt(rows.size()));
    for (int i : members) {
      Row row = rows.get(i);
      String shares =
          IntStream.of(strongest(row, NAMED_ATOMS))
              .mapToObj(
                  j ->
                      String.format(
                          Locale.ROOT, "\n%s %.0f%%", atoms.get(j), 100 * row.shares()[j]))
              .collect(joining());
      html.add(
          "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%.1f\"><title>row %d %s%s</title></circle>",
          SIDE * places[i][0], SIDE * places[i][1], radius, row.index() + 1, row.label(), shares);
    }
  }

  private String leader(Row row) {
    return IntStream.of(strongest(row, 1)).mapToObj(atoms::get).findFirst().orElse("no atom");
  }

  private static int[] strongest(Row row, int most) {
    return Naming.strongest(Arrays.stream(row.shares()).map(Math::abs).toArray(), most);
  }

  /** After the charts' colours, hues follow at the golden angle, which keeps them apart. */
  private static String colour(int group) {
    return group < Charts.COLOURS.size()
        ? String.format("#%06x", Charts.COLOURS.get(group).getRGB() & 0xFFFFFF)
        : String.format(
            Locale.ROOT, "hsl(%.0f,70%%,%d%%)", group * 137.5 % 360, group % 2 == 0 ? 32 : 62);
  }
}
