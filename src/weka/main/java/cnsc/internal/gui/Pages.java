package cnsc.internal.gui;

import static java.util.Objects.requireNonNull;

import cnsc.internal.form.Widgets;
import cnsc.internal.picture.Picture;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Font;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;

/** Tabbed pages, over a footer with a button that saves the open page's picture. */
final class Pages {
  final JTabbedPane tabs = new JTabbedPane(JTabbedPane.TOP, JTabbedPane.SCROLL_TAB_LAYOUT);
  final JPanel footer = new JPanel(new BorderLayout());
  final JPanel panel = Widgets.beside(tabs, BorderLayout.SOUTH, footer);
  private final Map<Component, PicturePane> pictures = new HashMap<>();

  Pages() {
    JButton save =
        Widgets.button(
            "Save picture...",
            "Save this page's picture as PNG, or as SVG if its name ends in .svg. A right click"
                + " saves any other.",
            () -> requireNonNull(pictures.get(tabs.getSelectedComponent())).save());
    tabs.addChangeListener(
        event -> save.setEnabled(pictures.containsKey(tabs.getSelectedComponent())));
    footer.add(Widgets.line(save), BorderLayout.EAST);
  }

  /** A text in a font that keeps its columns aligned. */
  static JScrollPane text(String text) {
    JTextArea area = new JTextArea(text);
    area.setEditable(false);
    area.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
    return new JScrollPane(area);
  }

  void add(String title, JComponent page) {
    tabs.addTab(title, page);
  }

  /** Adds a page, and the picture on it that the button saves. */
  void add(String title, JComponent page, PicturePane picture) {
    pictures.put(page, picture);
    add(title, page);
  }

  /** The picture is made when its page is first opened. */
  void addLazily(String title, Supplier<Picture> picture) {
    PicturePane pane = new PicturePane("");
    tabs.addChangeListener(
        event -> {
          if (pane.isEmpty() && pane.scroller.equals(tabs.getSelectedComponent())) {
            pane.show(picture.get());
          }
        });
    add(title, pane.scroller, pane);
  }
}
