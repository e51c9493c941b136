package cnsc.internal.picture;

import cnsc.internal.math.Vectors;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.FittedModel;
import java.awt.Dimension;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;

/** A dictionary as a picture. */
public final class AtomPictures {
  private static final Dimension CHART = new Dimension(215, 180);
  private static final int BARS = 8;
  private static final int ENOUGH_TO_GUESS = 25;

  private AtomPictures() {}

  /** The shape of the images that the atoms seem to be, if any. */
  public static Optional<ImageShape> guessShape(Dictionary dictionary) {
    return ImageShape.guess(
        IntStream.range(0, Math.min(ENOUGH_TO_GUESS, dictionary.size()))
            .mapToObj(j -> asAttributes(dictionary, j))
            .toArray(double[][]::new));
  }

  /** A mosaic if there is a shape, and otherwise bars of each atom's top attributes. */
  public static Grid of(FittedModel model, Optional<ImageShape> shape) {
    Dictionary dictionary = model.dictionary();
    if (shape.isPresent()) {
      return Mosaic.of(
          dictionary.size(),
          shape.get(),
          Mosaic.SIDE,
          j -> shape.get().draw(asAttributes(dictionary, j)),
          j -> "atom" + (j + 1));
    }
    List<String> names = dictionary.preparation().columnNames();
    Map<Integer, JFreeChart> drawn = new HashMap<>();
    IntFunction<JFreeChart> chart =
        j ->
            BarCharts.top(
                String.format(
                    Locale.ROOT,
                    "atom%d (%.1f%% of the fit)",
                    j + 1,
                    100 * model.report().shares()[j]),
                names,
                BARS,
                Map.of("", Vectors.toDoubles(dictionary.atoms()[j])));
    return Grid.ofCharts(dictionary.size(), CHART, j -> drawn.computeIfAbsent(j, chart::apply));
  }

  private static double[] asAttributes(Dictionary dictionary, int atom) {
    return dictionary.preparation().joinSigns(Vectors.toDoubles(dictionary.atoms()[atom]));
  }
}
