package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Estimates an image's white noise from the cosine transforms of its flattest windows.
 *
 * <p>Noise has the power σ² at every frequency f, whereas a scene's power falls at least like 1/f².
 * So a line σ² + a/f² through the high frequencies gives σ², or less if the texture is strong: the
 * estimate errs toward leaving the image alone. Windows are chosen by their low frequencies, whose
 * noise is independent of that in the high ones, so the choice does not bias it.
 */
final class NoiseLevel {
  private static final int WINDOW = 8;

  /** About an eighth of so many windows are used, which tell σ² to about a percent. */
  private static final int WINDOWS = 20_000;

  /**
   * A window's squared cosine coefficients, line by line.
   *
   * @param clipped its pixels at the image's darkest or lightest level, which have lost their noise
   * @param contrast its power at the low frequencies
   */
  private record Window(float[] powers, long clipped, double contrast) {}

  private final Image image;
  private final int side;
  private final double[][] cosines;
  private final double darkest;
  private final double lightest;

  private NoiseLevel(Image image) {
    this.image = image;
    side = Math.min(WINDOW, Math.min(image.shape().width(), image.shape().height()));
    cosines = new double[side][side];
    for (int u = 0; u < side; u++) {
      for (int x = 0; x < side; x++) {
        cosines[u][x] =
            Math.sqrt((u == 0 ? 1.0 : 2.0) / side) * StrictMath.cos(Math.PI * u * (x + 0.5) / side);
      }
    }
    darkest = StatUtils.min(image.pixels());
    lightest = StatUtils.max(image.pixels());
  }

  /**
   * The noise's variance, as a mean over the channels. Each is judged alone, since they may share
   * it.
   */
  static double variance(Image image) {
    return IntStream.range(0, image.shape().channels())
        .mapToDouble(new NoiseLevel(image)::variance)
        .average()
        .orElseThrow();
  }

  private double variance(int channel) {
    List<Window> all = windows(channel);
    long usual = all.stream().mapToLong(Window::clipped).sorted().toArray()[all.size() / 2];
    List<Window> whole = all.stream().filter(window -> window.clipped <= usual).toList();
    List<Window> flattest =
        whole.stream()
            .sorted(Comparator.comparingDouble(Window::contrast))
            .limit(1 + whole.size() / 4)
            .toList();
    SimpleRegression line = new SimpleRegression();
    double sum = 0;
    for (int place = 0; place < side * side; place++) {
      int at = place;
      if (isHigh(place)) {
        double power = flattest.stream().mapToDouble(w -> w.powers[at]).average().orElseThrow();
        line.addData(1.0 / squaredFrequency(place), power);
        sum += power;
      }
    }
    return line.getSlope() > 0 ? Math.max(0, line.getIntercept()) : sum / line.getN();
  }

  private int squaredFrequency(int place) {
    int u = place % side;
    int v = place / side;
    return u * u + v * v;
  }

  /** The high frequencies lie beyond the diagonal of the transform. */
  private boolean isHigh(int place) {
    return place % side + place / side >= side - 1;
  }

  private List<Window> windows(int channel) {
    Patches shape = image.shape();
    int stride = 1 + (int) Math.sqrt((double) shape.width() * shape.height() / WINDOWS);
    List<Window> windows = new ArrayList<>();
    for (int y = 0; y + side <= shape.height(); y += stride) {
      for (int x = 0; x + side <= shape.width(); x += stride) {
        windows.add(window(x, y, channel));
      }
    }
    return windows;
  }

  private Window window(int x, int y, int channel) {
    double[][] byFrequency = new double[side][side];
    double[] line = new double[side];
    long clipped = 0;
    for (int down = 0; down < side; down++) {
      for (int across = 0; across < side; across++) {
        line[across] = image.pixels()[image.place(x + across, y + down) + channel];
        clipped += line[across] == darkest || line[across] == lightest ? 1 : 0;
      }
      for (int u = 0; u < side; u++) {
        byFrequency[u][down] = Vectors.dot(cosines[u], line);
      }
    }
    double[] powers = new double[side * side];
    double contrast = 0;
    for (int place = 1; place < powers.length; place++) {
      powers[place] = Math.pow(Vectors.dot(cosines[place / side], byFrequency[place % side]), 2);
      contrast += isHigh(place) ? 0 : powers[place];
    }
    return new Window(Vectors.toFloats(powers), clipped, contrast);
  }
}
