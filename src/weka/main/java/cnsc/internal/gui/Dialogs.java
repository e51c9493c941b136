package cnsc.internal.gui;

import java.awt.Component;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.filechooser.FileNameExtensionFilter;
import org.jspecify.annotations.Nullable;

/** Asks for files, and reports errors as the Explorer does. */
final class Dialogs {
  private static final String LINE = "(.{1,90})(?: |$)";

  private static @Nullable File folder;

  /** Writes to a chosen file. */
  interface Saver {
    void save(Path file) throws IOException;
  }

  private Dialogs() {}

  static void error(Component parent, String title, Throwable problem) {
    String message =
        problem instanceof OutOfMemoryError
            ? "The heap is full: start Weka with more memory, or use fewer atoms."
            : Objects.requireNonNullElse(problem.getMessage(), problem.toString());
    // A line of its own that starts with a tag would be rendered as HTML.
    String lines = message.replaceAll("\\p{Cntrl}", " ").replaceAll(LINE, " $1\n");
    JOptionPane.showMessageDialog(parent, lines, title, JOptionPane.ERROR_MESSAGE);
  }

  static Optional<Path> open(Component parent, String kind, String... endings) {
    JFileChooser chooser = chooser(kind, endings);
    return chooser.showOpenDialog(parent) == JFileChooser.APPROVE_OPTION
        ? Optional.of(chosen(chooser))
        : Optional.empty();
  }

  /** Asks for a name, adds the ending if it has none, and asks before replacing a file. */
  static void save(Component parent, String kind, String ending, Saver saver) {
    JFileChooser chooser = chooser(kind, ending);
    if (chooser.showSaveDialog(parent) != JFileChooser.APPROVE_OPTION) {
      return;
    }
    Path typed = chosen(chooser);
    Path file =
        chooser.getSelectedFile().getName().contains(".") ? typed : Path.of(typed + "." + ending);
    try {
      if (!Files.exists(file)
          || JOptionPane.showConfirmDialog(
                  parent, "Replace '" + file + "'?", "Save", JOptionPane.YES_NO_OPTION)
              == JOptionPane.YES_OPTION) {
        saver.save(file);
      }
    } catch (IOException e) {
      error(parent, "Save", e);
    }
  }

  private static JFileChooser chooser(String kind, String... endings) {
    JFileChooser chooser =
        new JFileChooser(folder == null ? new File(System.getProperty("user.dir")) : folder);
    chooser.setFileFilter(
        new FileNameExtensionFilter(kind + " (*." + String.join(", *.", endings) + ")", endings));
    return chooser;
  }

  private static Path chosen(JFileChooser chooser) {
    folder = chooser.getCurrentDirectory();
    return chooser.getSelectedFile().toPath();
  }
}
