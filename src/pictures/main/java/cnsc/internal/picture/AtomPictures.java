package cnsc.internal.picture;

import cnsc.Description;
import cnsc.Model;
import cnsc.Names;
import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;

/** A dictionary as a picture. */
public final class AtomPictures {
  private static final Dimension CHART = new Dimension(160, 150);
  private static final int BARS = 7;

  /**
   * A chart is so many pixels wide for each letter of its longest name, which leaves room for bars.
   */
  private static final int WIDTH_PER_LETTER = 12;

  /** A longer name loses its middle, since its end holds an indicator's label. */
  private static final int LONGEST_NAME = 25;

  private static final int ENOUGH_TO_GUESS = 25;

  /** Beyond this many atoms, a mosaic's tiles are half as wide, and a file of bars is cut. */
  public static final int MANY = 100;

  /** A file of a mosaic is cut at this many atoms, which fill about 5,000 by 4,000 pixels. */
  public static final int MOST_TILES = 4096;

  private AtomPictures() {}

  /** The shape of the images that the atoms seem to be, if any. */
  public static Optional<ImageShape> guessShape(Model model) {
    if (model.patches().isPresent()) {
      return patchShape(model);
    }
    return ImageShape.guess(
        IntStream.range(0, Math.min(ENOUGH_TO_GUESS, model.size()))
            .mapToObj(model::atomOnAttributes)
            .toArray(double[][]::new));
  }

  private static Optional<ImageShape> patchShape(Model model) {
    return model.patches().map(patches -> new ImageShape(patches.size(), patches.size(), false));
  }

  /**
   * A mosaic if there is a shape, and otherwise each atom's description, as bars if it is of words,
   * genes or peaks. A model of patches has its own shape, and needs none. Atoms by class stand
   * under their classes.
   */
  public static Grid of(Model model, Optional<ImageShape> given) {
    List<String> classes = model.atomClasses();
    Grid tiles = tiles(model, given);
    return classes.isEmpty() ? tiles : tiles.grouped(j -> "Class " + classes.get(j));
  }

  private static Grid tiles(Model model, Optional<ImageShape> given) {
    // A name such as atom3_high_age only repeats what the picture shows.
    List<String> atoms =
        model.atomClasses().isEmpty()
            ? model.atomNames().stream()
                .map(name -> name.replaceFirst("^(atom\\d+)_.*", "$1"))
                .toList()
            : model.with(Names.NUMBERS).atomNames();
    Optional<ImageShape> shape = patchShape(model).or(() -> given);
    if (shape.isPresent()) {
      return Mosaic.of(
          model.size(),
          shape.get(),
          model.size() > MANY ? Mosaic.SIDE / 2 : Mosaic.SIDE,
          j -> image(model, shape, j).orElseThrow(),
          j -> model.size() > MANY ? atoms.get(j).replaceFirst("^atom(?=\\d)", "") : atoms.get(j));
    }
    double[] shares = model.shares();
    IntFunction<String> title =
        j -> String.format(Locale.ROOT, "%s (%.1f%%)", atoms.get(j), 100 * shares[j]);
    return parts(model, 0).isEmpty() ? cards(model, title) : bars(model, title);
  }

  /** The words, genes, peaks or pixels that describe an atom. An atom of a table has none. */
  public static List<Description.Part> parts(Model model, int atom) {
    return parts(model.describe(atom));
  }

  /** The words, genes, peaks or pixels in a description. */
  public static List<Description.Part> parts(Description description) {
    return description.traits().stream()
        .filter(Description.Part.class::isInstance)
        .map(Description.Part.class::cast)
        .toList();
  }

  /** An atom's description, with a line for each trait. */
  public static List<String> lines(Model model, int atom) {
    Description description = model.describe(atom);
    return description.traits().isEmpty()
        ? List.of(description.toString())
        : description.traits().stream().map(Object::toString).toList();
  }

  private static Grid cards(Model model, IntFunction<String> title) {
    return TextCards.of(
        IntStream.range(0, model.size())
            .mapToObj(
                j -> Stream.concat(Stream.of(title.apply(j)), lines(model, j).stream()).toList())
            .toList());
  }

  private static Grid bars(Model model, IntFunction<String> title) {
    IntFunction<List<String>> names =
        j ->
            parts(model, j).stream()
                .map(part -> Charts.withoutMiddle(part.attribute(), LONGEST_NAME))
                .toList();
    int longest =
        IntStream.range(0, Math.min(ENOUGH_TO_GUESS, model.size()))
            .flatMap(j -> names.apply(j).stream().mapToInt(String::length))
            .max()
            .orElse(0);
    Dimension cell = new Dimension(Math.max(CHART.width, WIDTH_PER_LETTER * longest), CHART.height);
    Map<Integer, JFreeChart> drawn = new HashMap<>();
    IntFunction<JFreeChart> chart =
        j -> {
          double[] weights =
              parts(model, j).stream().mapToDouble(Description.Part::weight).toArray();
          int[] all = IntStream.range(0, weights.length).toArray();
          return BarCharts.of(title.apply(j), names.apply(j), all, BARS, Map.of("", weights));
        };
    return Grid.ofCharts(model.size(), cell, j -> drawn.computeIfAbsent(j, chart::apply));
  }

  /** Draws a row in the range of {@code reference}, in colour if the model's images have it. */
  public static BufferedImage row(
      Model model, ImageShape shape, double[] values, double[] reference) {
    return model
        .patches()
        .map(patches -> PatchPictures.row(patches, values, reference))
        .orElseGet(() -> shape.draw(values, reference));
  }

  /** Draws an atom as an image, if the model is of patches or a shape is given. */
  public static Optional<BufferedImage> image(Model model, Optional<ImageShape> shape, int atom) {
    double[] values = model.atomOnAttributes(atom);
    return model
        .patches()
        .map(patches -> PatchPictures.atom(patches, values))
        .or(() -> shape.map(known -> known.draw(values)));
  }
}
