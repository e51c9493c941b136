package cnsc.internal.picture;

import cnsc.internal.io.WholeFile;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;

/** Puts pictures together and saves them. */
public final class Pictures {
  private Pictures() {}

  /** Charts of one size in a grid. */
  public static BufferedImage grid(List<JFreeChart> charts, int columns, int width, int height) {
    int lines = (charts.size() + columns - 1) / columns;
    BufferedImage image =
        new BufferedImage(columns * width, lines * height, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = image.createGraphics();
    pen.fillRect(0, 0, image.getWidth(), image.getHeight());
    for (int t = 0; t < charts.size(); t++) {
      charts
          .get(t)
          .draw(pen, new Rectangle(t % columns * width, t / columns * height, width, height));
    }
    pen.dispose();
    return image;
  }

  /** Writes a PNG file, whole or not at all. */
  public static void save(BufferedImage image, Path file) throws IOException {
    WholeFile.write(file, out -> ImageIO.write(image, "png", out));
  }
}
