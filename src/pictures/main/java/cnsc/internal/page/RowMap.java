package cnsc.internal.page;

import cnsc.internal.page.RowSample.SampledRow;
import cnsc.internal.picture.Charts;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.SharesChart;
import cnsc.spi.Naming;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * The page's chart of shares, and its map with a dot for each row, coloured by its class or else by
 * its leading atom.
 *
 * @param chart an SVG file in Base64
 * @param groups those that have a colour of their own
 */
record RowMap(
    String chart,
    String shown,
    String total,
    boolean byClass,
    String radius,
    List<DotGroup> groups,
    List<DotGroup> others) {
  /** The smaller groups beyond this many share one grey. */
  private static final int MOST_GROUPS = 24;

  /** The side of the square in which the dots lie, as the template's view box expects it. */
  private static final int SIDE = 1000;

  private static final int NAMED_ATOMS = 3;

  record DotGroup(String name, String colour, List<Dot> dots) {}

  record Dot(long x, long y, String title) {}

  /** Takes at least one row. */
  static RowMap of(RowSample sample) throws IOException {
    List<SampledRow> rows = sample.rows();
    Map<String, List<Dot>> dots = dotsByGroup(sample);
    List<String> largest =
        dots.entrySet().stream()
            .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
            .limit(MOST_GROUPS)
            .map(Map.Entry::getKey)
            .toList();
    List<DotGroup> groups = new ArrayList<>();
    List<DotGroup> others = new ArrayList<>();
    dots.forEach(
        (name, members) -> {
          DotGroup group =
              new DotGroup(name.isEmpty() ? "?" : name, colour(groups.size()), members);
          (largest.contains(name) ? groups : others).add(group);
        });
    // Dots shrink as they get more, so that together they cover about a fifth of the map.
    double radius = Math.min(9, SIDE / 4.0 / Math.sqrt(rows.size()));
    return new RowMap(
        PageText.base64(Picture.of(sample.sharesChart()).svg(SharesChart.SIZE)),
        String.format(Locale.ROOT, "%,d", rows.size()),
        String.format(Locale.ROOT, "%,d", sample.total()),
        sample.hasClasses(),
        PageText.number(radius, 1),
        groups,
        others);
  }

  private static Map<String, List<Dot>> dotsByGroup(RowSample sample) {
    List<String> atoms = sample.model().atomNames().stream().map(PageText::brief).toList();
    double[][] places =
        NeighbourLayout.of(sample.rows().stream().map(RowMap::roots).toArray(double[][]::new));
    boolean byClass = sample.hasClasses();
    Map<String, List<Dot>> dots = new TreeMap<>();
    for (int i = 0; i < places.length; i++) {
      SampledRow row = sample.rows().get(i);
      int[] leading =
          Naming.strongest(Arrays.stream(row.shares()).map(Math::abs).toArray(), NAMED_ATOMS);
      String title = "row " + (row.index() + 1) + " " + row.label();
      for (int j : leading) {
        title += "\n" + atoms.get(j) + " " + PageText.number(100 * row.shares()[j], 0) + "%";
      }
      String leader = leading.length == 0 ? "no atom" : atoms.get(leading[0]);
      dots.computeIfAbsent(byClass ? row.label() : leader, name -> new ArrayList<>())
          .add(new Dot(Math.round(SIDE * places[i][0]), Math.round(SIDE * places[i][1]), title));
    }
    return dots;
  }

  /** Euclidean distances between the square roots of shares are Hellinger distances. */
  private static double[] roots(SampledRow row) {
    return Arrays.stream(row.code()).map(x -> Math.copySign(Math.sqrt(Math.abs(x)), x)).toArray();
  }

  /** After the charts' colours, hues follow at the golden angle, which keeps them apart. */
  private static String colour(int group) {
    return group < Charts.COLOURS.size()
        ? String.format("#%06x", Charts.COLOURS.get(group).getRGB() & 0xFFFFFF)
        : String.format(
            Locale.ROOT, "hsl(%.0f,70%%,%d%%)", group * 137.5 % 360, group % 2 == 0 ? 32 : 62);
  }
}
