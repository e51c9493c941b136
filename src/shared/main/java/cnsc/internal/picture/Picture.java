package cnsc.internal.picture;

import cnsc.internal.host.WholeFile;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;

/** Something to draw, on a screen or into a file. */
public interface Picture {
  /** The size that it takes when offered this room. It may be higher than that. */
  Dimension size(Dimension room);

  /** Draws at one of its sizes, on a white ground. */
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

  /** Writes a PNG file, whole or not at all. */
  default void save(Dimension room, Path file) throws IOException {
    Dimension size = size(room);
    BufferedImage image = new BufferedImage(size.width, size.height, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = image.createGraphics();
    pen.setClip(new Rectangle(size));
    pen.fill(new Rectangle(size));
    paint(pen, size);
    pen.dispose();
    WholeFile.write(file, out -> ImageIO.write(image, "png", out));
  }
}
