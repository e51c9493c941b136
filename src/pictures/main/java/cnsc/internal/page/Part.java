package cnsc.internal.page;

import cnsc.internal.picture.Charts;
import java.awt.Color;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An atom, or on a page of clusters a cluster, with the colour that it has throughout the page.
 *
 * @param index its place in the model, counted from 0
 */
record Part(int index, String name, String colour) {
  /** The charts' last two colours are black and grey, which the page needs for other things. */
  private static final int CHART_COLOURS = 6;

  /** Hues that follow each other at this share of the circle, the golden angle, stay far apart. */
  private static final float GOLDEN = 0.381966f;

  /** Saturation and brightness, in turn, so that hues which come close still differ. */
  private static final float[][] SHADES = {{0.9f, 0.5f}, {0.45f, 0.9f}, {0.8f, 0.78f}};

  /** The parts with these indices. The earlier ones get the more distinct colours. */
  static List<Part> of(int[] indices, IntFunction<String> name) {
    return IntStream.range(0, indices.length)
        .mapToObj(t -> new Part(indices[t], PageText.brief(name.apply(indices[t])), colourAt(t)))
        .toList();
  }

  private static String colourAt(int place) {
    float[] shade = SHADES[place % SHADES.length];
    Color colour =
        place < CHART_COLOURS
            ? Charts.COLOURS.get(place)
            : Color.getHSBColor(0.45f + place * GOLDEN, shade[0], shade[1]);
    return String.format("#%06x", colour.getRGB() & 0xFFFFFF);
  }
}
