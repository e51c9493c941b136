package cnsc.internal.picture;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.function.IntFunction;

/** Rows drawn as images, each with a caption. */
public final class Mosaic {
  /** The usual longer side of a tile, in pixels. */
  public static final int SIDE = 112;

  private static final int MARGIN = 4;
  private static final int CAPTION = 16;

  private Mosaic() {}

  /** Small images grow by a whole factor, so that their pixels stay equal. */
  public static Grid of(
      int count,
      ImageShape shape,
      int side,
      IntFunction<BufferedImage> image,
      IntFunction<String> caption) {
    double exact = (double) side / Math.max(shape.width(), shape.height());
    double zoom = exact > 1 ? Math.floor(exact) : exact;
    int width = (int) Math.ceil(zoom * shape.width());
    int height = (int) Math.ceil(zoom * shape.height());
    return new Grid(
        count,
        new Dimension(Math.max(width, side / 2) + 2 * MARGIN, height + 2 * MARGIN + CAPTION),
        (pen, index, area) -> {
          pen.drawImage(
              shrunk(image.apply(index), side),
              area.x + MARGIN,
              area.y + MARGIN,
              width,
              height,
              null);
          pen.setRenderingHint(
              RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
          pen.setColor(Color.DARK_GRAY);
          pen.setFont(Charts.TEXT);
          pen.drawString(
              shortened(
                  Charts.printable(caption.apply(index)),
                  pen.getFontMetrics(),
                  area.width - MARGIN),
              area.x + MARGIN,
              area.y + height + CAPTION + 1);
        });
  }

  private static String shortened(String caption, FontMetrics font, int width) {
    String shown = caption;
    for (int letters = Math.min(caption.length(), width);
        letters > 0 && font.stringWidth(shown) > width;
        letters--) {
      shown = caption.substring(0, letters) + "\u2026";
    }
    return shown;
  }

  /** Returns the image, averaged down if its longer side is over {@code side} pixels. */
  public static BufferedImage shrunk(BufferedImage image, int side) {
    double zoom = (double) side / Math.max(image.getWidth(), image.getHeight());
    if (zoom >= 1) {
      return image;
    }
    int width = (int) Math.ceil(zoom * image.getWidth());
    int height = (int) Math.ceil(zoom * image.getHeight());
    BufferedImage small = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = small.createGraphics();
    pen.drawImage(image.getScaledInstance(width, height, Image.SCALE_AREA_AVERAGING), 0, 0, null);
    pen.dispose();
    return small;
  }
}
