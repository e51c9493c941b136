package cnsc.internal.picture;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.jfree.chart.JFreeChart;

/** Tiles of one size, as many in a line as fit. Only those in view are drawn. */
public record Grid(int count, Dimension cell, Tile tile) implements Picture {
  /** Draws one of the tiles. */
  public interface Tile {
    void paint(Graphics2D pen, int index, Rectangle area);
  }

  public static Grid ofCharts(int count, Dimension cell, IntFunction<JFreeChart> chart) {
    return new Grid(count, cell, (pen, index, area) -> chart.apply(index).draw(pen, area));
  }

  @Override
  public Dimension size(Dimension room) {
    int columns = columns(room.width);
    return new Dimension(
        Math.max(room.width, cell.width),
        Math.max(1, (count + columns - 1) / columns) * cell.height);
  }

  @Override
  public void paint(Graphics2D pen, Dimension size) {
    for (int index = 0; index < count; index++) {
      Rectangle area = area(index, size.width);
      if (area.intersects(pen.getClipBounds())) {
        Graphics2D own = (Graphics2D) pen.create();
        own.clip(area);
        tile.paint(own, index, area);
        own.dispose();
      }
    }
  }

  /** Where a tile lies in a picture of this width. */
  public Rectangle area(int index, int width) {
    int columns = columns(width);
    return new Rectangle(
        new Point(index % columns * cell.width, index / columns * cell.height), cell);
  }

  /** Returns a grid of this one's first tiles, up to {@code most} of them. */
  public Grid first(int most) {
    return new Grid(Math.min(most, count), cell, tile);
  }

  /** Writes a file with so many tiles in a line. */
  public void save(int columns, Path file) throws IOException {
    save(new Dimension(columns * cell.width, 0), file);
  }

  /** Writes a file that is a little wider than high. */
  public void save(Path file) throws IOException {
    save((int) Math.min(count, Math.ceil(Math.sqrt(1.3 * count * cell.height / cell.width))), file);
  }

  private int columns(int width) {
    return Math.max(1, width / cell.width);
  }
}
