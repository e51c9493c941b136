package cnsc.internal.gui;

import cnsc.internal.form.Widgets;
import cnsc.internal.picture.Charts;
import cnsc.internal.picture.Grid;
import cnsc.internal.picture.Picture;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/**
 * Shows a picture, which scrolls if it is high. A right click saves it; a left one picks a tile.
 */
final class PicturePane {

  private final Canvas canvas = new Canvas();
  final JScrollPane scroller =
      new JScrollPane(
          canvas, JScrollPane.VERTICAL_SCROLLBAR_AS_NEEDED, JScrollPane.HORIZONTAL_SCROLLBAR_NEVER);
  private final String whenEmpty;
  private @Nullable Picture picture;
  private IntConsumer onPick = tile -> {};
  private int marked = -1;

  PicturePane(String whenEmpty) {
    this.whenEmpty = whenEmpty;
    JPopupMenu menu = new JPopupMenu();
    menu.add("Save as PNG or SVG...").addActionListener(event -> save());
    canvas.setComponentPopupMenu(menu);
    canvas.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            if (picture instanceof Grid grid && SwingUtilities.isLeftMouseButton(event)) {
              IntStream.range(0, grid.count())
                  .filter(tile -> grid.area(tile, canvas.getWidth()).contains(event.getPoint()))
                  .findFirst()
                  .ifPresent(onPick);
            }
          }
        });
    scroller
        .getViewport()
        .addComponentListener(
            new ComponentAdapter() {
              @Override
              public void componentResized(ComponentEvent event) {
                canvas.revalidate();
              }
            });
    scroller.getVerticalScrollBar().setUnitIncrement(Widgets.SCROLL_STEP);
    scroller.setPreferredSize(new Dimension(200, 150));
  }

  void show(@Nullable Picture shown) {
    picture = shown;
    canvas.revalidate();
    canvas.repaint();
  }

  boolean isEmpty() {
    return picture == null;
  }

  void onPick(IntConsumer listener) {
    onPick = listener;
  }

  /** Draws a frame around a tile. */
  void mark(int tile) {
    marked = tile;
    canvas.repaint();
  }

  void save() {
    Picture saved = picture;
    if (saved != null) {
      Dialogs.save(scroller, "PNG pictures", "png", file -> saved.save(room(), file));
    }
  }

  private Dimension room() {
    return scroller.getViewport().getExtentSize();
  }

  private final class Canvas extends JComponent {
    private static final long serialVersionUID = 1;

    @Override
    public Dimension getPreferredSize() {
      return picture == null ? room() : picture.size(room());
    }

    @Override
    protected void paintComponent(Graphics graphics) {
      Graphics2D pen = (Graphics2D) graphics.create();
      pen.setColor(Color.WHITE);
      pen.fill(pen.getClipBounds());
      if (picture == null) {
        pen.setRenderingHint(
            RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        pen.setColor(Color.GRAY);
        pen.drawString(whenEmpty, 12, 24);
      } else {
        picture.paint(pen, getSize());
      }
      if (picture instanceof Grid grid && marked >= 0) {
        Rectangle frame = grid.area(marked, getWidth());
        frame.grow(-1, -1);
        pen.setColor(Charts.ACCENT);
        pen.setStroke(new BasicStroke(2));
        pen.draw(frame);
      }
      pen.dispose();
    }
  }
}
