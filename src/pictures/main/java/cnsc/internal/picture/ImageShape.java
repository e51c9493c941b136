package cnsc.internal.picture;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Optional;

/**
 * How a row's values form an image.
 *
 * @param transposed whether the values run down the columns, as MATLAB stores them
 */
public record ImageShape(int width, int height, boolean transposed) {
  /** Fewer values than 8 × 8 are unlikely to be an image. */
  private static final int SMALLEST_SIDE = 8;

  private static final int LONGEST_ASPECT = 3;

  /** Values a line apart in an image differ by less than this share of what unrelated ones do. */
  private static final double SMOOTH = 0.8;

  /** The shape of so many values, stored in lines of this length. */
  public static ImageShape of(int values, int lineLength, boolean transposed) {
    int length = Math.min(values, lineLength);
    int lines = (values + length - 1) / length;
    return transposed ? new ImageShape(lines, length, true) : new ImageShape(length, lines, false);
  }

  /** The line length at which the atoms are smoothest, if they look like images at any. */
  public static Optional<ImageShape> guess(double[][] atoms) {
    int values = atoms[0].length;
    double unrelated = 0;
    for (int part = 3; part <= 6; part++) {
      unrelated += roughness(atoms, values / part + part) / 4;
    }
    Optional<ImageShape> best = Optional.empty();
    double least = SMOOTH * unrelated;
    for (int width = SMALLEST_SIDE; width <= values / SMALLEST_SIDE; width++) {
      int height = values / width;
      if (values % width == 0
          && Math.max(width, height) <= LONGEST_ASPECT * Math.min(width, height)) {
        double roughness = Math.max(roughness(atoms, width), roughness(atoms, 1) * SMOOTH);
        if (roughness < least) {
          least = roughness;
          best = Optional.of(new ImageShape(width, height, false));
        }
      }
    }
    return best;
  }

  private static double roughness(double[][] atoms, int distance) {
    double sum = 0;
    for (double[] atom : atoms) {
      for (int c = 0; c < atom.length; c++) {
        sum += Math.abs(atom[c] - atom[(c + distance) % atom.length]);
      }
    }
    return sum;
  }

  /** Grey pixels from black, at zero or the least value, to white at the largest. */
  public BufferedImage draw(double[] values) {
    return draw(values, values);
  }

  /** Draws values as a grey image, in which white is the largest value of {@code reference}. */
  public BufferedImage draw(double[] values, double[] reference) {
    double white = Arrays.stream(reference).filter(Double::isFinite).max().orElse(1);
    double black = Math.min(0, Arrays.stream(values).filter(Double::isFinite).min().orElse(0));
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int c = 0; c < Math.min(values.length, width * height); c++) {
      int grey = (int) Math.round(255 * Math.min(1, (values[c] - black) / (white - black)));
      image.setRGB(
          transposed ? c / height : c % width,
          transposed ? c % height : c / width,
          grey * 0x010101);
    }
    return image;
  }
}
