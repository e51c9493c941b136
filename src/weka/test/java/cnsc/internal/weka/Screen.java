package cnsc.internal.weka;

import java.awt.Component;
import java.awt.Container;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JTabbedPane;
import javax.swing.JTextField;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.TreePath;
import weka.core.WekaPackageManager;
import weka.gui.GenericObjectEditor;
import weka.gui.LookAndFeel;
import weka.gui.explorer.Explorer;

/** Finds and works the parts of real windows, as a user's eyes and hands would. */
final class Screen {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));

  /** What a driver does in the windows. */
  interface Steps {
    void take() throws Exception;
  }

  private Screen() {}

  /** Takes steps in a new Explorer, and ends the JVM. A failure leaves its picture in a folder. */
  static void inExplorer(Path pictures, Steps steps) throws Exception {
    WekaPackageManager.loadPackages(false);
    GenericObjectEditor.determineClasses();
    LookAndFeel.setLookAndFeel();
    Files.createDirectories(pictures);
    try {
      show(onSwing(Explorer::new));
      steps.take();
      System.exit(0);
    } catch (Exception e) {
      e.printStackTrace();
      photograph(pictures.resolve("failure.png"));
      System.exit(1);
    }
  }

  static <T> T onSwing(Callable<T> job) throws Exception {
    FutureTask<T> task = new FutureTask<>(job);
    SwingUtilities.invokeLater(task);
    return task.get();
  }

  /** Waits until such a part is on the screen. */
  static <C extends Component> C find(Class<C> type, Predicate<C> wanted) throws Exception {
    for (Instant end = Instant.now().plus(PATIENCE);
        Instant.now().isBefore(end);
        Thread.sleep(20)) {
      Optional<C> found =
          onSwing(
              () ->
                  Arrays.stream(Window.getWindows())
                      .flatMap(Screen::parts)
                      .filter(Component::isShowing)
                      .filter(type::isInstance)
                      .map(type::cast)
                      .filter(wanted)
                      .findFirst());
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new IllegalStateException("No such " + type.getSimpleName() + " appeared.");
  }

  /** Waits for a label that holds some words, and returns its text of that moment. */
  static String awaitLabel(String words) throws Exception {
    AtomicReference<String> seen = new AtomicReference<>();
    find(
        JLabel.class,
        label -> {
          seen.set(String.valueOf(label.getText()));
          return seen.get().contains(words);
        });
    return seen.get();
  }

  static AbstractButton button(String text) throws Exception {
    return find(
        AbstractButton.class, button -> text.equals(button.getText()) && button.isEnabled());
  }

  /** Does not wait for the action to end, since it may open a dialog. */
  static void press(String text) throws Exception {
    AbstractButton button = button(text);
    SwingUtilities.invokeLater(() -> button.doClick(0));
    onSwing(() -> button);
  }

  static void openTab(String title) throws Exception {
    JTabbedPane tabs =
        find(
            JTabbedPane.class,
            pane -> pane.indexOfTab(title) >= 0 && pane.isEnabledAt(pane.indexOfTab(title)));
    SwingUtilities.invokeAndWait(() -> tabs.setSelectedIndex(tabs.indexOfTab(title)));
  }

  /** Picks a scheme from the tree behind Choose. */
  static void choose(String scheme) throws Exception {
    press("Choose");
    JTree tree = find(JTree.class, any -> true);
    SwingUtilities.invokeAndWait(
        () ->
            Collections.list(
                    ((DefaultMutableTreeNode) tree.getModel().getRoot()).depthFirstEnumeration())
                .stream()
                .map(DefaultMutableTreeNode.class::cast)
                .filter(node -> scheme.equals(node.getUserObject()))
                .forEach(node -> tree.setSelectionPath(new TreePath(node.getPath()))));
    press("Close");
  }

  /** Types into the field beside a property's label. */
  static void type(String property, String text) throws Exception {
    JLabel label = find(JLabel.class, candidate -> property.equals(candidate.getText()));
    SwingUtilities.invokeAndWait(
        () -> {
          JTextField field =
              parts(label.getParent())
                  .dropWhile(part -> part != label)
                  .filter(JTextField.class::isInstance)
                  .map(JTextField.class::cast)
                  .findFirst()
                  .orElseThrow();
          field.setText(text);
          Arrays.stream(field.getKeyListeners())
              .forEach(
                  listener ->
                      listener.keyReleased(
                          new KeyEvent(
                              field,
                              KeyEvent.KEY_RELEASED,
                              0,
                              0,
                              KeyEvent.VK_END,
                              KeyEvent.CHAR_UNDEFINED)));
        });
  }

  /** Answers the open file dialog. */
  static void pickFile(Path file) throws Exception {
    JFileChooser chooser = find(JFileChooser.class, any -> true);
    SwingUtilities.invokeAndWait(
        () -> {
          chooser.setSelectedFile(file.toAbsolutePath().toFile());
          chooser.approveSelection();
        });
  }

  static void doubleClick(Component part, int x, int y) {
    SwingUtilities.invokeLater(
        () ->
            part.dispatchEvent(
                new MouseEvent(
                    part, MouseEvent.MOUSE_CLICKED, 0, 0, x, y, 2, false, MouseEvent.BUTTON1)));
  }

  static void rightClick(Component part) {
    SwingUtilities.invokeLater(
        () ->
            part.dispatchEvent(
                new MouseEvent(
                    part, MouseEvent.MOUSE_CLICKED, 0, 0, 9, 9, 1, true, MouseEvent.BUTTON3)));
  }

  /** Releases the mouse over a menu's entry, which closes the menu before the entry acts. */
  static void release(Component entry) {
    SwingUtilities.invokeLater(
        () ->
            entry.dispatchEvent(
                new MouseEvent(
                    entry, MouseEvent.MOUSE_RELEASED, 0, 0, 9, 9, 1, false, MouseEvent.BUTTON1)));
  }

  static void show(JComponent content) throws Exception {
    SwingUtilities.invokeAndWait(
        () -> {
          Arrays.stream(Window.getWindows()).forEach(Window::dispose);
          JFrame frame = new JFrame();
          frame.add(content);
          frame.setSize(Toolkit.getDefaultToolkit().getScreenSize());
          frame.setVisible(true);
        });
  }

  static void photograph(Path file) throws Exception {
    Robot robot = new Robot();
    robot.delay(300);
    robot.waitForIdle();
    ImageIO.write(
        robot.createScreenCapture(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize())),
        "png",
        file.toFile());
  }

  private static Stream<Component> parts(Component whole) {
    return Stream.concat(
        Stream.of(whole),
        whole instanceof Container container
            ? Arrays.stream(container.getComponents()).flatMap(Screen::parts)
            : Stream.empty());
  }

  static void resize(int width, int height) throws Exception {
    SwingUtilities.invokeAndWait(
        () ->
            Arrays.stream(Window.getWindows())
                .filter(Window::isShowing)
                .forEach(
                    window -> {
                      window.setSize(width, height);
                      window.validate();
                    }));
  }
}
