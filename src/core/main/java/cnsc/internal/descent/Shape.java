package cnsc.internal.descent;

import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;

/**
 * The size and form of the prepared rows in memory.
 *
 * @param nonzeros their mean number in a row
 * @param inPasses whether the rows are a sample, so that the fit ends in passes over all
 */
public record Shape(
    double rows, int width, Layout layout, double nonzeros, boolean hasGaps, boolean inPasses) {
  static Shape of(Block block) {
    return new Shape(
        block.size(),
        block.width(),
        block.layout(),
        (double) block.stored() / block.size(),
        false,
        false);
  }

  Shape withRows(double count) {
    return new Shape(count, width, layout, nonzeros, hasGaps, inPasses);
  }

  /** The bytes of one copy of the rows. */
  double bytes() {
    return rows * layout.bytesPerRow(width, nonzeros);
  }
}
