package cnsc.internal.picture;

import cnsc.Patches;
import java.awt.image.BufferedImage;
import java.util.Arrays;

/** The atoms and rows of a model of patches, as grey or colour images. */
public final class PatchPictures {
  private PatchPictures() {}

  /** Draws a signed atom. Zero is mid-grey, and the value farthest from zero is black or white. */
  static BufferedImage atom(Patches patches, double[] atom) {
    double most = Arrays.stream(atom).map(Math::abs).filter(value -> value > 0).max().orElse(1);
    int side = patches.size();
    return draw(new Patches(side, side, patches.channels(), false, side, 1), atom, -most, most);
  }

  /** Draws a row as its image, in the range of {@code reference}, which always includes zero. */
  public static BufferedImage row(Patches patches, double[] values, double[] reference) {
    var range = Arrays.stream(reference).filter(Double::isFinite).summaryStatistics();
    return draw(patches, values, Math.min(0, range.getMin()), Math.max(0, range.getMax()));
  }

  private static BufferedImage draw(Patches shape, double[] values, double black, double white) {
    var image = new BufferedImage(shape.width(), shape.height(), BufferedImage.TYPE_INT_RGB);
    for (int pixel = 0; pixel < shape.width() * shape.height(); pixel++) {
      int rgb = 0;
      for (int channel = 0; channel < 3; channel++) {
        double light = values[shape.place(pixel, channel % shape.channels())] - black;
        rgb = rgb << 8 | (int) Math.round(255 * Math.max(0, Math.min(1, light / (white - black))));
      }
      image.setRGB(pixel % shape.width(), pixel / shape.width(), rgb);
    }
    return image;
  }
}
