package cnsc.internal.guess;

import cnsc.Patches;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the images' shape: the one that is given, the one that the rows show, or else a square. */
public final class ImageShapes {
  private static final Pattern SHAPE =
      Pattern.compile("(\\d{1,5})\\s*[xX×]\\s*(\\d{1,5})(\\s*[xX×]\\s*[13])?");

  private ImageShapes() {}

  /** Takes the option image, a patch's side, and the cells along a side of the grid. */
  public static Patches of(Table rows, String image, int size, int pool) {

    int[] sides = sides(image.strip(), rows);
    long pixels = (long) sides[0] * sides[1];
    if (pixels != rows.width() && 3 * pixels != rows.width()) {
      throw Refusal.format(
          "An image of %sx%s has %s values, or %s in colour, and the rows have %s: correct %s, or"
              + " leave out the attributes that are not pixels.",
          sides[0], sides[1], pixels, 3 * pixels, rows.width(), Setting.IMAGE);
    }

    int positions = Math.min(sides[0], sides[1]) - size + 1;
    if (size < 2 || positions < 1) {
      throw Refusal.format(
          "A patch of %sx%s does not suit images of %sx%s: %s must be at least 2, and at most their"
              + " shorter side.",
          size, size, sides[0], sides[1], Setting.PATCH);
    }
    boolean colour = pixels != rows.width();
    // The pixel below lies one width ahead in a plane, and three widths ahead among whole pixels,
    // which a shape like 32x32x3 states.
    boolean planar =
        colour
            && !image.matches(".*\\d\\D+\\d+\\D+3")
            && new ImageLines(rows).prefers(sides[0], 3 * sides[0]);
    return new Patches(sides[0], sides[1], colour ? 3 : 1, planar, size, Math.min(positions, pool));
  }

  private static int[] sides(String given, Table rows) {
    Matcher shape = SHAPE.matcher(given);
    if (shape.matches()) {
      return new int[] {Integer.parseInt(shape.group(1)), Integer.parseInt(shape.group(2))};
    }
    if (!given.equals("auto")) {
      throw Refusal.format(
          "The option %s must be a width and a height, as in 28x28, not '%s'.",
          Setting.IMAGE, given);
    }
    ImageLines lines = new ImageLines(rows);
    int values = rows.width();
    int channels = Math.sqrt(values) % 1 == 0 ? 1 : 3;
    int side = (int) Math.sqrt((double) values / channels);
    boolean square = side * side * channels == values;
    OptionalInt line = square ? lines.lineLength(side, side * channels) : lines.lineLength();
    if (line.isPresent()) {
      int length = line.getAsInt();
      // A square of triples stays unless the values are smooth enough to speak against it.
      boolean triples =
          lines.showsTriples(length) || (square && length == 3 * side && !lines.isSmooth(length));
      return triples
          ? new int[] {length / 3, values / length}
          : new int[] {length, values / length / (lines.showsPlanes(length) ? 3 : 1)};
    }
    if (!square) {
      throw Refusal.format(
          "Rows of %s values do not form a square image, and their width cannot be guessed: give"
              + " their width and height with %s, as in 32x24, or leave out the attributes that are"
              + " not pixels.",
          values, Setting.IMAGE);
    }
    return new int[] {side, side};
  }
}
