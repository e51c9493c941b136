package cnsc.internal.picture;

import cnsc.Model;
import cnsc.spi.Naming;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.category.StackedBarRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.xy.DefaultXYDataset;

/**
 * Each atom over attributes that have an order: lines for spectra, and bars for a hundred kinds or
 * so.
 */
public final class Profiles {
  private static final Dimension CHART = new Dimension(960, 190);
  private static final int MOST_BARS = 130;

  /** With so many of a table's attributes for each atom, a hundred atoms fit in one picture. */
  private static final int TABLE_BARS = 20;

  /** The narrowest bar that has room for its name. */
  private static final int LABELLED_BAR = 8;

  /** The room for each letter of a level name: a capital, with its part of the gaps and margins. */
  private static final int LEVEL_LETTER = 14;

  private static final int NAMED_PEAKS = 6;

  /** About so many names fit side by side. */
  private static final int NAMES_ACROSS = 16;

  /** A kind of mutation, such as A[C>T]G, whose bar gets the colour of its substitution. */
  private static final Pattern MUTATION = Pattern.compile(".*([CT]>[ACGT]).*");

  private static final List<String> SUBSTITUTIONS =
      List.of("C>A", "C>T", "T>C", "T>G", "C>G", "T>A");

  private Profiles() {}

  /** Draws the atoms' profiles as one chart under another, each as wide as the room. */
  public static Picture of(Model model, int most) {
    List<String> titles = titles(model);
    List<String> attributes = model.attributeNames();
    double[] places = places(attributes);
    int count = Math.min(most, model.size());
    boolean table = TableCharts.suit(model);
    int height = table ? BarCharts.height(Math.min(TABLE_BARS, attributes.size())) : CHART.height;
    return new Picture() {
      @Override
      public Dimension size(Dimension room) {
        return new Dimension(room.width > 0 ? room.width : CHART.width, count * height);
      }

      @Override
      public void paint(Graphics2D pen, Dimension size) {
        Grid.ofCharts(
                count,
                new Dimension(size.width, height),
                j -> {
                  String title = titles.get(j);
                  if (table) {
                    return scaled(title, attributes, model.atomOnAttributes(j));
                  }
                  return places.length > 0
                      ? line(title, attributes, places, model.profile(j))
                      : bars(title, attributes, model.profile(j), size.width);
                })
            .paint(pen, size);
      }
    };
  }

  /** Each atom's name, with its share of the fit. */
  public static List<String> titles(Model model) {
    List<String> atoms = model.atomNames();
    double[] shares = model.shares();
    return IntStream.range(0, shares.length)
        .mapToObj(
            j ->
                String.format(Locale.ROOT, "%s (%.1f%% of the fit)", atoms.get(j), 100 * shares[j]))
        .toList();
  }

  /** A table's attributes can be compared only as the fit scaled them. Its names stand whole. */
  private static JFreeChart scaled(String title, List<String> attributes, double[] atom) {
    JFreeChart chart = BarCharts.top(title, attributes, TABLE_BARS, Map.of("", atom));
    chart.getCategoryPlot().getRangeAxis().setLabel("weight on the scaled attribute");
    return chart;
  }

  /**
   * The attributes' names as numbers, or their positions if they are too many for bars; otherwise
   * none.
   */
  private static double[] places(List<String> attributes) {
    if (areNumbers(attributes)) {
      return attributes.stream().mapToDouble(Double::parseDouble).toArray();
    }
    return IntStream.rangeClosed(1, attributes.size() > MOST_BARS ? attributes.size() : 0)
        .asDoubleStream()
        .toArray();
  }

  private static JFreeChart line(
      String title, List<String> attributes, double[] places, double[] profile) {
    DefaultXYDataset data = new DefaultXYDataset();
    int[] drawn = outline(profile, CHART.width);
    data.addSeries(
        "",
        new double[][] {
          IntStream.of(drawn).mapToDouble(a -> places[a]).toArray(),
          IntStream.of(drawn).mapToDouble(a -> profile[a]).toArray()
        });
    NumberAxis along = Charts.axis("");
    along.setLowerMargin(0);
    along.setUpperMargin(0);
    XYLineAndShapeRenderer path = new XYLineAndShapeRenderer(true, false);
    // In SVG, one path takes a tenth of the bytes of its separate lines.
    path.setDrawSeriesLineAsPath(true);
    JFreeChart chart = Charts.lines(title, along, new NumberAxis(), data, path);
    if (!areNumbers(attributes)) {
      namePeaks(chart.getXYPlot(), attributes, profile);
    }
    return chart;
  }

  private static JFreeChart bars(
      String title, List<String> attributes, double[] profile, int width) {
    DefaultCategoryDataset data = new DefaultCategoryDataset();
    boolean mutations = areMutations(attributes);
    for (int a = 0; a < profile.length; a++) {
      data.addValue(
          profile[a],
          mutations ? substitution(attributes.get(a)) : "",
          new BarCharts.Category(a, attributes.get(a)));
    }
    StackedBarRenderer bars = BarCharts.stacked();
    for (int s = 0; s < data.getRowCount(); s++) {
      bars.setSeriesPaint(
          s,
          Charts.COLOURS.get(
              Math.max(0, SUBSTITUTIONS.indexOf(String.valueOf(data.getRowKey(s))))));
    }
    int longest = attributes.stream().mapToInt(String::length).max().orElse(0);
    CategoryAxis names =
        width >= LEVEL_LETTER * longest * profile.length
            ? Charts.styled(new CategoryAxis())
            : BarCharts.upright(width >= LABELLED_BAR * profile.length);
    JFreeChart chart =
        Charts.chart(
            title, new CategoryPlot(data, names, Charts.styled(new NumberAxis()), bars), mutations);
    if (mutations) {
      chart.getLegend().setPosition(RectangleEdge.RIGHT);
    }
    return chart;
  }

  /** Whether all names are kinds of mutation, such as A[C>T]G. */
  public static boolean areMutations(List<String> attributes) {
    return attributes.stream().allMatch(MUTATION.asMatchPredicate());
  }

  /** The substitution in a kind of mutation, such as C>T. */
  public static String substitution(String kind) {
    return MUTATION.matcher(kind).replaceFirst("$1");
  }

  static boolean areNumbers(List<String> attributes) {
    return attributes.stream().allMatch(name -> name.matches("[-+]?\\d+(\\.\\d*)?"));
  }

  /**
   * Names the highest values, since a position says nothing of a word or a gene. A name that would
   * cover another is left out.
   */
  private static void namePeaks(XYPlot plot, List<String> attributes, double[] profile) {
    List<Integer> named = new ArrayList<>();
    int apart = profile.length / NAMES_ACROSS;
    for (int a : Naming.strongest(profile, NAMED_PEAKS)) {
      if (named.stream().allMatch(other -> Math.abs(other - a) > apart)) {
        named.add(a);
        XYTextAnnotation name =
            new XYTextAnnotation(Charts.printable(attributes.get(a)), a + 1, profile[a]);
        name.setFont(Charts.TEXT);
        name.setTextAnchor(
            a < profile.length / 2 ? TextAnchor.BOTTOM_LEFT : TextAnchor.BOTTOM_RIGHT);
        plot.addAnnotation(name);
      }
    }
    plot.getRangeAxis().setUpperMargin(0.15);
  }

  /**
   * Returns, in order, the positions of the least and the largest value in each of so many
   * stretches. With a stretch for each pixel, a line through these looks like the line through all.
   */
  public static int[] outline(double[] values, int stretches) {
    int length = (values.length - 1) / stretches + 1;
    IntStream.Builder kept = IntStream.builder().add(0).add(values.length - 1);
    for (int from = 0; from < values.length; from += length) {
      int least = from;
      int largest = from;
      for (int a = from; a < Math.min(values.length, from + length); a++) {
        least = values[a] < values[least] ? a : least;
        largest = values[a] > values[largest] ? a : largest;
      }
      kept.add(least).add(largest);
    }
    return kept.build().sorted().distinct().toArray();
  }
}
