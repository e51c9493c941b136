package cnsc;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Generated pictures, line by line. */
final class Scenes {
  private static final int WAVES = 400;

  private Scenes() {}

  /**
   * A grey texture of random waves, whose power falls with the frequency as a photograph's does.
   */
  static double[] texture(int width, int height, long seed) {
    Random random = new Random(seed);
    double[] pixels = new double[width * height];
    Arrays.fill(pixels, 128);
    for (int wave = 0; wave < WAVES; wave++) {
      double frequency = 0.1 + 4.3 * Math.pow(random.nextDouble(), 3);
      double angle = Math.PI * random.nextDouble();
      double phase = 2 * Math.PI * random.nextDouble();
      double across = frequency * Math.cos(angle);
      double down = frequency * Math.sin(angle);
      for (int c = 0; c < pixels.length && Math.max(Math.abs(across), down) < Math.PI; c++) {
        int line = c / width;
        pixels[c] += 3 / (1 + frequency) * Math.sin(phase + across * (c % width) + down * line);
      }
    }
    return pixels;
  }

  /** A grey picture in three tinted channels, which lie in planes or pixel by pixel. */
  static double[] tinted(double[] grey, boolean planar) {
    int n = grey.length;
    return IntStream.range(0, 3 * n)
        .mapToDouble(
            c -> planar ? grey[c % n] * (1 - c / n * 0.2) : grey[c / 3] * (1 - c % 3 * 0.2))
        .toArray();
  }

  static double[] noisy(double[] pixels, double level, long seed) {
    Random random = new Random(seed);
    return Arrays.stream(pixels).map(value -> value + level * random.nextGaussian()).toArray();
  }
}
