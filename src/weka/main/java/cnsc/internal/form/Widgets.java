package cnsc.internal.form;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.FlowLayout;
import java.awt.GridLayout;
import java.util.Arrays;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.UIManager;

/** Small Swing parts in Weka's style. */
public final class Widgets {
  public static final int SCROLL_STEP = 24;

  private Widgets() {}

  /** Swing would otherwise render a user's name that starts with an HTML tag. */
  public static <C extends JComponent> C plain(C component) {
    component.putClientProperty("html.disable", true);
    return component;
  }

  public static JButton button(String text, String tip, Runnable action) {
    JButton button = new JButton(text);
    button.setToolTipText(tip);
    button.addActionListener(event -> action.run());
    return button;
  }

  public static <C extends JComponent> C titled(String title, C component) {
    component.setBorder(BorderFactory.createTitledBorder(title));
    return component;
  }

  /** Parts side by side, from the left. */
  public static JPanel line(Component... parts) {
    JPanel line = new JPanel(new FlowLayout(FlowLayout.LEFT));
    Arrays.stream(parts).forEach(line::add);
    return line;
  }

  /** Parts of equal size in so many columns. */
  public static JPanel grid(int columns, Component... parts) {
    JPanel grid = new JPanel(new GridLayout(0, columns, 4, 4));
    Arrays.stream(parts).forEach(grid::add);
    return grid;
  }

  /** A part that takes the room which another, on one side of {@link BorderLayout}, leaves. */
  public static JPanel beside(Component centre, String side, Component other) {
    JPanel panel = new JPanel(new BorderLayout(4, 4));
    panel.add(centre);
    panel.add(other, side);
    return panel;
  }

  /** Text that wraps, and looks like a label. */
  public static JTextArea paragraph(int lines) {
    JTextArea text = new JTextArea(lines, 1);
    text.setEditable(false);
    text.setLineWrap(true);
    text.setWrapStyleWord(true);
    text.setBorder(BorderFactory.createEmptyBorder(2, 4, 2, 4));
    text.setBackground(new Color(UIManager.getColor("Panel.background").getRGB()));
    text.setFont(UIManager.getFont("Label.font"));
    return text;
  }
}
