package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import javax.imageio.ImageIO;
import org.apache.commons.math3.util.MathArrays;

/** Adds noise to the middle of each grey or RGB picture that is named, and takes it out again. */
public final class Denoising {
  private static final int SIDE = 200;
  private static final int WHITE = 255;
  private static final int[] LEVELS = {0, 2, 5, 10, 25, 50};

  private Denoising() {}

  /** Prints the decibels of the rebuilt clean picture, and then the gain at each level of noise. */
  public static void main(String[] arguments) throws IOException {
    for (String name : arguments) {
      Raster picture = ImageIO.read(new File(name)).getRaster();
      double[] clean =
          picture.getPixels(
              (picture.getWidth() - SIDE) / 2,
              (picture.getHeight() - SIDE) / 2,
              SIDE,
              SIDE,
              new double[SIDE * SIDE * picture.getNumBands()]);
      StringJoiner line = new StringJoiner(" | ", "| ", " |").add(new File(name).getName());
      for (int level : LEVELS) {
        double[] noisy = noisy(clean, level);
        Options options = Options.builder().patch(5).image(SIDE, SIDE).build();
        double[] rebuilt = Cnsc.fit(Rows.of(new double[][] {noisy}), options).rebuild(noisy);
        double before = level == 0 ? 0 : decibels(noisy, clean);
        line.add(String.format(Locale.ROOT, "%.2f", decibels(rebuilt, clean) - before));
      }
      System.out.println(line);
    }
  }

  /** With Gaussian noise, rounded and clipped as a file would hold it. */
  private static double[] noisy(double[] clean, int level) {
    Random random = new Random(1);
    return Arrays.stream(clean)
        .map(
            value -> Math.max(0, Math.min(WHITE, Math.rint(value + level * random.nextGaussian()))))
        .toArray();
  }

  private static double decibels(double[] picture, double[] clean) {
    return 20 * Math.log10(WHITE * Math.sqrt(clean.length) / MathArrays.distance(picture, clean));
  }
}
