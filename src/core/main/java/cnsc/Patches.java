package cnsc;

/**
 * How rows are read as images, and cut into square patches. An atom has a patch's pixels line by
 * line, with each pixel's channels together.
 *
 * @param channels 1 for grey, 3 for colour
 * @param planar whether a row has one whole channel after another, and not each pixel's together
 * @param size a patch's side, in pixels
 * @param pool the cells along each side of the grid on which codes are pooled
 */
public record Patches(int width, int height, int channels, boolean planar, int size, int pool) {
  /** The number of values in a row. */
  public int values() {
    return width * height * channels;
  }

  /** The number of values in a patch, and so in an atom. */
  public int patchValues() {
    return size * size * channels;
  }

  /** Where a row holds a channel of a pixel. Pixels are counted from 0, line by line. */
  public int place(int pixel, int channel) {
    return planar ? channel * width * height + pixel : pixel * channels + channel;
  }
}
