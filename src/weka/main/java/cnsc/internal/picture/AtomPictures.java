package cnsc.internal.picture;

import cnsc.internal.math.Vectors;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.FittedModel;
import java.awt.Dimension;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jfree.chart.JFreeChart;

/** A dictionary as a picture. */
public final class AtomPictures {
  private static final Dimension CHART = new Dimension(215, 180);
  private static final int BARS = 8;

  private AtomPictures() {}

  /** The shape of the images that the atoms seem to be, if any. */
  public static Optional<ImageShape> guessShape(Dictionary dictionary) {
    return ImageShape.guess(asAttributes(dictionary));
  }

  /** A mosaic if there is a shape, and otherwise bars of each atom's top attributes. */
  public static Grid of(FittedModel model, Optional<ImageShape> shape) {
    Dictionary dictionary = model.dictionary();
    if (shape.isPresent()) {
      return Mosaic.ofAtoms(asAttributes(dictionary), shape.get());
    }
    List<String> names = dictionary.preparation().columnNames();
    Map<Integer, JFreeChart> drawn = new HashMap<>();
    IntFunction<JFreeChart> chart =
        j ->
            BarCharts.top(
                String.format(
                    Locale.ROOT,
                    "atom%d (%.0f%% of the fit)",
                    j + 1,
                    100 * model.report().shares()[j]),
                names,
                BARS,
                Map.of("", Vectors.toDoubles(dictionary.atoms()[j])));
    return Grid.ofCharts(dictionary.size(), CHART, j -> drawn.computeIfAbsent(j, chart::apply));
  }

  private static double[][] asAttributes(Dictionary dictionary) {
    return Arrays.stream(dictionary.atoms())
        .map(atom -> dictionary.preparation().joinSigns(Vectors.toDoubles(atom)))
        .toArray(double[][]::new);
  }
}
