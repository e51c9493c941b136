package cnsc.internal.picture;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Rows drawn as images in a grid, each at its own brightness and with a caption. */
public record Mosaic(List<double[]> rows, List<String> captions, ImageShape shape, int columns) {
  private static final int SIDE = 96;
  private static final int GAP = 6;
  private static final int CAPTION = 16;

  /** Atoms under their names, in a grid that is a little wider than high. */
  public static Mosaic ofAtoms(double[][] atoms, ImageShape shape) {
    List<String> names = IntStream.rangeClosed(1, atoms.length).mapToObj(j -> "atom" + j).toList();
    return new Mosaic(List.of(atoms), names, shape, (int) Math.ceil(Math.sqrt(1.5 * atoms.length)));
  }

  /** The same tiles in as many columns as fit. */
  public Mosaic within(int pixels) {
    return new Mosaic(rows, captions, shape, Math.max(1, (pixels - GAP) / cell().width));
  }

  public BufferedImage draw() {
    Dimension cell = cell();
    int lines = (rows.size() + columns - 1) / columns;
    BufferedImage image =
        new BufferedImage(
            columns * cell.width + GAP, lines * cell.height + GAP, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.fillRect(0, 0, image.getWidth(), image.getHeight());
    pen.setColor(Color.DARK_GRAY);
    pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 11));
    for (int t = 0; t < rows.size(); t++) {
      int x = GAP + t % columns * cell.width;
      int y = GAP + t / columns * cell.height;
      int height = cell.height - GAP - CAPTION;
      double white = Arrays.stream(rows.get(t)).filter(Double::isFinite).max().orElse(1);
      pen.setClip(x, y, cell.width - GAP, cell.height);
      pen.drawImage(shape.draw(rows.get(t), white), x, y, cell.width - GAP, height, null);
      pen.drawString(captions.get(t), x, y + height + CAPTION - 3);
    }
    pen.dispose();
    return image;
  }

  /** The tile at a point of the picture, or −1. */
  public int tileAt(int x, int y) {
    int column = x / cell().width;
    int tile = y / cell().height * columns + column;
    return column < columns && tile < rows.size() ? tile : -1;
  }

  /** Small images grow by a whole factor, so that their pixels stay equal. */
  private Dimension cell() {
    double zoom = (double) SIDE / Math.max(shape.width(), shape.height());
    zoom = zoom > 1 ? Math.floor(zoom) : zoom;
    return new Dimension(
        (int) Math.ceil(zoom * shape.width()) + GAP,
        (int) Math.ceil(zoom * shape.height()) + GAP + CAPTION);
  }
}
