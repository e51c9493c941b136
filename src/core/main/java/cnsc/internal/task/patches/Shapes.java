package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.options.Settings;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the images' shape from the options and the rows. */
final class Shapes {
  private static final Pattern SHAPE =
      Pattern.compile("(\\d{1,5})\\s*[xX×]\\s*(\\d{1,5})(\\s*[xX×]\\s*[13])?");

  /** The order of the channels is guessed from this many images. */
  private static final int EXAMINED = 20;

  private Shapes() {}

  static Patches of(Table rows, Settings settings) {
    int[] sides = sides(settings.get(Setting.IMAGE).strip(), rows.width());
    long pixels = (long) sides[0] * sides[1];
    if (pixels != rows.width() && 3 * pixels != rows.width()) {
      throw Refusal.format(
          "An image of %sx%s has %s values, or %s in colour, and the rows have %s: correct %s, or"
              + " leave out the attributes that are no pixels.",
          sides[0], sides[1], pixels, 3 * pixels, rows.width(), Setting.IMAGE);
    }
    int size = settings.get(Setting.PATCH);
    int positions = Math.min(sides[0], sides[1]) - size + 1;
    if (size < 2 || positions < 1) {
      throw Refusal.format(
          "A patch of %sx%s does not suit images of %sx%s: set %s between 2 and %s.",
          size, size, sides[0], sides[1], Setting.PATCH, Math.min(sides[0], sides[1]));
    }
    boolean colour = pixels != rows.width();
    // The pixel below lies one width ahead in a plane, and three widths ahead among whole pixels,
    // which a shape like 32x32x3 states.
    boolean planar =
        colour
            && !settings.get(Setting.IMAGE).matches(".*\\d\\D+\\d+\\D+3")
            && roughness(rows, sides[0]) < roughness(rows, 3 * sides[0]);
    return new Patches(
        sides[0],
        sides[1],
        colour ? 3 : 1,
        planar,
        size,
        Math.min(positions, settings.get(Setting.POOL)));
  }

  private static int[] sides(String given, int values) {
    Matcher shape = SHAPE.matcher(given);
    if (shape.matches()) {
      return new int[] {Integer.parseInt(shape.group(1)), Integer.parseInt(shape.group(2))};
    }
    if (!given.equals("auto")) {
      throw Refusal.format(
          "The option %s must be a width and a height, as in 28x28, not '%s'.",
          Setting.IMAGE, given);
    }
    for (int channels : new int[] {1, 3}) {
      int side = (int) Math.sqrt((double) values / channels);
      if (side * side * channels == values) {
        return new int[] {side, side};
      }
    }
    throw Refusal.format(
        "Rows of %s values are no square image: give their width and height with %s, as in 32x24,"
            + " or leave out the attributes that are no pixels.",
        values, Setting.IMAGE);
  }

  /** The mean difference between values that lie so far apart in a row. */
  private static double roughness(Table rows, int distance) {
    return IntStream.range(0, Math.min(EXAMINED, rows.size()))
        .mapToObj(rows::values)
        .flatMapToDouble(
            row ->
                IntStream.range(distance, row.length)
                    .mapToDouble(c -> Math.abs(row[c] - row[c - distance])))
        .filter(Double::isFinite)
        .average()
        .orElse(0);
  }
}
