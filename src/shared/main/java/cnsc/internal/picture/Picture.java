package cnsc.internal.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.support.WholeFile;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;
import org.jfree.svg.SVGGraphics2D;

/** Something to draw, on a screen or into a file. */
public interface Picture {
  /**
   * Returns the picture's size when it is offered this room. The picture may be higher than the
   * room.
   */
  Dimension size(Dimension room);

  /** Draws the picture on a white ground, at a size that {@link #size} returned. */
  void paint(Graphics2D pen, Dimension size);

  /** A chart that fills its room. */
  static Picture of(JFreeChart chart) {
    return new Picture() {
      @Override
      public Dimension size(Dimension room) {
        return room;
      }

      @Override
      public void paint(Graphics2D pen, Dimension size) {
        chart.draw(pen, new Rectangle(size));
      }
    };
  }

  /** Writes a file, whole or not at all: SVG if its name ends so, and otherwise PNG. */
  default void save(Dimension room, Path file) throws IOException {
    Dimension size = size(room);
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      SVGGraphics2D pen = new SVGGraphics2D(size.width, size.height);
      paintOnWhite(pen, size);
      WholeFile.write(file, out -> out.write(pen.getSVGElement().getBytes(UTF_8)));
      return;
    }
    BufferedImage image = new BufferedImage(size.width, size.height, BufferedImage.TYPE_INT_RGB);
    paintOnWhite(image.createGraphics(), size);
    WholeFile.write(file, out -> ImageIO.write(image, "png", out));
  }

  private void paintOnWhite(Graphics2D pen, Dimension size) {
    pen.setClip(new Rectangle(size));
    pen.setColor(Color.WHITE);
    pen.fill(new Rectangle(size));
    paint(pen, size);
    pen.dispose();
  }
}
