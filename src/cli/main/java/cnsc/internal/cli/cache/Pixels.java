package cnsc.internal.cli.cache;

/**
 * How a row holds a picture. Its values run from 0 for black to 255 for white.
 *
 * @param channels 1 for grey, 3 for colour
 * @param planar whether a row has one whole channel after another, and not each pixel's together
 * @param deep whether the picture has 16 bits a channel, which give fractions
 */
public record Pixels(int width, int height, int channels, boolean planar, boolean deep) {
  public static final int WHITE = 255;

  /** The number of values in a row. */
  public long values() {
    return (long) width * height * channels;
  }

  /** Where a row holds a channel of a pixel. */
  public int place(int x, int y, int channel) {
    int pixel = y * width + x;
    return planar ? channel * width * height + pixel : pixel * channels + channel;
  }

  /** The width and height, as in 32x24. */
  public String size() {
    return width + "x" + height;
  }
}
