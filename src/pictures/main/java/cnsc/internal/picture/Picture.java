package cnsc.internal.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.spi.WholeFile;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;
import org.jfree.svg.SVGGraphics2D;

/** Something to draw, on a screen or into a file. */
public interface Picture {
  /** An image of this many pixels takes 200 MB of heap. */
  int MOST_PIXELS = 50_000_000;

  /** Editors and browsers stall on a larger SVG. */
  int MOST_SVG_BYTES = 20_000_000;

  /** Matches a character that no XML document may hold. */
  Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  /**
   * Returns the picture's size when it is offered this room. The picture may be higher than the
   * room.
   */
  Dimension size(Dimension room);

  /** Draws the picture on a white ground, at a size that {@link #size} returned. */
  void paint(Graphics2D pen, Dimension size);

  /** A chart that fills its room. */
  static Picture of(JFreeChart chart) {
    return of(chart, 0);
  }

  /** A chart that fills its room, and is at least so high. */
  static Picture of(JFreeChart chart, int height) {
    return new Picture() {
      @Override
      public Dimension size(Dimension room) {
        return new Dimension(room.width, Math.max(room.height, height));
      }

      @Override
      public void paint(Graphics2D pen, Dimension size) {
        chart.draw(pen, new Rectangle(size));
      }
    };
  }

  /** Writes a file, whole or not at all: SVG if its name ends so, and otherwise PNG. */
  default void save(Dimension room, Path file) throws IOException {
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      byte[] svg = svg(room);
      WholeFile.write(file, out -> out.write(svg));
      return;
    }
    Dimension size = boundedSize(room);
    BufferedImage image = new BufferedImage(size.width, size.height, BufferedImage.TYPE_INT_RGB);
    paintOnWhite(image.createGraphics(), size);
    WholeFile.write(file, out -> ImageIO.write(image, "png", out));
  }

  /** Returns the picture as SVG in UTF-8, or refuses one that is too large. */
  default byte[] svg(Dimension room) throws IOException {
    Dimension size = boundedSize(room);
    SVGGraphics2D pen = new SVGGraphics2D(size.width, size.height);
    // By default ids hold the time, and no two files would be equal.
    pen.setDefsKeyPrefix("cnsc");
    paintOnWhite(pen, size);
    String markup = pen.getSVGElement().replace("&amp;" + Charts.INVISIBLE, "&amp;");
    byte[] svg = legalInXml(markup).getBytes(UTF_8);
    if (svg.length > MOST_SVG_BYTES) {
      throw new IOException(
          "As SVG this picture would take more than %s MB: save it as PNG."
              .formatted(MOST_SVG_BYTES / 1_000_000));
    }
    return svg;
  }

  /** Replaces each character that XML 1.0 forbids with the replacement character. */
  static String legalInXml(String text) {
    return NOT_XML.matcher(text).replaceAll("\uFFFD");
  }

  private Dimension boundedSize(Dimension room) throws IOException {
    Dimension size = size(room);
    if ((long) size.width * size.height > MOST_PIXELS) {
      throw new IOException(
          "A picture of %s by %s pixels is too large: save the atoms as a table."
              .formatted(size.width, size.height));
    }
    return size;
  }

  private void paintOnWhite(Graphics2D pen, Dimension size) {
    pen.setClip(new Rectangle(size));
    pen.setColor(Color.WHITE);
    pen.fill(new Rectangle(size));
    paint(pen, size);
    pen.dispose();
  }
}
