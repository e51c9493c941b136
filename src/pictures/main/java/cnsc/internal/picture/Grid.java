package cnsc.internal.picture;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jfree.chart.JFreeChart;

/**
 * Tiles of one size, as many in a line as fit. Only those in view are drawn.
 *
 * @param groups runs of tiles, each of which gets a block of the same size
 */
public record Grid(int count, Dimension cell, Tile tile, List<Group> groups) implements Picture {
  private static final int HEADING = 20;

  /** The tiles from the first one up to the end, under a heading unless that is empty. */
  public record Group(String heading, int first, int end) {}

  /** Draws one of the tiles. */
  public interface Tile {
    void paint(Graphics2D pen, int index, Rectangle area);
  }

  public Grid(int count, Dimension cell, Tile tile) {
    this(count, cell, tile, List.of(new Group("", 0, count)));
  }

  /** This grid with a heading over each run of tiles that have the same one. */
  Grid grouped(IntFunction<String> heading) {
    List<Group> runs = new ArrayList<>();
    int first = 0;
    for (int end = 1; end <= count; end++) {
      if (end == count || !heading.apply(end).equals(heading.apply(first))) {
        runs.add(new Group(heading.apply(first), first, end));
        first = end;
      }
    }
    return new Grid(count, cell, tile, runs);
  }

  public static Grid ofCharts(int count, Dimension cell, IntFunction<JFreeChart> chart) {
    return new Grid(count, cell, (pen, index, area) -> chart.apply(index).draw(pen, area));
  }

  @Override
  public Dimension size(Dimension room) {
    Rectangle last = block(groups.size() - 1, room.width);
    return new Dimension(Math.max(room.width, cell.width), last.y + last.height);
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
    for (int g = 0; g < groups.size() && headingHeight() > 0; g++) {
      paintHeading((Graphics2D) pen.create(), groups.get(g).heading(), block(g, size.width));
    }
  }

  private static void paintHeading(Graphics2D pen, String heading, Rectangle block) {
    pen.clipRect(block.x + 3, block.y + 2, block.width - 6, HEADING - 2);
    pen.setColor(Charts.ACCENT);
    pen.fill(block);
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setColor(Color.WHITE);
    pen.setFont(Charts.TEXT.deriveFont(Font.BOLD));
    pen.drawString(Charts.printable(heading), block.x + 10, block.y + HEADING - 5);
    pen.dispose();
  }

  /** Where a tile lies in a picture of this width. */
  public Rectangle area(int index, int width) {
    int g = (int) groups.stream().filter(group -> group.end() <= index).count();
    Rectangle block = block(g, width);
    int columns = block.width / cell.width;
    int place = index - groups.get(g).first();
    return new Rectangle(
        new Point(
            block.x + place % columns * cell.width,
            block.y + headingHeight() + place / columns * cell.height),
        cell);
  }

  /** Where a group lies with its heading. As many blocks stand in a line as fit. */
  private Rectangle block(int group, int width) {
    int most = Math.max(1, largestGroup());
    int columns = Math.min(most, columns(width));
    int inLine = columns(width) / columns;
    int height = headingHeight() + (most + columns - 1) / columns * cell.height;
    return new Rectangle(
        group % inLine * columns * cell.width,
        group / inLine * height,
        columns * cell.width,
        height);
  }

  private int largestGroup() {
    return groups.stream().mapToInt(group -> group.end() - group.first()).max().orElse(0);
  }

  private int headingHeight() {
    return groups.get(0).heading().isEmpty() ? 0 : HEADING;
  }

  /** Returns a grid of this one's first tiles, up to {@code most} of them. */
  public Grid first(int most) {
    return new Grid(
        Math.min(most, count),
        cell,
        tile,
        groups.stream()
            .filter(group -> group.first() < most)
            .map(group -> new Group(group.heading(), group.first(), Math.min(most, group.end())))
            .toList());
  }

  /** Writes a file with so many tiles in a line. */
  public void save(int columns, Path file) throws IOException {
    save(new Dimension(columns * cell.width, 0), file);
  }

  /** Writes a file that is a little wider than high. */
  public void save(Path file) throws IOException {
    int columns =
        (int) Math.min(count, Math.ceil(Math.sqrt(1.3 * count * cell.height / cell.width)));
    // Whole blocks fill the width.
    save(columns > largestGroup() ? columns - columns % largestGroup() : columns, file);
  }

  private int columns(int width) {
    return Math.max(1, width / cell.width);
  }
}
