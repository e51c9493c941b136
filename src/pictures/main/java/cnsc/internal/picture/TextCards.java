package cnsc.internal.picture;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.util.List;

/** Cards that each have a title over a few lines of text. */
final class TextCards {
  private static final Font LINES = Charts.TEXT.deriveFont(12f);
  private static final Font TITLE = LINES.deriveFont(Font.BOLD);
  private static final int LINE_HEIGHT = 17;
  private static final int MARGIN = 10;

  /** A longer line loses its middle, since its end holds the figures. */
  private static final int LONGEST = 64;

  private TextCards() {}

  /** Each card's first line is its title. All cards get the room that the largest one needs. */
  static Grid of(List<List<String>> cards) {
    FontRenderContext metrics = new FontRenderContext(null, true, false);
    double width = 0;
    int lines = 0;
    for (List<String> card : cards) {
      lines = Math.max(lines, card.size());
      for (int l = 0; l < card.size(); l++) {
        width = Math.max(width, font(l).getStringBounds(cut(card.get(l)), metrics).getWidth());
      }
    }
    Dimension cell = new Dimension((int) width + 2 * MARGIN, lines * LINE_HEIGHT + 2 * MARGIN);
    return new Grid(cards.size(), cell, (pen, index, area) -> paint(pen, cards.get(index), area));
  }

  private static void paint(Graphics2D pen, List<String> card, Rectangle area) {
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setColor(Color.LIGHT_GRAY);
    pen.drawRect(area.x + 3, area.y + 3, area.width - 7, area.height - 7);
    pen.setColor(Color.BLACK);
    for (int l = 0; l < card.size(); l++) {
      pen.setFont(font(l));
      pen.drawString(
          cut(card.get(l)), area.x + MARGIN, area.y + MARGIN + LINES.getSize() + l * LINE_HEIGHT);
    }
  }

  private static Font font(int line) {
    return line == 0 ? TITLE : LINES;
  }

  private static String cut(String line) {
    return Charts.printable(Charts.withoutMiddle(line, LONGEST));
  }
}
