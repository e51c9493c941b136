package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.spi.Row;
import cnsc.spi.Table;

/**
 * One row as an image without gaps.
 *
 * @param pixels line by line, with each pixel's channels together
 */
record Image(Patches shape, double[] pixels) {
  static Image read(Table rows, int index, Patches shape) {
    Row row = new Row();
    rows.read(index, row);
    row.requireFinite(rows, index);
    double[] values = row.toArray(shape.values());
    double[] pixels = new double[values.length];
    for (int pixel = 0, c = 0; c < pixels.length; pixel++) {
      for (int channel = 0; channel < shape.channels(); channel++) {
        double value = values[shape.place(pixel, channel)];
        pixels[c++] = Double.isNaN(value) ? meanAround(values, shape, pixel, channel) : value;
      }
    }
    return new Image(shape, pixels);
  }

  /** The mean of the nearest observed pixels within a patch's reach, or 0. */
  private static double meanAround(double[] values, Patches shape, int pixel, int channel) {
    int x = pixel % shape.width();
    int y = pixel / shape.width();
    double sum = 0;
    int count = 0;
    for (int reach = 1; count == 0 && reach <= shape.size(); reach++) {
      for (int v = Math.max(0, y - reach); v <= Math.min(shape.height() - 1, y + reach); v++) {
        for (int u = Math.max(0, x - reach); u <= Math.min(shape.width() - 1, x + reach); u++) {
          double value = values[shape.place(v * shape.width() + u, channel)];
          sum += Double.isNaN(value) ? 0 : value;
          count += Double.isNaN(value) ? 0 : 1;
        }
      }
    }
    return sum / Math.max(1, count);
  }

  /** The number of places where a patch can start, along a line. */
  int across() {
    return shape.width() - shape.size() + 1;
  }

  /** The number of lines on which a patch can start. */
  int down() {
    return shape.height() - shape.size() + 1;
  }

  /** Where a pixel's first channel is. */
  int place(int x, int y) {
    return (y * shape.width() + x) * shape.channels();
  }

  /**
   * Copies the patch whose top left pixel is at x and y, subtracts its mean, and returns that mean.
   */
  double cut(int x, int y, double[] patch) {
    int length = shape.size() * shape.channels();
    double sum = 0;
    for (int line = 0; line < shape.size(); line++) {
      int from = place(x, y + line);
      double ofLine = 0;
      for (int c = 0; c < length; c++) {
        patch[line * length + c] = pixels[from + c];
        ofLine += pixels[from + c];
      }
      sum += ofLine;
    }
    double mean = sum / patch.length;
    for (int c = 0; c < patch.length; c++) {
      patch[c] -= mean;
    }
    return mean;
  }

  /** The pixels in the order of a row. */
  double[] toRow() {
    double[] row = new double[pixels.length];
    for (int c = 0; c < row.length; c++) {
      row[shape.place(c / shape.channels(), c % shape.channels())] = pixels[c];
    }
    return row;
  }
}
